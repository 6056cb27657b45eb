//! RIPEMD-160's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, CONSTANTS, RHO, ROTATIONS};
use crate::engine::hash::{HashRow, with_pbkdf2};
use crate::kernel::abi::assembly;
use crate::kernel::row;

assembly! {
    files: ["ripemd/lanes.S"],
    operands: {
        constants = sym CONSTANTS,
        rho = const RHO,
        rotations_0 = const ROTATIONS[0],
        rotations_1 = const ROTATIONS[1],
        rotations_2 = const ROTATIONS[2],
        rotations_3 = const ROTATIONS[3],
        rotations_4 = const ROTATIONS[4],
    },
}

pub(super) static ROWS: &[HashRow] = &[
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, zmm: true,
        functions: with_pbkdf2!(ripemd160_avx512_lanes_16),
    },
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant,
        functions: with_pbkdf2!(ripemd160_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(ripemd160_avx2_lanes_8),
    },
    row! {
        name: "ssse3-lanes-4", width: 4, features: [SSSE3], timing: Constant,
        functions: with_pbkdf2!(ripemd160_ssse3_lanes_4),
    },
    portable::ROW,
];
