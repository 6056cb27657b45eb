//! Salsa's kernels on AArch64.

use super::portable::{self, Salsa};
use crate::engine::stream::StreamRow;
use crate::kernel::row;
use crate::stream::matrix::aarch64::lanes;

pub(super) static ROWS: &[StreamRow] = &[
    // One set alone would wait for each result, and be no quicker than the general registers.
    row! {
        name: "neon-lanes-8", width: 8, features: [], timing: Constant, any_count: true,
        functions: lanes::<Salsa, 2>(),
    },
    portable::ROW,
];
