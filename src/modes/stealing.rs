//! Ciphertext stealing in XTS, for a sector that ends within a block.

use crate::util::blocks::{Block, block, xor};
use crate::util::gf128::{double, double_repeatedly};

/// The last whole block goes through the cipher twice, and lends its end to the partial one in between. `mask` is the
/// sector's first, and `run` is XTS on whole blocks from a given mask.
#[inline(always)]
pub fn steal<const DECRYPT: bool>(sector: &mut [u8], mask: u128, mut run: impl FnMut(&mut [Block], u128)) {
    let (blocks, tail) = Block::slice_as_chunks_mut(sector);
    let last = blocks.len() - 1;
    let own = double_repeatedly(mask, last);
    // Decryption takes the last two masks in reverse. Their difference turns the one that the run applies into the other.
    let (second, difference) = if DECRYPT { (own, block(own ^ double(own))) } else { (double(own), block(0)) };
    blocks[last] = xor(&blocks[last], &difference);
    run(blocks, mask);
    blocks[last] = xor(&blocks[last], &difference);
    blocks[last][..tail.len()].swap_with_slice(tail);
    run(&mut blocks[last..], second);
}
