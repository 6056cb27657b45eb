//! ChaCha's kernels on AArch64.

use super::portable::{self, ChaCha};
use crate::engine::stream::StreamRow;
use crate::kernel::row;
use crate::stream::matrix::aarch64::lanes;

pub(super) static ROWS: &[StreamRow] = &[
    row! {
        name: "neon-lanes-8", width: 8, features: [], timing: Constant, any_count: true,
        functions: lanes::<ChaCha, 2>(),
    },
    row! {
        name: "neon-lanes-4", width: 4, features: [], timing: Constant, any_count: true,
        functions: lanes::<ChaCha, 1>(),
    },
    portable::ROW,
];
