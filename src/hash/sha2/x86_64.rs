//! The kernels of SHA-256 and SHA-512 on x86-64.

#![allow(unsafe_code)]

use super::constants::{ROUND_256, ROUND_512};
use super::portable;
use crate::engine::hash::{HashFunctions, HashRow, with_pbkdf2};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;

assembly! {
    files: ["sha2/scalar.S", "sha2/schedule.S", "sha2/shallow.S", "sha2/lanes.S", "sha2/shani.S"],
    operands: {
        constants_256 = sym ROUND_256,
        constants_512 = sym ROUND_512,
    },
}

pub(super) static SHA256_ROWS: &[HashRow] = &[
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, zmm: true,
        functions: with_pbkdf2!(sha256_avx512_lanes_16),
    },
    row! {
        name: "sse41-shani-2", width: 2, features: [SSE41, SHANI], timing: Constant,
        functions: with_pbkdf2!(sha256_sse41_shani_2),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(sha256_avx2_lanes_8),
    },
    row! {
        name: "sse41-shani-1", width: 1, features: [SSE41, SHANI], timing: Constant,
        functions: with_pbkdf2!(sha256_sse41_shani_1),
    },
    row! {
        name: "ssse3-lanes-4", width: 4, features: [SSSE3], timing: Constant,
        functions: with_pbkdf2!(sha256_ssse3_lanes_4),
    },
    row! {
        name: "avx2-schedule-1", width: 1, features: [AVX2, BMI2], timing: Constant,
        functions: with_pbkdf2!(sha256_avx2_schedule_1),
    },
    row! {
        name: "x64-scalar-1", width: 1, features: [], timing: Constant,
        functions: HashFunctions::new(assembly_fn!(sha256_x64_scalar_1)),
    },
    portable::SHA256_ROW,
];

pub(super) static SHA512_ROWS: &[HashRow] = &[
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant, zmm: true,
        functions: with_pbkdf2!(sha512_avx512_lanes_8),
    },
    row! {
        name: "avx512-lanes-4", width: 4, features: [AVX512], timing: Constant,
        functions: with_pbkdf2!(sha512_avx512_lanes_4),
    },
    row! {
        name: "avx2-lanes-4", width: 4, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(sha512_avx2_lanes_4),
    },
    row! {
        name: "avx512-schedule-1", width: 1, features: [AVX512], timing: Constant,
        functions: with_pbkdf2!(sha512_avx512_schedule_1),
    },
    row! {
        name: "avx2-schedule-1", width: 1, features: [AVX2, BMI2], timing: Constant,
        functions: with_pbkdf2!(sha512_avx2_schedule_1),
    },
    row! {
        name: "avx2-shallow-1", width: 1, features: [AVX2, BMI2], timing: Constant,
        functions: with_pbkdf2!(sha512_avx2_shallow_1),
    },
    row! {
        name: "ssse3-lanes-2", width: 2, features: [SSSE3], timing: Constant,
        functions: with_pbkdf2!(sha512_ssse3_lanes_2),
    },
    row! {
        name: "x64-scalar-1", width: 1, features: [], timing: Constant,
        functions: HashFunctions::new(assembly_fn!(sha512_x64_scalar_1)),
    },
    portable::SHA512_ROW,
];
