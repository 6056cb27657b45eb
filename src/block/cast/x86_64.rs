//! The kernels of CAST-128 and CAST-256 on x86-64.

#![allow(unsafe_code)]

use super::portable::{cast128, cast256};
use super::sboxes::{KEY_SBOXES, PLANES, ROUND_SBOXES};
use super::{Cast128Row, Cast256Row, bitsliced};
use crate::cpu::Features;
use crate::engine::block::functions::assembly_blocks;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::engine::scan::{AVX512_SCAN, ExpandFn, VECTOR_SCAN, lent_expansion};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;
use crate::util::Aligned;
use crate::util::word_tables::{BytePlanes, take_row_differences};

static DIFFERENCES: Aligned<BytePlanes> = {
    let mut planes = PLANES;
    take_row_differences(&mut planes.0);
    planes
};

pub(super) fn lent_words_128(key: &[u32; 4], layouts: u8) -> Option<cast128::KeyWords> {
    static LENT: [(u8, Features, ExpandFn); 1] =
        [(AVX512_SCAN, Features::AVX512, assembly_fn!(cast128_avx512_vpermt2d_1, expand))];
    // SAFETY: it reads four words, and writes 32.
    unsafe { lent_expansion(&LENT, layouts, key) }
}

pub(super) fn lent_words_256(key: &[u32; 8], layouts: u8) -> Option<cast256::KeyWords> {
    static LENT: [(u8, Features, ExpandFn); 1] =
        [(AVX512_SCAN, Features::AVX512, assembly_fn!(cast256_avx512_vpermt2d_1, expand))];
    // SAFETY: it reads eight words, and writes 96.
    unsafe { lent_expansion(&LENT, layouts, key) }
}

assembly! {
    files: ["cast/table.S", "cast/gather.S", "cast/vbmi.S", "cast/vpermi2b.S", "cast/vpermt2d.S", "cast/pshufb.S"],
    operands: {
        tables = sym ROUND_SBOXES,
        key_tables = sym KEY_SBOXES,
        planes = sym PLANES,
        differences = sym DIFFERENCES,
        rounds = const core::mem::offset_of!(cast128::Schedule, rounds),
    },
}

pub(super) static CAST128_ROWS: &[Cast128Row] = &[
    row! {
        name: "avx512-vbmi-64", width: 64, features: [VBMI], timing: Constant, zmm: true, pairs: true,
        reads: AVX512_SCAN, functions: assembly_blocks!(symbol: cast128_avx512_vbmi_64),
    },
    row! {
        name: "avx512-vpermi2b-128", width: 128, features: [VBMI], timing: Constant, zmm: true,
        reads: AVX512_SCAN, functions: assembly_blocks!(symbol: cast128_avx512_vpermi2b_128),
    },
    row! {
        name: "avx512-vpermi2b-64", width: 64, features: [VBMI], timing: Constant, zmm: true,
        reads: AVX512_SCAN, functions: assembly_blocks!(symbol: cast128_avx512_vpermi2b_64),
    },
    row! {
        name: "x64-table-4", width: 4, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: cast128_x64_table_4, fuses: [ctr]),
    },
    row! {
        name: "avx-table-16", width: 16, features: [AVX], timing: Variable,
        functions: assembly_blocks!(symbol: cast128_avx_table_16),
    },
    row! {
        name: "avx2-gather-32", width: 32, features: [AVX2], timing: Variable,
        functions: assembly_blocks!(symbol: cast128_avx2_gather_32),
    },
    row! {
        name: "x64-table-1", width: 1, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: cast128_x64_table_1, fuses: [cbc_encrypt]),
    },
    cast128::ROW,
    row! {
        name: "avx512-vpermt2d-16", width: 16, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: cast128_avx512_vpermt2d_16),
    },
    row! {
        name: "avx512-vpermt2d-1", width: 1, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: cast128_avx512_vpermt2d_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "avx2-pshufb-32", width: 32, features: [AVX2], timing: Constant, reads: VECTOR_SCAN,
        functions: assembly_blocks!(symbol: cast128_avx2_pshufb_32),
    },
    row! {
        name: "ssse3-pshufb-16", width: 16, features: [SSSE3], timing: Constant,
        functions: assembly_blocks!(symbol: cast128_ssse3_pshufb_16),
    },
    row! {
        name: "avx2-scan-1", width: 1, features: [AVX2], timing: Constant, reads: VECTOR_SCAN,
        functions: rust_block_by_block!(
            encrypt: cast128::by_scans::<false, VECTOR_SCAN>, decrypt: cast128::by_scans::<true, VECTOR_SCAN>
        ),
    },
    bitsliced::CAST128_ROW,
    cast128::SCAN_ROW,
];

pub(super) static CAST256_ROWS: &[Cast256Row] = &[
    row! {
        name: "avx512-vbmi-64", width: 64, features: [VBMI], timing: Constant, zmm: true,
        reads: AVX512_SCAN, functions: assembly_blocks!(symbol: cast256_avx512_vbmi_64),
    },
    row! {
        name: "avx512-vpermi2b-64", width: 64, features: [VBMI], timing: Constant, zmm: true, pairs: true,
        reads: AVX512_SCAN, functions: assembly_blocks!(symbol: cast256_avx512_vpermi2b_64),
    },
    row! {
        name: "x64-table-4", width: 4, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: cast256_x64_table_4),
    },
    row! {
        name: "avx-table-8", width: 8, features: [AVX], timing: Variable,
        functions: assembly_blocks!(symbol: cast256_avx_table_8),
    },
    row! {
        name: "avx2-gather-16", width: 16, features: [AVX2], timing: Variable,
        functions: assembly_blocks!(symbol: cast256_avx2_gather_16),
    },
    row! {
        name: "x64-table-1", width: 1, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: cast256_x64_table_1, fuses: [cbc_encrypt]),
    },
    cast256::ROW,
    row! {
        name: "avx512-vpermt2d-16", width: 16, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: cast256_avx512_vpermt2d_16),
    },
    row! {
        name: "avx512-vpermt2d-1", width: 1, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: cast256_avx512_vpermt2d_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "avx2-pshufb-32", width: 32, features: [AVX2], timing: Constant, reads: VECTOR_SCAN,
        functions: assembly_blocks!(symbol: cast256_avx2_pshufb_32),
    },
    row! {
        name: "ssse3-pshufb-16", width: 16, features: [SSSE3], timing: Constant,
        functions: assembly_blocks!(symbol: cast256_ssse3_pshufb_16),
    },
    row! {
        name: "avx2-scan-1", width: 1, features: [AVX2], timing: Constant, reads: VECTOR_SCAN,
        functions: rust_block_by_block!(
            encrypt: cast256::by_scans::<false, VECTOR_SCAN>, decrypt: cast256::by_scans::<true, VECTOR_SCAN>
        ),
    },
    bitsliced::CAST256_ROW,
    cast256::SCAN_ROW,
];
