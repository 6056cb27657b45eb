//! Constant-time AES on 64 blocks in general registers, after Matsui. ShiftRows is only a choice of index.

use super::AesRow;
use super::portable::{double, sub_bytes};
use super::schedule::Schedule;
use crate::engine::block::rust_kernels::rust_blocks;
use crate::kernel::row;
use crate::util::bitslice::{self, Planes, spread_bit, xor};
use crate::util::blocks::Blocks;
use core::array::from_fn;

/// 64 blocks. Element `i` has their bytes `i`.
type Batch = [Planes; 16];

#[inline(always)]
fn add_key(x: Planes, key: u8) -> Planes {
    from_fn(|bit| x[bit] ^ spread_bit(key.into(), bit))
}

#[inline(always)]
fn mix_column<const DECRYPT: bool>(mut x: [Planes; 4]) -> [Planes; 4] {
    if DECRYPT {
        let (even, odd) = (double(double(xor(x[0], x[2]))), double(double(xor(x[1], x[3]))));
        x = [xor(x[0], even), xor(x[1], odd), xor(x[2], even), xor(x[3], odd)];
    }
    let neighbours = [xor(x[0], x[1]), xor(x[1], x[2]), xor(x[2], x[3]), xor(x[3], x[0])];
    let mix = |row: usize| xor(xor(double(neighbours[row]), x[(row + 1) % 4]), neighbours[(row + 2) % 4]);
    [mix(0), mix(1), mix(2), mix(3)]
}

#[inline(never)]
fn process<const DECRYPT: bool>(schedule: &Schedule, blocks: Blocks<'_, '_>) {
    let (last_key, keys) = schedule.keys::<DECRYPT>().split_last().expect("there are round keys");
    let mut shifted: Batch = [[0; 8]; 16];
    bitslice::for_each_batch(blocks, |state: &mut Batch| {
        for (round, key) in keys.iter().enumerate() {
            if round > 0 {
                for (to, from) in state.as_chunks_mut().0.iter_mut().zip(shifted.as_chunks().0) {
                    *to = mix_column::<DECRYPT>(*from);
                }
            }
            for byte in 0..16 {
                shifted[byte * if DECRYPT { 5 } else { 13 } % 16] =
                    sub_bytes::<DECRYPT>(add_key(state[byte], key[byte]));
            }
        }
        *state = from_fn(|byte| add_key(shifted[byte], last_key[byte]));
    });
    crate::util::wipe(&mut shifted);
}

pub(super) const ROW: AesRow = row! {
    name: "scalar-bitsliced-64", width: 64, features: [], timing: Constant, any_count: true,
    functions: rust_blocks!(encrypt: process::<false>, decrypt: process::<true>, frames: BITSLICED_FRAMES),
};
