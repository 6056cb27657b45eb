//! Salsa's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, Salsa};
use crate::engine::stream::{StreamRow, assembly_stream};
use crate::kernel::abi::assembly;
use crate::kernel::row;
use crate::stream::matrix::{Family, Matrix};

assembly! {
    files: ["salsa/lanes.S", "salsa/diagonal.S"],
    operands: {
        rounds = const core::mem::offset_of!(Matrix<Salsa>, rounds),
        counter = const Salsa::COUNTER,
    },
}

pub(super) static ROWS: &[StreamRow] = &[
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx512_lanes_16),
    },
    row! {
        name: "avx512-diagonal-12", width: 12, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx512_diagonal_12),
    },
    row! {
        name: "avx512-diagonal-8", width: 8, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx512_diagonal_8),
    },
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx2_lanes_8),
    },
    row! {
        name: "avx2-diagonal-6", width: 6, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx2_diagonal_6),
    },
    row! {
        name: "avx512-diagonal-4", width: 4, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx512_diagonal_4),
    },
    row! {
        name: "avx2-diagonal-4", width: 4, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx2_diagonal_4),
    },
    row! {
        name: "sse2-lanes-4", width: 4, features: [], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: salsa_sse2_lanes_4),
    },
    row! {
        name: "avx2-diagonal-2", width: 2, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: salsa_avx2_diagonal_2),
    },
    row! {
        name: "avx512-diagonal-1", width: 1, features: [AVX512], timing: Constant,
        functions: assembly_stream!(symbol: salsa_avx512_diagonal_1),
    },
    row! {
        name: "avx-diagonal-1", width: 1, features: [AVX], timing: Constant,
        functions: assembly_stream!(symbol: salsa_avx_diagonal_1),
    },
    row! {
        name: "sse2-diagonal-1", width: 1, features: [], timing: Constant,
        functions: assembly_stream!(symbol: salsa_sse2_diagonal_1),
    },
    portable::ROW,
];
