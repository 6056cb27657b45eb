//! Blowfish's kernels on AArch64.

#![allow(unsafe_code)]

use super::portable::{Rows, State, by_scans};
use super::{BlowfishRow, Schedule};
use crate::engine::block::functions::ModeFn;
use crate::engine::block::rust_kernels::{WIDE_VECTOR_FRAMES, each_batch, rust_batch_by_batch, rust_block_by_block};
use crate::engine::scan::{Scanned, VECTOR_SCAN};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::Aligned;
use crate::util::lanes::Lanes;
use crate::util::neon::{Words, in_halves};
use crate::util::word_tables::{BytePlanes, Indexed, write_byte_planes};
use crate::util::words::Arithmetic;
use crate::util::{unrolled, words};

pub(super) type Planes = Aligned<BytePlanes>;

/// The layout bit of rows that read the planes.
const PLANES: u8 = 1;

pub(super) fn update_planes(schedule: &mut Schedule, layouts: u8) {
    if layouts & PLANES != 0 {
        write_byte_planes(&schedule.state.sboxes, &mut schedule.planes.0);
    }
}

#[inline(always)]
fn by_planes<const BIG_ENDIAN: bool, const DECRYPT: bool, const GROUPS: usize, const WIDTH: usize>(
    schedule: &Schedule,
    blocks: [[u8; 8]; WIDTH],
) -> [[u8; 8]; WIDTH] {
    in_halves::<GROUPS, WIDTH>(blocks, BIG_ENDIAN, |halves| {
        *halves = schedule.state.process_batch(DECRYPT, *halves, &schedule.planes.0)
    })
}

/// Only the right half of a counter block varies, so F in the first round is the same for all.
///
/// # Safety
/// As for the `ctr` of a row of 32 big-endian blocks.
unsafe fn ctr(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, first: *mut u8) {
    // SAFETY: the caller's promise.
    let (Schedule { state, planes }, first) = unsafe { (&*schedule.cast(), &*first.cast::<[u8; 8]>()) };
    let [fixed, count] = words::from_be(first);
    let left = fixed ^ state.subkeys[0];
    let added = state.subkeys[1] ^ state.f(left, Scanned::new(VECTOR_SCAN));
    let mut counts = Lanes([0, 16].map(|first| Words::from_lanes(|lane| count.wrapping_add(first + lane as u32))));
    let add_keystream = |_: &Schedule, text: [[u8; 8]; 32]| {
        let [first, second] = state.finish_batch(false, 2, [counts ^ added.into(), left.into()], &planes.0);
        counts = counts.wrapping_add(32.into());
        in_halves::<2, 32>(text, true, |text| *text = [text[0] ^ first, text[1] ^ second])
    };
    // SAFETY: the caller's promise.
    unsafe { each_batch(schedule, output, input, blocks, add_keystream) }
}

/// One block waits for each lookup, so four take turns in the general registers.
#[inline(always)]
fn by_tables<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, mut blocks: [[u8; 8]; 4]) -> [[u8; 8]; 4] {
    let subkey = |index: usize| state.subkeys[if DECRYPT { 17 - index } else { index }];
    let read = if BIG_ENDIAN { words::from_be } else { words::from_le };
    let write = if BIG_ENDIAN { words::to_be } else { words::to_le };
    let (mut left, mut right) = ([0; 4], [0; 4]);
    unrolled!(at in 0 1 2 3 => {
        [left[at], right[at]] = read(&blocks[at]);
        left[at] ^= subkey(0);
    });
    for pair in 0..8 {
        unrolled!(at in 0 1 2 3 => { right[at] = (right[at] ^ subkey(2 * pair + 1)) ^ state.f(left[at], Indexed) });
        unrolled!(at in 0 1 2 3 => { left[at] = (left[at] ^ subkey(2 * pair + 2)) ^ state.f(right[at], Indexed) });
    }
    unrolled!(at in 0 1 2 3 => { blocks[at] = write([right[at] ^ subkey(17), left[at]]) });
    blocks
}

macro_rules! rows {
    (big_endian: $BIG_ENDIAN:literal, ctr: $ctr:expr) => {
        &[
            row! {
                name: "a64-table-4", width: 4, features: [], timing: Variable,
                functions: rust_batch_by_batch!(
                    encrypt: by_tables::<$BIG_ENDIAN, false>, decrypt: by_tables::<$BIG_ENDIAN, true>, frames: BLOCK_FRAMES
                ),
            },
            row! {
                name: "neon-tbl-32", width: 32, features: [], timing: Constant, reads: PLANES | VECTOR_SCAN,
                functions: rust_batch_by_batch!(
                    encrypt: by_planes::<$BIG_ENDIAN, false, 2, 32>, decrypt: by_planes::<$BIG_ENDIAN, true, 2, 32>,
                    frames: WIDE_VECTOR_FRAMES
                )
                .with_ctr($ctr),
            },
            row! {
                name: "neon-tbl-16", width: 16, features: [], timing: Constant, reads: PLANES | VECTOR_SCAN,
                functions: rust_batch_by_batch!(
                    encrypt: by_planes::<$BIG_ENDIAN, false, 1, 16>, decrypt: by_planes::<$BIG_ENDIAN, true, 1, 16>,
                    frames: WIDE_VECTOR_FRAMES
                ),
            },
            row! {
                name: "neon-scan-1", width: 1, features: [], timing: Constant, reads: VECTOR_SCAN,
                functions: rust_block_by_block!(
                    encrypt: by_scans::<$BIG_ENDIAN, false, VECTOR_SCAN>, decrypt: by_scans::<$BIG_ENDIAN, true, VECTOR_SCAN>
                ),
            },
            Rows::<$BIG_ENDIAN>::TABLES,
            Rows::<$BIG_ENDIAN>::SHARED_SCANS,
            Rows::<$BIG_ENDIAN>::SCANS,
        ]
    };
}

const CTR: ModeFn = intrinsics_fn!(ModeFn, ctr, (schedule, output, input, blocks, first), frames: WIDE_VECTOR_FRAMES);

pub(super) static BIG_ENDIAN_ROWS: &[BlowfishRow] = rows!(big_endian: true, ctr: Some(CTR));
pub(super) static LITTLE_ENDIAN_ROWS: &[BlowfishRow] = rows!(big_endian: false, ctr: None);
