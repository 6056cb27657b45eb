//! CAST's kernels on AArch64. One block waits for each lookup, so several take turns in the general registers.

use super::portable::{cast128, cast256};
use crate::engine::block::BlockRow;
use crate::engine::block::functions::rust_batch_by_batch;
use crate::kernel::row;
use crate::util::word_tables::Indexed;

macro_rules! functions {
    ($cipher:ident, blocks: $COUNT:literal) => {
        rust_batch_by_batch!(
            encrypt: |schedule, blocks| $cipher::process::<false, $COUNT>(schedule, blocks, Indexed),
            decrypt: |schedule, blocks| $cipher::process::<true, $COUNT>(schedule, blocks, Indexed)
        )
    };
}

pub(super) static CAST128_ROWS: &[BlockRow] = &[
    row! {
        name: "a64-table-4", width: 4, features: [], timing: Variable,
        functions: functions!(cast128, blocks: 4),
    },
    cast128::ROW,
    cast128::SCAN_ROW,
];

pub(super) static CAST256_ROWS: &[BlockRow] = &[
    row! {
        name: "a64-table-3", width: 3, features: [], timing: Variable,
        functions: functions!(cast256, blocks: 3),
    },
    cast256::ROW,
    cast256::SCAN_ROW,
];
