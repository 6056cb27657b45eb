//! The kernels of BLAKE2s and BLAKE2b on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, IV_B, IV_S, SIGMA};
use crate::engine::hash::{HashRow, with_pbkdf2};
use crate::kernel::abi::assembly;
use crate::kernel::row;

assembly! {
    files: ["blake2/lanes.S"],
    operands: {
        iv_s = sym IV_S,
        iv_b = sym IV_B,
        sigma_0 = const SIGMA[0],
        sigma_1 = const SIGMA[1],
        sigma_2 = const SIGMA[2],
        sigma_3 = const SIGMA[3],
        sigma_4 = const SIGMA[4],
        sigma_5 = const SIGMA[5],
        sigma_6 = const SIGMA[6],
        sigma_7 = const SIGMA[7],
        sigma_8 = const SIGMA[8],
        sigma_9 = const SIGMA[9],
    },
}

pub(super) static BLAKE2S_ROWS: &[HashRow] = &[
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, zmm: true,
        functions: with_pbkdf2!(blake2s_avx512_lanes_16),
    },
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant,
        functions: with_pbkdf2!(blake2s_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(blake2s_avx2_lanes_8),
    },
    row! {
        name: "ssse3-lanes-4", width: 4, features: [SSSE3], timing: Constant,
        functions: with_pbkdf2!(blake2s_ssse3_lanes_4),
    },
    portable::BLAKE2S_ROW,
];

pub(super) static BLAKE2B_ROWS: &[HashRow] = &[
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant, zmm: true,
        functions: with_pbkdf2!(blake2b_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-4", width: 4, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(blake2b_avx2_lanes_4),
    },
    portable::BLAKE2B_ROW,
];
