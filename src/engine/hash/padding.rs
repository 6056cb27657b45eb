//! The end of a message: a one bit, zeros and the length.

use super::Hash;
use crate::util::store_whole;

/// Room for two blocks of any hash.
pub(super) type Padding = [u8; 256];

/// Writes the end of a message, `tail` after `blocks` whole blocks, with its padding. Returns the length: one block or two.
#[inline(always)]
pub(super) fn pad<H: Hash>(tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
    let length = if tail.len() < H::BLOCK - H::LENGTH_BYTES { H::BLOCK } else { 2 * H::BLOCK };
    let bits = 8 * (u128::from(blocks) * H::BLOCK as u128 + tail.len() as u128);
    padding[..2 * H::BLOCK].fill(0);
    let (chunks, _) = padding.as_chunks_mut();
    if tail.is_empty() {
        store_whole(&mut chunks[0], 0x80);
    } else {
        chunks.as_flattened_mut()[..tail.len()].copy_from_slice(tail);
        chunks.as_flattened_mut()[tail.len()] = 0x80;
    }
    let field = (bits & u128::MAX >> (128 - 8 * H::LENGTH_BYTES.min(16))).swap_bytes();
    let last = &mut chunks[length / 16 - 1];
    store_whole(last, if tail.len() + 16 < length { field } else { u128::from_le_bytes(*last) | field });
    length
}
