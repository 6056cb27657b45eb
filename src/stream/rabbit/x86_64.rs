//! Rabbit's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, RabbitState};
use crate::engine::stream::{StreamRow, assembly_stream};
use crate::kernel::abi::assembly;
use crate::kernel::row;
use core::mem::offset_of;

assembly! {
    files: ["rabbit/lanes.S", "rabbit/vbmi.S"],
    operands: {
        sets_mxcsr = const offset_of!(RabbitState, sets_mxcsr),
        saved_mxcsr = const offset_of!(RabbitState, saved_mxcsr),
    },
}

pub(super) static ROWS: &[StreamRow] = &[
    row! {
        name: "avx512-lanes-1", width: 1, features: [AVX512], timing: Constant,
        functions: assembly_stream!(symbol: rabbit_avx512_lanes_1),
    },
    row! {
        name: "avx512-vbmi-1", width: 1, features: [VBMI], timing: Constant, zmm: true,
        functions: assembly_stream!(symbol: rabbit_avx512_vbmi_1),
    },
    row! {
        name: "avx-lanes-1", width: 1, features: [AVX], timing: Constant,
        functions: assembly_stream!(symbol: rabbit_avx_lanes_1),
    },
    row! {
        name: "sse2-lanes-1", width: 1, features: [], timing: Constant,
        functions: assembly_stream!(symbol: rabbit_sse2_lanes_1),
    },
    portable::ROW,
];
