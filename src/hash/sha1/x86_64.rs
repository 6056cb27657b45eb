//! SHA-1's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, CONSTANTS};
use crate::engine::hash::{HashRow, with_pbkdf2};
use crate::kernel::abi::assembly;
use crate::kernel::row;

assembly! {
    files: ["sha1/lanes.S", "sha1/shani.S"],
    operands: { constants = sym CONSTANTS },
}

pub(super) static ROWS: &[HashRow] = &[
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, zmm: true,
        functions: with_pbkdf2!(sha1_avx512_lanes_16),
    },
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant,
        functions: with_pbkdf2!(sha1_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(sha1_avx2_lanes_8),
    },
    row! {
        name: "ssse3-lanes-4", width: 4, features: [SSSE3], timing: Constant,
        functions: with_pbkdf2!(sha1_ssse3_lanes_4),
    },
    row! {
        name: "sse41-shani-2", width: 2, features: [SSE41, SHANI], timing: Constant,
        functions: with_pbkdf2!(sha1_sse41_shani_2),
    },
    row! {
        name: "sse41-shani-1", width: 1, features: [SSE41, SHANI], timing: Constant,
        functions: with_pbkdf2!(sha1_sse41_shani_1),
    },
    portable::ROW,
];
