//! The kernels of GHASH on x86-64, from the widest.

#![allow(unsafe_code)]

use super::portable;
use crate::engine::universal::ghash::{Ghash, Powers};
use crate::engine::universal::{Functions, UniversalRow};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;

assembly! { files: ["ghash/clmul.S"], operands: { powers_bytes = const size_of::<Powers>() } }

macro_rules! functions {
    ($symbol:ident) => {
        Functions {
            expand: assembly_fn!($symbol, expand),
            update: assembly_fn!($symbol, update),
            message: Some(assembly_fn!($symbol, message)),
        }
    };
}

pub(super) static ROWS: &[UniversalRow<Ghash>] = &[
    row! {
        name: "avx512-clmul-32", width: 32, features: [AVX512, VPCLMULQDQ], timing: Constant, zmm: true,
        own_tails: true, functions: functions!(ghash_avx512_clmul_32),
    },
    row! {
        name: "avx2-clmul-16", width: 16, features: [AVX2, VPCLMULQDQ], timing: Constant,
        own_tails: true, functions: functions!(ghash_avx2_clmul_16),
    },
    row! {
        name: "avx-clmul-8", width: 8, features: [AVX, PCLMULQDQ], timing: Constant,
        own_tails: true, functions: functions!(ghash_avx_clmul_8),
    },
    row! {
        name: "ssse3-clmul-8", width: 8, features: [SSSE3, PCLMULQDQ], timing: Constant,
        own_tails: true, functions: functions!(ghash_ssse3_clmul_8),
    },
    portable::ROW,
];
