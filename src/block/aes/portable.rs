//! Constant-time AES on four blocks, bit-sliced into eight words.
//!
//! Bit `16 * row + 4 * column + block` of word `i` is bit `i` of that byte, so rotating a word moves between rows.

use super::AesRow;
use super::schedule::Schedule;
use crate::engine::block::rust_kernels::rust_blocks;
use crate::kernel::row;
use crate::util::bitslice::{Planes, aes_sbox, apply, transpose, xor};
use crate::util::blocks::Blocks;
use crate::util::gf256::{AES_AFFINE, AES_MODULUS, Affine};
use core::array::from_fn;

#[inline(always)]
pub(super) fn sub_bytes<const DECRYPT: bool>(x: Planes) -> Planes {
    const UNDO: Affine = AES_AFFINE.inverse();
    if DECRYPT { apply(UNDO, aes_sbox(apply(UNDO, x))) } else { aes_sbox(x) }
}

#[inline(always)]
pub(super) fn double(x: Planes) -> Planes {
    apply(const { Affine::multiply_by(2, AES_MODULUS) }, x)
}

#[inline(always)]
pub(super) fn shift_rows<const DECRYPT: bool>(x: u64) -> u64 {
    // Rows 1 and 3 turn by one column; then the halves of row 2, and of whichever needs three, change places.
    let x = x & 0x0000_ffff_0000_ffff | x >> 4 & 0x0fff_0000_0fff_0000 | x << 12 & 0xf000_0000_f000_0000;
    let difference = (x ^ x >> 8) & if DECRYPT { 0x0000_00ff_00ff_0000 } else { 0x00ff_00ff_0000_0000 };
    x ^ difference ^ difference << 8
}

#[inline(always)]
pub(super) fn mix_columns<const DECRYPT: bool>(mut x: Planes) -> Planes {
    let down = |x: Planes, rows: u32| from_fn(|bit| x[bit].rotate_right(16 * rows));
    if DECRYPT {
        // The inverse matrix is the forward one times {04}y^2 + {05}.
        x = xor(x, double(double(xor(x, down(x, 2)))));
    }
    let neighbours = xor(x, down(x, 1));
    xor(xor(double(neighbours), down(x, 1)), down(neighbours, 2))
}

/// Word `4 * (column % 2) + block` gets byte `2 * row + column / 2`, which `transpose` turns into the layout above.
#[inline(always)]
pub(super) fn slice(blocks: [[u8; 16]; 4]) -> Planes {
    let mut words = from_fn(|word| {
        let block = u128::from_le_bytes(blocks[word % 4]) >> (word / 4 * 32);
        let apart = |column: u32| {
            let x = (u64::from(column) | u64::from(column) << 16) & 0x0000_ffff_0000_ffff;
            (x | x << 8) & 0x00ff_00ff_00ff_00ff
        };
        apart(block as u32) | apart((block >> 64) as u32) << 8
    });
    transpose(&mut words);
    words
}

#[inline(always)]
pub(super) fn unslice(mut words: Planes) -> [[u8; 16]; 4] {
    transpose(&mut words);
    let together = |x: u64| {
        let x = x & 0x00ff_00ff_00ff_00ff;
        let x = (x | x >> 8) & 0x0000_ffff_0000_ffff;
        u128::from((x | x >> 16) as u32)
    };
    let columns = |word: u64| together(word) | together(word >> 8) << 64;
    from_fn(|block| (columns(words[block]) | columns(words[block + 4]) << 32).to_le_bytes())
}

#[inline(never)]
fn process<const DECRYPT: bool>(schedule: &Schedule, mut blocks: Blocks<'_, '_>) {
    // Four keys are sliced at once, as if they were blocks, and each is then spread over its neighbours' places.
    let mut keys = [[0; 8]; 15];
    for (sliced, four) in keys.chunks_mut(4).zip(schedule.keys::<DECRYPT>().chunks(4)) {
        let planes = slice(from_fn(|index| four.get(index).copied().unwrap_or_default()));
        for (index, key) in sliced.iter_mut().enumerate() {
            *key = from_fn(|bit| (planes[bit] >> index & 0x1111_1111_1111_1111).wrapping_mul(15));
        }
    }
    while !blocks.is_empty() {
        let count = blocks.len().min(4);
        let (mut batch, rest) = blocks.split_at(count);
        let mut state =
            xor(slice(from_fn(|index| batch.get_in().get(index).map_or([0; 16], |block| block.0))), keys[0]);
        for (round, key) in keys.iter().enumerate().take(schedule.rounds as usize + 1).skip(1) {
            let substituted = sub_bytes::<DECRYPT>(state);
            state = from_fn(|bit| shift_rows::<DECRYPT>(substituted[bit]));
            if round < schedule.rounds as usize {
                state = mix_columns::<DECRYPT>(state);
            }
            state = xor(state, *key);
        }
        batch.get_out().iter_mut().zip(unslice(state)).for_each(|(block, result)| block.0 = result);
        blocks = rest;
    }
    crate::util::wipe(&mut keys);
}

pub(super) const ROW: AesRow = row! {
    name: "portable", width: 4, features: [], timing: Constant, any_count: true,
    functions: rust_blocks!(encrypt: process::<false>, decrypt: process::<true>, frames: BITSLICED_FRAMES),
};
