//! Argon2's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable;
use crate::engine::argon2::{Argon2Functions, Argon2Row, Scratch};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;
use core::mem::offset_of;

assembly! {
    files: ["argon2/pairs.S"],
    operands: {
        saved_mxcsr = const offset_of!(Scratch, saved_mxcsr),
        sets_mxcsr = const offset_of!(Scratch, sets_mxcsr),
    },
}

macro_rules! functions {
    ($symbol:ident) => {
        Argon2Functions { begin: assembly_fn!($symbol, begin), finish: Some(assembly_fn!($symbol, finish)) }
    };
}

pub(super) static ROWS: &[Argon2Row] = &[
    row! {
        name: "avx512-pairs-1", width: 1, features: [AVX512], timing: Constant, zmm: true,
        functions: functions!(argon2_avx512_pairs_1),
    },
    row! {
        name: "avx2-pairs-1", width: 1, features: [AVX2], timing: Constant,
        functions: functions!(argon2_avx2_pairs_1),
    },
    row! {
        name: "ssse3-pairs-1", width: 1, features: [SSSE3], timing: Constant,
        functions: functions!(argon2_ssse3_pairs_1),
    },
    portable::ROW,
];
