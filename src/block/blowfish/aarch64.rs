//! Blowfish's kernels on AArch64.

use super::Schedule;
use super::portable::{Rows, State, by_scans};
use crate::engine::block::BlockRow;
use crate::engine::block::functions::{rust_batch_by_batch, rust_block_by_block};
use crate::engine::scan::VECTOR_SCAN;
use crate::kernel::row;
use crate::util::Aligned;
use crate::util::neon::in_halves;
use crate::util::word_tables::{BytePlanes, Indexed, write_byte_planes};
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
        schedule.state.process_batch(DECRYPT, halves, &schedule.planes.0)
    })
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
    (big_endian: $BIG_ENDIAN:literal) => {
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
                    frames: VECTOR_FRAMES
                ),
            },
            row! {
                name: "neon-tbl-16", width: 16, features: [], timing: Constant, reads: PLANES | VECTOR_SCAN,
                functions: rust_batch_by_batch!(
                    encrypt: by_planes::<$BIG_ENDIAN, false, 1, 16>, decrypt: by_planes::<$BIG_ENDIAN, true, 1, 16>,
                    frames: VECTOR_FRAMES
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

pub(super) static BIG_ENDIAN_ROWS: &[BlockRow] = rows!(big_endian: true);
pub(super) static LITTLE_ENDIAN_ROWS: &[BlockRow] = rows!(big_endian: false);
