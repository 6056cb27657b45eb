//! The kernels of GHASH and POLYVAL on x86-64, from the widest.

#![allow(unsafe_code)]

use super::{BareGhash, Polyval, portable};
use crate::engine::universal::ghash::{Ghash, Powers};
use crate::engine::universal::{Functions, UniversalRow};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;

assembly! { files: ["ghash/clmul.S"], operands: { powers_bytes = const size_of::<Powers>() } }

macro_rules! ghash {
    ($symbol:ident) => {
        Functions {
            expand: assembly_fn!($symbol, expand),
            update: assembly_fn!($symbol, update),
            message: Some(assembly_fn!($symbol, message)),
        }
    };
}

macro_rules! bare_ghash {
    ($symbol:ident) => {
        Functions { expand: (), update: assembly_fn!($symbol, bare_update), message: None }
    };
}

macro_rules! polyval {
    ($symbol:ident) => {
        Functions {
            expand: (),
            update: assembly_fn!($symbol, polyval_update),
            message: Some(assembly_fn!($symbol, polyval_message)),
        }
    };
}

macro_rules! rows {
    ($functions:ident, $portable:expr) => {
        &[
            row! {
                name: "avx512-clmul-32", width: 32, features: [AVX512, VPCLMULQDQ], timing: Constant, zmm: true,
                own_tails: true, functions: $functions!(ghash_avx512_clmul_32),
            },
            row! {
                name: "avx2-clmul-16", width: 16, features: [AVX2, VPCLMULQDQ], timing: Constant,
                own_tails: true, functions: $functions!(ghash_avx2_clmul_16),
            },
            row! {
                name: "avx-clmul-8", width: 8, features: [AVX, PCLMULQDQ], timing: Constant,
                own_tails: true, functions: $functions!(ghash_avx_clmul_8),
            },
            row! {
                name: "ssse3-clmul-8", width: 8, features: [SSSE3, PCLMULQDQ], timing: Constant,
                own_tails: true, functions: $functions!(ghash_ssse3_clmul_8),
            },
            $portable,
        ]
    };
}

pub(super) static GHASH: &[UniversalRow<Ghash>] = rows!(ghash, portable::GHASH);
pub(super) static BARE_GHASH: &[UniversalRow<BareGhash>] = rows!(bare_ghash, portable::bare::<_, true>());
pub(super) static POLYVAL: &[UniversalRow<Polyval>] = rows!(polyval, portable::bare::<_, false>());
