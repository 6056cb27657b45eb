//! The usual end of a message: a one bit, zeros and the length.

use super::Hash;
use crate::util::{store_whole, words};

/// Room for the end of any hash's message.
pub(crate) type Padding = [u8; 256];

/// Fewer than sixteen bytes and then a one bit, as a little-endian number.
#[inline(always)]
fn with_end_mark(mut bytes: &[u8]) -> u128 {
    let mut number = 0x80;
    for size in [1, 2, 4, 8] {
        if bytes.len() & size != 0 {
            let (rest, piece) = bytes.split_at(bytes.len() - size);
            (number, bytes) = (number << (8 * size) | u128::from(u64::from_le_bytes(words::padded(piece))), rest);
        }
    }
    number
}

/// A [`Hash::end`] of one block or two, whose length field has `LENGTH_BYTES`. A little-endian one has eight.
#[inline(always)]
pub(crate) fn pad<H: Hash, const LENGTH_BYTES: usize, const BIG_ENDIAN: bool>(
    tail: &[u8],
    blocks: u64,
    padding: &mut Padding,
) -> usize {
    let length = if tail.len() < H::BLOCK - LENGTH_BYTES { H::BLOCK } else { 2 * H::BLOCK };
    let bits = 8 * (u128::from(blocks) * H::BLOCK as u128 + tail.len() as u128);
    padding[..2 * H::BLOCK].fill(0);
    let (chunks, _) = padding.as_chunks_mut();
    // The kernel loads sixteen bytes at a time, and would wait for any that were stored in pieces.
    let (whole, rest) = tail.as_chunks();
    chunks.iter_mut().zip(whole).for_each(|(chunk, bytes)| store_whole(chunk, u128::from_le_bytes(*bytes)));
    store_whole(&mut chunks[whole.len()], with_end_mark(rest));
    let field =
        if BIG_ENDIAN { (bits & u128::MAX >> (128 - 8 * LENGTH_BYTES.min(16))).swap_bytes() } else { bits << 64 };
    let last = &mut chunks[length / 16 - 1];
    store_whole(last, if tail.len() + 16 < length { field } else { u128::from_le_bytes(*last) | field });
    length
}
