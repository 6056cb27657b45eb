//! Salsa's kernels on AArch64: the portable rounds, with a block in each lane.

#![allow(unsafe_code)]

use super::portable::{self, Matrix, permute};
use crate::engine::stream::{KeystreamFn, StreamFunctions, StreamRow};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::neon::{Bytes, Words};
use crate::util::words::Word;
use core::array::from_fn;

type Block = [Bytes; 4];

/// The next batch of keystream, in sets of four blocks.
#[inline(always)]
fn keystream<const SETS: usize>(matrix: &Matrix) -> [[Block; 4]; SETS] {
    let counter = |lane: usize| matrix.counter().wrapping_add(lane as u64);
    let mut start = matrix.words.map(Words::<SETS>::from);
    start[8] = Words::from_lanes(|lane| counter(lane) as u32);
    start[9] = Words::from_lanes(|lane| (counter(lane) >> 32) as u32);
    let mixed = permute(start, matrix.rounds);
    let sum = |index: usize| mixed[index].wrapping_add(start[index]);
    let rows: [_; 4] = from_fn(|row| Words::unslice(from_fn(|column| sum(4 * row + column))));
    from_fn(|set| from_fn(|lane| from_fn(|row| rows[row][set][lane])))
}

/// # Safety
/// As for a [`KeystreamFn`].
unsafe fn apply<const SETS: usize>(state: *mut u8, output: *mut u8, input: *const u8, blocks: usize, next: *mut u8) {
    // SAFETY: the caller's promise.
    let matrix = unsafe { &mut *state.cast::<Matrix>() };
    let total = blocks + usize::from(!next.is_null());
    for first in (0..total).step_by(4 * SETS) {
        let (keystream, count) = (keystream::<SETS>(matrix), (total - first).min(4 * SETS));
        matrix.set_counter(matrix.counter().wrapping_add(count as u64));
        for (index, keys) in (first..total).zip(keystream.as_flattened()) {
            // SAFETY: the caller's promise. Only the block after the others goes to `next`, and only if there is one.
            unsafe {
                if index == blocks {
                    return next.cast::<Block>().write_unaligned(*keys);
                }
                let text = input.cast::<Block>().add(index).read_unaligned();
                output.cast::<Block>().add(index).write_unaligned(from_fn(|row| text[row] ^ keys[row]));
            }
        }
    }
}

macro_rules! functions {
    (sets: $SETS:literal) => {
        StreamFunctions {
            apply: intrinsics_fn!(KeystreamFn, apply::<$SETS>, (state, output, input, blocks, next), frames: 4096),
            set_up: None,
        }
    };
}

pub(super) static ROWS: &[StreamRow] = &[
    row! {
        name: "neon-lanes-8", width: 8, features: [], timing: Constant, any_count: true,
        functions: functions!(sets: 2),
    },
    row! {
        name: "neon-lanes-4", width: 4, features: [], timing: Constant, any_count: true,
        functions: functions!(sets: 1),
    },
    portable::ROW,
];
