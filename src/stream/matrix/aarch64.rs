//! Salsa and ChaCha on AArch64: the portable rounds, with a block in each lane.

#![allow(unsafe_code)]

use super::{Family, Matrix, permute};
use crate::engine::stream::{KeystreamFn, StreamFunctions};
use crate::kernel::abi::intrinsics_fn;
use crate::util::neon::{Bytes, Vectors, Words, vectors};
use crate::util::words::Arithmetic;
use crate::util::{short_loop, unrolled};

type Block = [Bytes; 4];

/// The next batch of keystream, in sets of four blocks.
#[inline(always)]
fn keystream<F: Family, const SETS: usize>(matrix: &Matrix<F>) -> [[Block; 4]; SETS] {
    let counter = |lane: usize| matrix.counter().wrapping_add(lane as u64);
    let mut start = [Words::<SETS>::ZERO; 16];
    unrolled!(index in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => { start[index] = matrix.words[index].into() });
    start[F::COUNTER] = Words::from_lanes(|lane| counter(lane) as u32);
    start[F::COUNTER + 1] = Words::from_lanes(|lane| (counter(lane) >> 32) as u32);
    let mixed = permute::<F, _>(start, matrix.rounds);
    let rows: [_; 4] = vectors!(|row| Words::unslice(vectors!(
        |column| mixed[4 * row + column].wrapping_add(start[4 * row + column])
    )));
    vectors!(|set| vectors!(|lane| vectors!(|row| rows[row][set][lane])))
}

/// # Safety
/// As for a [`KeystreamFn`].
unsafe fn apply<F: Family, const SETS: usize>(
    state: *mut u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    next: *mut u8,
) {
    // SAFETY: the caller's promise.
    let matrix = unsafe { &mut *state.cast::<Matrix<F>>() };
    let total = blocks + usize::from(!next.is_null());
    for first in (0..total).step_by(4 * SETS) {
        let (keystream, count) = (keystream::<F, SETS>(matrix), (total - first).min(4 * SETS));
        matrix.set_counter(matrix.counter().wrapping_add(count as u64));
        // Unrolled, so that the keystream stays in the registers.
        short_loop!(lane < 4 * SETS, at most 8 => {
            let (index, keys) = (first + lane, keystream[lane / 4][lane % 4]);
            // SAFETY: the caller's promise.
            unsafe {
                if index == blocks {
                    if !next.is_null() {
                        next.cast::<Block>().write_unaligned(keys);
                    }
                    return;
                }
                let text = input.cast::<Block>().add(index).read_unaligned();
                output.cast::<Block>().add(index).write_unaligned(vectors!(|row| text[row] ^ keys[row]));
            }
        });
    }
}

/// The kernel with `SETS` sets of four blocks.
pub(crate) const fn lanes<F: Family, const SETS: usize>() -> StreamFunctions {
    StreamFunctions {
        apply: intrinsics_fn!(KeystreamFn, apply::<F, SETS>, (state, output, input, blocks, next), frames: 3072),
        set_up: None,
        is_portable: false,
    }
}
