//! Salsa's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable;
use crate::engine::stream::{StreamRow, assembly_stream};
use crate::kernel::abi::assembly;
use crate::kernel::row;

assembly! {
    files: ["salsa/lanes.S", "salsa/diagonal.S"],
    operands: {
        rounds = const core::mem::offset_of!(portable::Matrix, rounds),
    },
}

pub(super) static ROWS: &[StreamRow] = &[
    // The costs are those of twenty rounds. The first row has a Zen 5's on every CPU, so that nine blocks take one
    // padded batch: eight and one would take no less on an Ice Lake.
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, cycles: 530, zen5: 530, padding: 150,
        functions: assembly_stream!(symbol: salsa_avx512_lanes_16),
    },
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant, cycles: 480, zen5: 510, padding: 150,
        functions: assembly_stream!(symbol: salsa_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant, cycles: 610, zen5: 760, padding: 80,
        functions: assembly_stream!(symbol: salsa_avx2_lanes_8),
    },
    row! {
        name: "sse2-lanes-4", width: 4, features: [], timing: Constant, cycles: 610, zen5: 760, padding: 80,
        functions: assembly_stream!(symbol: salsa_sse2_lanes_4),
    },
    row! {
        name: "avx512-diagonal-1", width: 1, features: [AVX512], timing: Constant, cycles: 310, zen5: 420,
        functions: assembly_stream!(symbol: salsa_avx512_diagonal_1),
    },
    row! {
        name: "avx-diagonal-1", width: 1, features: [AVX], timing: Constant, cycles: 335, zen5: 580,
        functions: assembly_stream!(symbol: salsa_avx_diagonal_1),
    },
    row! {
        name: "sse2-diagonal-1", width: 1, features: [], timing: Constant, cycles: 335, zen5: 590,
        functions: assembly_stream!(symbol: salsa_sse2_diagonal_1),
    },
    portable::ROW,
];
