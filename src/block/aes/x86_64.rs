//! The kernels of AES on x86-64.

#![allow(unsafe_code)]

mod aesni;
mod inline;
mod tables;

pub(super) use inline::InlineAesni;

use super::schedule::Schedule;
use super::{AesRow, HARDWARE, bitsliced, portable};
use crate::engine::block::functions::assembly_blocks;
use crate::kernel::abi::assembly;
use crate::kernel::row;
use core::mem::offset_of;

assembly! {
    files: ["aes/aesni.S", "aes/vaes.S", "aes/bitsliced.S", "aes/table.S"],
    operands: {
        decrypt = const offset_of!(Schedule, decrypt),
        rounds = const offset_of!(Schedule, rounds),
        tables = sym tables::TABLES,
    },
}

cfg_if::cfg_if! {
    if #[cfg(feature = "aead")] {
        mod authenticated;
        use authenticated::fused_aead;
    } else {
        macro_rules! fused_aead {
            ($symbol:ident) => { None };
        }
    }
}

macro_rules! every_mode {
    ($symbol:ident) => {
        assembly_blocks!(
            symbol: $symbol,
            fuses: [
                ctr_any, ctr_long, ctr_little_endian, cbc_encrypt, cbc_mac, cbc_decrypt, cfb_decrypt,
                xts_encrypt, xts_decrypt
            ],
            aead: fused_aead!($symbol)
        )
    };
}

pub(super) static ROWS: &[AesRow] = &[
    row! {
        name: "avx512-vaes-32", width: 32, features: [AVX512, VAES, VPCLMULQDQ], timing: Constant, zmm: true,
        own_tails: true, reads: HARDWARE, functions: every_mode!(aes_avx512_vaes_32),
    },
    row! {
        name: "avx2-vaes-16", width: 16, features: [AVX2, VAES, VPCLMULQDQ], timing: Constant,
        own_tails: true, reads: HARDWARE, functions: every_mode!(aes_avx2_vaes_16),
    },
    row! {
        name: "avx-aesni-8", width: 8, features: [AVX, AESNI, PCLMULQDQ], timing: Constant,
        own_tails: true, reads: HARDWARE, functions: every_mode!(aes_avx_aesni_8),
    },
    row! {
        name: "ssse3-aesni-8", width: 8, features: [SSSE3, AESNI, PCLMULQDQ], timing: Constant,
        own_tails: true, reads: HARDWARE, functions: every_mode!(aes_ssse3_aesni_8),
    },
    row! {
        name: "avx2-bitsliced-16", width: 16, features: [AVX2], timing: Constant,
        functions: assembly_blocks!(symbol: aes_avx2_bitsliced_16),
    },
    row! {
        name: "avx-bitsliced-8", width: 8, features: [AVX], timing: Constant,
        functions: assembly_blocks!(symbol: aes_avx_bitsliced_8),
    },
    row! {
        name: "ssse3-bitsliced-8", width: 8, features: [SSSE3], timing: Constant,
        functions: assembly_blocks!(symbol: aes_ssse3_bitsliced_8),
    },
    bitsliced::ROW,
    portable::ROW,
    row! {
        name: "x64-table-2", width: 2, features: [], timing: Variable, last_resort: true,
        functions: assembly_blocks!(symbol: aes_x64_table_2, fuses: [ctr]),
    },
    row! {
        name: "x64-table-1", width: 1, features: [], timing: Variable, last_resort: true,
        functions: assembly_blocks!(symbol: aes_x64_table_1, fuses: [ctr, cbc_encrypt]),
    },
];

#[cfg(test)]
mod tests {
    use crate::cpu::samples::*;
    use crate::kernel::{Choice, Kernels, RUNGS};

    #[test]
    fn a_tie_goes_to_zmm_registers_unless_they_lower_the_clock() {
        let ladder = |cpu| crate::block::aes::Aes::<true>::table().names_on(cpu, EVERY_FEATURE, Choice::VariableTime);
        assert_eq!([ZEN_4, ICE_LAKE, SAPPHIRE_RAPIDS].map(ladder), [["avx512-vaes-32"; RUNGS]; 3]);
        assert_eq!([SKYLAKE_SP, TIGER_LAKE].map(ladder), [["avx2-vaes-16"; RUNGS]; 2]);
    }
}
