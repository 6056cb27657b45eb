//! A hash's state as the RustCrypto crates save it. In most, that is the words and then the count of blocks, all
//! little-endian. The count fills what the words leave, which is 8 or 16 bytes.

use super::{Hash, Hasher};
use crate::kernel::Selection;
use crate::util::words::padded;

pub(crate) trait Saved: Hash {
    /// The first count that is refused, which no real message comes near. By default it is the one whose bits overflow
    /// a length of 64. A hash that keeps more has 2^63, from below which none can go on until the count overflows.
    const TOO_MANY_BLOCKS: u64 = (1 << 61) / Self::BLOCK as u64;

    fn save(state: &Self::State, blocks: u64, saved: &mut [u8]) {
        let count = save_words::<Self>(state.as_ref(), saved);
        count.copy_from_slice(&u128::from(blocks).to_le_bytes()[..count.len()]);
    }

    /// Returns the count of blocks, or `None` if the bytes hold no such count.
    fn restore(state: &mut Self::State, saved: &[u8]) -> Option<u64> {
        u128::from_le_bytes(padded(restore_words::<Self>(state.as_mut(), saved)?)).try_into().ok()
    }
}

/// Returns the bytes after the words.
pub(crate) fn save_words<'a, H: Hash>(words: &[H::Word], saved: &'a mut [u8]) -> &'a mut [u8] {
    let (start, rest) = saved.split_at_mut(size_of_val(words));
    for (bytes, &word) in start.chunks_exact_mut(size_of::<H::Word>()).zip(words) {
        bytes.copy_from_slice(&word.into().to_le_bytes()[..size_of::<H::Word>()]);
    }
    rest
}

/// Returns the bytes after the words.
pub(crate) fn restore_words<'a, H: Hash>(words: &mut [H::Word], saved: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = saved.split_at(size_of_val(words));
    for (word, bytes) in words.iter_mut().zip(start.chunks_exact(size_of::<H::Word>())) {
        *word = u64::from_le_bytes(padded(bytes)).try_into().ok()?;
    }
    Some(rest)
}

impl<H: Saved> Hasher<H> {
    pub fn save(&self, saved: &mut [u8]) {
        H::save(&self.state, self.blocks, saved);
    }

    /// On the fastest kernel. `None` if the count is too great, or is zero although the words are not `initial`.
    pub fn restore(saved: &[u8], initial: &H::State) -> Option<Self> {
        let mut hasher = Self::new(Selection::by_default(), initial);
        hasher.blocks = H::restore(&mut hasher.state, saved)?;
        (hasher.blocks < H::TOO_MANY_BLOCKS && (hasher.blocks > 0 || hasher.state == *initial)).then_some(hasher)
    }
}
