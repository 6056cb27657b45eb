//! Kuznyechik's kernels on x86-64.

#![allow(unsafe_code)]

mod tables;

use super::linear::{CONSTANTS, Constants};
use super::portable::{self, RoundKeys};
use super::{KuznyechikRow, bitsliced};
use crate::cpu::Features;
use crate::engine::block::functions::{assembly_blocks, plane_modes};
use crate::engine::key_rounds::{self, KeyRoundsFn};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;
use core::mem::offset_of;
use tables::{Basis, Direction, Map, TABLES, Tables};

// Layout bits, by which a single-block row lends its round to key set-up.
const SSSE3_ROUND: u8 = 1;
const AVX2_ROUND: u8 = 2;
const GFNI_ROUND: u8 = 4;
const AVX512_ROUND: u8 = 8;

pub(super) fn expand(keys: &mut RoundKeys, layouts: u8) {
    static FUNCTIONS: [(u8, Features, KeyRoundsFn<RoundKeys, Constants>); 4] = [
        (AVX512_ROUND, Features::VBMI.with(Features::GFNI), assembly_fn!(kuznyechik_avx512_gfni_1, expand)),
        (GFNI_ROUND, Features::AVX.with(Features::GFNI), assembly_fn!(kuznyechik_avx_gfni_1, expand)),
        (AVX2_ROUND, Features::AVX2, assembly_fn!(kuznyechik_avx2_pshufb_1, expand)),
        (SSSE3_ROUND, Features::SSSE3, assembly_fn!(kuznyechik_ssse3_pshufb_1, expand)),
    ];
    // SAFETY: each function is listed with its features.
    match unsafe { key_rounds::choose(&FUNCTIONS, layouts) } {
        Some(expand) => expand(keys, &CONSTANTS),
        None => portable::expand::<u128>(keys),
    }
}

assembly! {
    files: ["kuznyechik/pshufb.S", "kuznyechik/gfni.S"],
    operands: {
        tables = sym TABLES,
        last_columns = const offset_of!(Tables, last_columns),
        direction_bytes = const size_of::<Direction>(),
        nibble_basis = const offset_of!(Direction, nibble_basis),
        bit_matrices = const offset_of!(Direction, bit_matrices),
        coefficients = const offset_of!(Direction, coefficients),
        field_basis = const offset_of!(Direction, field_basis),
        diagonals = const offset_of!(Direction, diagonals),
        field_to_nibbles = const offset_of!(Direction, field_to_nibbles),
        whole_sbox = const offset_of!(Basis, whole_sbox),
        nibble_sbox = const offset_of!(Basis, nibble_sbox),
        into_basis = const offset_of!(Basis, into),
        out_of_basis = const offset_of!(Basis, out_of),
        map_bytes = const size_of::<Map>(),
        matrix = const offset_of!(Map, matrix),
        sigma_of_zero = const crate::util::gost_sbox::nibbles::SIGMA_OF_ZERO,
    },
}

pub(super) static ROWS: &[KuznyechikRow] = &[
    row! {
        name: "avx512-gfni-64", width: 64, features: [VBMI, GFNI], timing: Constant, zmm: true,
        functions: plane_modes!(kuznyechik_avx512_gfni_64),
    },
    row! {
        name: "avx2-gfni-32", width: 32, features: [AVX2, GFNI], timing: Constant,
        functions: plane_modes!(kuznyechik_avx2_gfni_32),
    },
    row! {
        name: "avx2-pshufb-32", width: 32, features: [AVX2], timing: Constant,
        functions: plane_modes!(kuznyechik_avx2_pshufb_32),
    },
    row! {
        name: "ssse3-pshufb-16", width: 16, features: [SSSE3], timing: Constant,
        functions: assembly_blocks!(symbol: kuznyechik_ssse3_pshufb_16),
    },
    bitsliced::ROW,
    row! {
        name: "avx512-gfni-4", width: 4, features: [VBMI, GFNI], timing: Constant, zmm: true,
        functions: assembly_blocks!(symbol: kuznyechik_avx512_gfni_4),
    },
    row! {
        name: "avx2-pshufb-2", width: 2, features: [AVX2], timing: Constant,
        functions: assembly_blocks!(symbol: kuznyechik_avx2_pshufb_2),
    },
    row! {
        name: "avx512-gfni-1", width: 1, features: [VBMI, GFNI], timing: Constant, zmm: true, reads: AVX512_ROUND,
        functions: assembly_blocks!(symbol: kuznyechik_avx512_gfni_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "avx-gfni-1", width: 1, features: [AVX, GFNI], timing: Constant, reads: GFNI_ROUND,
        functions: assembly_blocks!(symbol: kuznyechik_avx_gfni_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "avx2-pshufb-1", width: 1, features: [AVX2], timing: Constant, reads: AVX2_ROUND,
        functions: assembly_blocks!(symbol: kuznyechik_avx2_pshufb_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "ssse3-pshufb-1", width: 1, features: [SSSE3], timing: Constant, reads: SSSE3_ROUND,
        functions: assembly_blocks!(symbol: kuznyechik_ssse3_pshufb_1, fuses: [cbc_encrypt]),
    },
    portable::ROW,
];
