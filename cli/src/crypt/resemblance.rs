//! Tells text from ciphertext, whose bytes are as good as random.

use crate::passphrase::BYTE_ORDER_MARK;
use base64::{Engine, prelude::BASE64_STANDARD};

/// So many random bytes are all printable once in 10^8 times.
pub const TELLING_BYTES: usize = 20;

pub enum Resemblance {
    None,
    /// Too much ciphertext looks like this to refuse it: one in 256 of four bytes.
    Weak,
    /// At most one in 60,000 ciphertexts of any length looks like this, and one in 10^7 from 12 bytes on.
    Strong,
}

/// `sample` is the start of the input, and all of a short one.
pub fn to_text(sample: &[u8], needs_blocks: bool) -> Resemblance {
    let mut text = sample.strip_prefix(BYTE_ORDER_MARK).unwrap_or(sample).to_vec();
    // Longer text may have a few other bytes, such as those of an accent, and still be as telling. Zeros tell nothing.
    let printable = text.iter().filter(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()).count();
    let others = text.iter().filter(|&&byte| byte != 0).count() - printable;
    if printable >= TELLING_BYTES + 3 * others {
        return Resemblance::Strong;
    }
    let is_four_symbols_by_chance = sample.len() < 8 && !matches!(sample.last(), Some(b'\n' | b'='));
    text.retain(|byte| !byte.is_ascii_whitespace());
    // No block has fewer than 8 bytes.
    let fewest_bytes = if needs_blocks { 8 } else { 1 };
    match BASE64_STANDARD.decode(text).is_ok_and(|bytes| bytes.len() >= fewest_bytes) {
        false => Resemblance::None,
        true if is_four_symbols_by_chance => Resemblance::Weak,
        true => Resemblance::Strong,
    }
}
