//! Blowfish's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{Rows, State, by_scans};
use super::{BlowfishRow, Schedule};
use crate::cpu::Features;
use crate::engine::block::functions::{BlocksFn, assembly_blocks};
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::engine::scan::{AVX512_SCAN, VECTOR_SCAN, lent_encryption};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;
use crate::util::Aligned;
use crate::util::word_tables::{BytePlanes, take_row_differences, write_byte_planes};
use core::mem::offset_of;

pub(super) type Planes = Aligned<BytePlanes>;

/// The layout bit of rows that read the planes.
const PLANES: u8 = 1;
/// That of rows that read them as differences, in the same room.
const DIFFERENCES: u8 = 2;

pub(super) fn update_planes(schedule: &mut Schedule, layouts: u8) {
    if layouts & (PLANES | DIFFERENCES) != 0 {
        write_byte_planes(&schedule.state.sboxes, &mut schedule.planes.0);
    }
    if layouts & DIFFERENCES != 0 {
        take_row_differences(&mut schedule.planes.0);
    }
}

/// The kernel for single blocks that these layouts lend to key set-up. Words in memory are a little-endian block.
pub(super) fn lent_kernel(layouts: u8) -> Option<impl Fn(&State, [u32; 2]) -> [u32; 2]> {
    static KERNELS: [(u8, Features, BlocksFn); 1] =
        [(AVX512_SCAN, Features::AVX512, assembly_fn!(blowfish_le_avx512_vpermt2d_1, encrypt))];
    // SAFETY: it reads the S-boxes and the subkeys, and not the planes.
    unsafe { lent_encryption(&KERNELS, layouts) }
}

assembly! {
    files: [
        "blowfish/table.S", "blowfish/gather.S", "blowfish/vbmi.S", "blowfish/vpermi2b.S", "blowfish/vpermt2d.S",
        "blowfish/pshufb.S",
    ],
    operands: {
        subkeys = const offset_of!(State, subkeys),
        planes = const offset_of!(Schedule, planes),
    },
}

pub(super) static BIG_ENDIAN_ROWS: &[BlowfishRow] = &[
    row! {
        name: "avx512-vbmi-64", width: 64, features: [VBMI], timing: Constant, zmm: true, pairs: true,
        reads: PLANES | AVX512_SCAN, displaces: DIFFERENCES,
        functions: assembly_blocks!(symbol: blowfish_be_avx512_vbmi_64, fuses: [ctr]),
    },
    row! {
        name: "avx512-vpermi2b-128", width: 128, features: [VBMI], timing: Constant, zmm: true,
        reads: PLANES | AVX512_SCAN, displaces: DIFFERENCES,
        functions: assembly_blocks!(symbol: blowfish_be_avx512_vpermi2b_128, fuses: [ctr]),
    },
    row! {
        name: "avx512-vpermi2b-64", width: 64, features: [VBMI], timing: Constant, zmm: true,
        reads: PLANES | AVX512_SCAN, displaces: DIFFERENCES,
        functions: assembly_blocks!(symbol: blowfish_be_avx512_vpermi2b_64),
    },
    row! {
        name: "bmi2-table-4", width: 4, features: [BMI2], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_be_bmi2_table_4, fuses: [ctr]),
    },
    row! {
        name: "x64-table-4", width: 4, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_be_x64_table_4, fuses: [ctr]),
    },
    row! {
        name: "avx-table-16", width: 16, features: [AVX], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_be_avx_table_16),
    },
    row! {
        name: "avx2-gather-32", width: 32, features: [AVX2], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_be_avx2_gather_32),
    },
    row! {
        name: "x64-table-1", width: 1, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_be_x64_table_1, fuses: [cbc_encrypt]),
    },
    Rows::<true>::TABLES,
    row! {
        name: "avx512-vpermt2d-16", width: 16, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: blowfish_be_avx512_vpermt2d_16),
    },
    row! {
        name: "avx512-vpermt2d-1", width: 1, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: blowfish_be_avx512_vpermt2d_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "avx2-pshufb-32", width: 32, features: [AVX2], timing: Constant,
        reads: DIFFERENCES | VECTOR_SCAN, displaces: PLANES,
        functions: assembly_blocks!(symbol: blowfish_be_avx2_pshufb_32, fuses: [ctr]),
    },
    row! {
        name: "ssse3-pshufb-16", width: 16, features: [SSSE3], timing: Constant, reads: DIFFERENCES, displaces: PLANES,
        functions: assembly_blocks!(symbol: blowfish_be_ssse3_pshufb_16),
    },
    row! {
        name: "avx2-scan-1", width: 1, features: [AVX2], timing: Constant, reads: VECTOR_SCAN,
        functions: rust_block_by_block!(
            encrypt: by_scans::<true, false, VECTOR_SCAN>, decrypt: by_scans::<true, true, VECTOR_SCAN>
        ),
    },
    Rows::<true>::SHARED_SCANS,
    Rows::<true>::SCANS,
];

pub(super) static LITTLE_ENDIAN_ROWS: &[BlowfishRow] = &[
    row! {
        name: "avx512-vbmi-64", width: 64, features: [VBMI], timing: Constant, zmm: true, pairs: true,
        reads: PLANES | AVX512_SCAN, displaces: DIFFERENCES,
        functions: assembly_blocks!(symbol: blowfish_le_avx512_vbmi_64),
    },
    row! {
        name: "avx512-vpermi2b-128", width: 128, features: [VBMI], timing: Constant, zmm: true,
        reads: PLANES | AVX512_SCAN, displaces: DIFFERENCES,
        functions: assembly_blocks!(symbol: blowfish_le_avx512_vpermi2b_128),
    },
    row! {
        name: "avx512-vpermi2b-64", width: 64, features: [VBMI], timing: Constant, zmm: true,
        reads: PLANES | AVX512_SCAN, displaces: DIFFERENCES,
        functions: assembly_blocks!(symbol: blowfish_le_avx512_vpermi2b_64),
    },
    row! {
        name: "bmi2-table-4", width: 4, features: [BMI2], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_le_bmi2_table_4),
    },
    row! {
        name: "x64-table-4", width: 4, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_le_x64_table_4),
    },
    row! {
        name: "avx-table-16", width: 16, features: [AVX], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_le_avx_table_16),
    },
    row! {
        name: "avx2-gather-32", width: 32, features: [AVX2], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_le_avx2_gather_32),
    },
    row! {
        name: "x64-table-1", width: 1, features: [], timing: Variable,
        functions: assembly_blocks!(symbol: blowfish_le_x64_table_1, fuses: [cbc_encrypt]),
    },
    Rows::<false>::TABLES,
    row! {
        name: "avx512-vpermt2d-16", width: 16, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: blowfish_le_avx512_vpermt2d_16),
    },
    row! {
        name: "avx512-vpermt2d-1", width: 1, features: [AVX512], timing: Constant, zmm: true, reads: AVX512_SCAN,
        functions: assembly_blocks!(symbol: blowfish_le_avx512_vpermt2d_1, fuses: [cbc_encrypt]),
    },
    row! {
        name: "avx2-pshufb-32", width: 32, features: [AVX2], timing: Constant,
        reads: DIFFERENCES | VECTOR_SCAN, displaces: PLANES,
        functions: assembly_blocks!(symbol: blowfish_le_avx2_pshufb_32),
    },
    row! {
        name: "ssse3-pshufb-16", width: 16, features: [SSSE3], timing: Constant, reads: DIFFERENCES, displaces: PLANES,
        functions: assembly_blocks!(symbol: blowfish_le_ssse3_pshufb_16),
    },
    row! {
        name: "avx2-scan-1", width: 1, features: [AVX2], timing: Constant, reads: VECTOR_SCAN,
        functions: rust_block_by_block!(
            encrypt: by_scans::<false, false, VECTOR_SCAN>, decrypt: by_scans::<false, true, VECTOR_SCAN>
        ),
    },
    Rows::<false>::SHARED_SCANS,
    Rows::<false>::SCANS,
];

#[cfg(test)]
mod tests {
    use crate::cpu::samples::*;
    use crate::kernel::{Choice, Kernels};

    #[test]
    fn amd_and_intel_look_up_differently() {
        let table = crate::block::blowfish::BlowfishAlgorithm::<true>::table();
        for choice in [Choice::VariableTime, Choice::ConstantTime] {
            let tops = [ZEN_4, ZEN_5, ICE_LAKE].map(|cpu| table.names_on(cpu, EVERY_FEATURE, choice)[0]);
            assert_eq!(tops, ["avx512-vpermi2b-128", "avx512-vpermi2b-128", "avx512-vbmi-64"]);
        }
    }
}
