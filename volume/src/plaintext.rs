//! Tells real data from the random bytes that a wrong key gives.
//!
//! Opening a volume does this by itself where no header ties the key to the data. It is public for other ciphertext
//! that nothing authenticates. It is no defence against tampering, and its time depends on the plaintext.
//!
//! ```
//! use widecipher_volume::{SectorCipher, plaintext};
//!
//! let mut ciphertext = [0; 512];
//! SectorCipher::new("aes-xts-plain64", &[1; 64], 512)?.encrypt(&mut ciphertext, 0)?;
//! for (key, is_right) in [([1; 64], true), ([2; 64], false)] {
//!     let mut decrypted = ciphertext;
//!     SectorCipher::new("aes-xts-plain64", &key, 512)?.decrypt(&mut decrypted, 0)?;
//!     assert_eq!(plaintext::evidence(&ciphertext, &decrypted) >= plaintext::ENOUGH_BITS, is_right);
//! }
//! # Ok::<(), widecipher_volume::Error>(())
//! ```

use file_format::FileFormat;
use std::collections::HashSet;
use zeroize::Zeroizing;

/// How much of the data's start is looked at.
pub const SAMPLE_BYTES: usize = 1 << 20;

/// The lengths to try in turn, since most data gives itself away at once. Together they count as one try.
pub const LOOKS: [usize; 3] = [4 << 10, 64 << 10, SAMPLE_BYTES];

/// The [`evidence`] that a wrong key reaches less often than once in 2^30 tries.
pub const ENOUGH_BITS: u32 = 31;

/// How many bits speak for `plaintext` being the right decryption of `ciphertext`, up to [`ENOUGH_BITS`].
///
/// Both start at the start of a block. A wrong key gets `b` bits about once in 2^`b` tries, or less often.
pub fn evidence(ciphertext: &[u8], plaintext: &[u8]) -> u32 {
    let sample = under_fresh_ciphertext(ciphertext, &plaintext[..plaintext.len().min(SAMPLE_BYTES)]);
    match bits_against_chance(&sample) {
        bits if bits < ENOUGH_BITS && !has_long_signature(&sample) => bits,
        _ => ENOUGH_BITS,
    }
}

/// Ciphertext, and the header of a VeraCrypt volume, fail this once in 2^31 times.
pub(crate) fn looks_random(bytes: &[u8]) -> bool {
    bits_against_chance(bytes) < ENOUGH_BITS
}

/// Where ciphertext repeats, as wiped or unwritten sectors do, ECB, CBC and CFB give patterns under any key.
fn under_fresh_ciphertext(ciphertext: &[u8], plaintext: &[u8]) -> Zeroizing<Vec<u8>> {
    const WORD: usize = 8;
    /// CFB's plaintext also depends on the block before.
    const WORDS_BEFORE: usize = 2;
    let mut sample = Zeroizing::new(Vec::with_capacity(plaintext.len()));
    let (mut seen, mut fresh_words) = (HashSet::from([&[0; WORD][..]]), WORDS_BEFORE);
    for (encrypted, plain) in ciphertext.chunks(WORD).zip(plaintext.chunks(WORD)) {
        fresh_words = if seen.insert(encrypted) { fresh_words + 1 } else { 0 };
        if fresh_words > WORDS_BEFORE {
            sample.extend_from_slice(plain);
        }
    }
    sample
}

/// Bets on each byte of a stretch in turn, in proportion to its weight plus the times that it has come so far.
struct Model {
    weight: fn(u8) -> f64,
    stretch: usize,
}

const MODELS: [Model; 4] = [
    // Zeros, and anything else that has few different bytes.
    Model { weight: |byte| if byte == 0 { 16.0 } else { 0.25 }, stretch: 64 },
    // Any text in ASCII.
    Model { weight: |byte| if is_text(byte) { 1000.0 } else { 0.0 }, stretch: 64 },
    // Words, of which a dozen bytes are enough.
    Model {
        weight: |byte| match byte {
            b'a'..=b'z' | b' ' | b'\n' => 1000.0,
            _ if is_text(byte) => 50.0,
            _ => 0.0,
        },
        stretch: 64,
    },
    // The slight bias of compressed data.
    Model { weight: |_| 256.0, stretch: SAMPLE_BYTES },
];

fn is_text(byte: u8) -> bool {
    byte.is_ascii_graphic() || matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// The logarithm of the most that a stake of 1, split among all models and stretches, wins on any one of them.
///
/// The bets are fair if the bytes are random. By Ville's inequality, the stake then grows to 2^`b` at most once in 2^`b` tries.
fn bits_against_chance(bytes: &[u8]) -> u32 {
    let (enough, mut best) = (f64::from(ENOUGH_BITS).exp2(), 1_f64);
    for Model { weight, stretch } in MODELS {
        let start: [f64; 256] = std::array::from_fn(|byte| weight(byte as u8));
        let start_total: f64 = start.iter().sum();
        for (stretch, number) in bytes.chunks(stretch).zip(1_u32..) {
            // The shares of one model's stretches add up to 1, and the first gets half.
            let mut stake = 1.0 / (MODELS.len() as f64 * f64::from(number) * f64::from(number + 1));
            let (mut weights, mut total) = (start, start_total);
            for &byte in stretch {
                stake *= 256.0 * weights[usize::from(byte)] / total;
                best = best.max(stake);
                if best >= enough {
                    return ENOUGH_BITS;
                } else if stake < f64::MIN_POSITIVE {
                    break;
                }
                weights[usize::from(byte)] += 1.0;
                total += 1.0;
            }
        }
    }
    best.log2() as u32
}

/// Whether `bytes` start like a kind of file, in a way that random ones do less than once in 2^31 times.
pub(crate) fn has_long_signature(bytes: &[u8]) -> bool {
    /// Fewer than 100 signatures have just so many.
    const LONG: usize = 5;
    let mut start = Zeroizing::new(bytes[..bytes.len().min(12)].to_vec());
    match (FileFormat::from_bytes(&*start), &start[..]) {
        // There is room for two short ones: gzip with its flags, which has 33 bits, and Zstandard, which has 32.
        (_, [0x1f, 0x8b, 8, 0..32, _, _, _, _, 0 | 2 | 4, ..]) | (FileFormat::Zstandard, _) => true,
        // The crate knows only the first three bytes of bzip2's.
        (FileFormat::Bzip2, [_, _, _, _, b'1', b'A', b'Y', b'&', ..]) => true,
        (FileFormat::ArbitraryBinaryData | FileFormat::Empty, _) => false,
        // The crate does not tell a signature's length, so each byte is changed in turn.
        (format, _) => {
            let positions = 0..start.len();
            let matters = |&at: &usize| {
                start[at] ^= 0xff;
                let changed = FileFormat::from_bytes(&*start);
                start[at] ^= 0xff;
                changed != format
            };
            positions.filter(matters).count() >= LONG
        }
    }
}
