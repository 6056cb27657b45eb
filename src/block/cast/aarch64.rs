//! CAST's kernels on AArch64.

use super::portable::{cast128, cast256};
use super::sboxes::PLANES;
use super::{Cast128Row, Cast256Row, bitsliced};
use crate::engine::block::rust_kernels::{rust_batch_by_batch, rust_block_by_block};
use crate::engine::scan::VECTOR_SCAN;
use crate::kernel::row;
use crate::util::neon::{in_halves, in_quarters};
use crate::util::word_tables::Indexed;

#[inline(always)]
fn planes_128<const DECRYPT: bool, const GROUPS: usize, const WIDTH: usize>(
    schedule: &cast128::Schedule,
    blocks: [[u8; 8]; WIDTH],
) -> [[u8; 8]; WIDTH] {
    in_halves::<GROUPS, WIDTH>(blocks, true, |x| cast128::process_batch::<DECRYPT, _>(schedule, x, &PLANES.0))
}

#[inline(always)]
fn planes_256<const DECRYPT: bool, const GROUPS: usize, const WIDTH: usize>(
    schedule: &cast256::Schedule,
    blocks: [[u8; 16]; WIDTH],
) -> [[u8; 16]; WIDTH] {
    in_quarters::<GROUPS, WIDTH>(blocks, |x| cast256::process_batch::<DECRYPT, _>(schedule, x, &PLANES.0))
}

/// One block waits for each lookup in a table, so that kernel has several take turns in the general registers.
macro_rules! rows {
    ($cipher:ident, tables: ($name:literal, $COUNT:literal), planes: $by_planes:ident, bitsliced: $bitsliced:path) => {
        &[
            row! {
                name: $name, width: $COUNT, features: [], timing: Variable,
                functions: rust_batch_by_batch!(
                    encrypt: |schedule, blocks| $cipher::process::<false, $COUNT>(schedule, blocks, Indexed),
                    decrypt: |schedule, blocks| $cipher::process::<true, $COUNT>(schedule, blocks, Indexed),
                    frames: BLOCK_FRAMES
                ),
            },
            row! {
                name: "neon-tbl-32", width: 32, features: [], timing: Constant, reads: VECTOR_SCAN,
                functions: rust_batch_by_batch!(
                    encrypt: $by_planes::<false, 2, 32>, decrypt: $by_planes::<true, 2, 32>, frames: WIDE_VECTOR_FRAMES
                ),
            },
            row! {
                name: "neon-tbl-16", width: 16, features: [], timing: Constant, reads: VECTOR_SCAN,
                functions: rust_batch_by_batch!(
                    encrypt: $by_planes::<false, 1, 16>, decrypt: $by_planes::<true, 1, 16>, frames: WIDE_VECTOR_FRAMES
                ),
            },
            row! {
                name: "neon-scan-1", width: 1, features: [], timing: Constant, reads: VECTOR_SCAN,
                functions: rust_block_by_block!(
                    encrypt: $cipher::by_scans::<false, VECTOR_SCAN>, decrypt: $cipher::by_scans::<true, VECTOR_SCAN>
                ),
            },
            $cipher::ROW,
            $bitsliced,
            $cipher::SCAN_ROW,
        ]
    };
}

pub(super) static CAST128_ROWS: &[Cast128Row] =
    rows!(cast128, tables: ("a64-table-4", 4), planes: planes_128, bitsliced: bitsliced::CAST128_ROW);
pub(super) static CAST256_ROWS: &[Cast256Row] =
    rows!(cast256, tables: ("a64-table-3", 3), planes: planes_256, bitsliced: bitsliced::CAST256_ROW);
