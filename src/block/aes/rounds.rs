//! Single steps of AES, for the stand-in of `aes::hazmat`. They are constant-time on every CPU.

use super::portable::{mix_columns, shift_rows, slice, sub_bytes, unslice};
use super::{Hardware, Instructions};
use crate::cpu::proof::Proof;
use crate::util::bitslice::xor;
use core::array::from_fn;

/// Whether the CPU's AES instructions are in use.
#[inline]
pub fn has_instructions() -> bool {
    Hardware::detect().is_some()
}

/// One round on each block, under the key at its index. To decrypt, it is a round of the equivalent inverse cipher.
#[inline(always)]
pub fn round<const DECRYPT: bool, const COUNT: usize>(blocks: &mut [[u8; 16]; COUNT], keys: &[[u8; 16]; COUNT]) {
    match Hardware::detect() {
        Some(hardware) => hardware.round::<DECRYPT, COUNT>(blocks, keys),
        None => round_in_software::<DECRYPT>(blocks, keys),
    }
}

/// MixColumns, or its inverse.
#[inline(always)]
pub fn mix<const INVERSE: bool>(block: &mut [u8; 16]) {
    match Hardware::detect() {
        Some(hardware) => hardware.mix::<INVERSE>(block),
        None => mix_in_software::<INVERSE>(block),
    }
}

#[inline(never)]
fn round_in_software<const DECRYPT: bool>(blocks: &mut [[u8; 16]], keys: &[[u8; 16]]) {
    let sliced = |four: &[[u8; 16]]| slice(from_fn(|index| four.get(index).copied().unwrap_or_default()));
    for (blocks, keys) in blocks.chunks_mut(4).zip(keys.chunks(4)) {
        let shifted = sub_bytes::<DECRYPT>(sliced(blocks)).map(shift_rows::<DECRYPT>);
        let results = unslice(xor(mix_columns::<DECRYPT>(shifted), sliced(keys)));
        blocks.copy_from_slice(&results[..blocks.len()]);
    }
}

#[inline(never)]
fn mix_in_software<const INVERSE: bool>(block: &mut [u8; 16]) {
    [*block, ..] = unslice(mix_columns::<INVERSE>(slice([*block; 4])));
}
