//! A hash's state as the `sha2` and `whirlpool` crates save it: eight words and then the count of blocks, all
//! little-endian. The count fills what the words leave, which is 8 or 16 bytes.

use super::{Hash, Hasher};
use crate::kernel::Selection;
use crate::util::words::padded;

impl<H: Hash> Hasher<H> {
    const WORD: usize = size_of::<H::Word>();

    /// The first count that is refused. Its bits overflow a length field of 64. With a longer field, no real message
    /// comes near it, and none can go on from below it until the count overflows.
    const TOO_MANY_BLOCKS: u128 = if H::LENGTH_BYTES == 8 { (1 << 61) / H::BLOCK as u128 } else { 1 << 63 };

    pub fn save(&self, saved: &mut [u8]) {
        let (words, count) = saved.split_at_mut(8 * Self::WORD);
        for (bytes, &word) in words.chunks_exact_mut(Self::WORD).zip(&self.state) {
            bytes.copy_from_slice(&word.into().to_le_bytes()[..Self::WORD]);
        }
        count.copy_from_slice(&u128::from(self.blocks).to_le_bytes()[..count.len()]);
    }

    /// On the fastest kernel. `None` if the count is too great, or is zero although the words are not `initial`.
    pub fn restore(saved: &[u8], initial: &[H::Word; 8]) -> Option<Self> {
        let (words, count) = saved.split_at(8 * Self::WORD);
        let mut hasher = Self::new(Selection::by_default(), initial);
        for (word, bytes) in hasher.state.iter_mut().zip(words.chunks_exact(Self::WORD)) {
            *word = u64::from_le_bytes(padded(bytes)).try_into().ok()?;
        }
        let blocks = u128::from_le_bytes(padded(count));
        if blocks >= Self::TOO_MANY_BLOCKS || (blocks == 0 && hasher.state != *initial) {
            return None;
        }
        hasher.blocks = blocks as u64;
        Some(hasher)
    }
}
