//! Serpent's kernels on x86-64.

#![allow(unsafe_code)]

use super::SerpentRow;
use super::portable::{self, decrypt, encrypt};
use crate::engine::block::functions::assembly_blocks;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::kernel::abi::assembly;
use crate::kernel::row;

assembly! { files: ["serpent/sliced.S", "serpent/ternlog.S"] }

pub(super) static ROWS: &[SerpentRow] = &[
    row! {
        name: "avx512-ternlog-64", width: 64, features: [AVX512], timing: Constant, zmm: true,
        functions: assembly_blocks!(symbol: serpent_avx512_ternlog_64, fuses: [ctr, cbc_decrypt, cfb_decrypt]),
    },
    row! {
        name: "avx512-ternlog-32", width: 32, features: [AVX512], timing: Constant, zmm: true,
        functions: assembly_blocks!(symbol: serpent_avx512_ternlog_32, fuses: [ctr, cbc_decrypt, cfb_decrypt]),
    },
    row! {
        name: "avx512-ternlog-8", width: 8, features: [AVX512], timing: Constant,
        functions: assembly_blocks!(symbol: serpent_avx512_ternlog_8, fuses: [ctr, cbc_decrypt, cfb_decrypt]),
    },
    row! {
        name: "avx2-sliced-16", width: 16, features: [AVX2], timing: Constant,
        functions: assembly_blocks!(symbol: serpent_avx2_sliced_16),
    },
    row! {
        name: "avx2-sliced-8", width: 8, features: [AVX2], timing: Constant,
        functions: assembly_blocks!(symbol: serpent_avx2_sliced_8),
    },
    row! {
        name: "avx-sliced-8", width: 8, features: [AVX], timing: Constant,
        functions: assembly_blocks!(symbol: serpent_avx_sliced_8),
    },
    row! {
        name: "sse2-sliced-8", width: 8, features: [], timing: Constant,
        functions: assembly_blocks!(symbol: serpent_sse2_sliced_8),
    },
    row! {
        name: "bmi2-circuit-1", width: 1, features: [BMI2], timing: Constant,
        functions: rust_block_by_block!(encrypt: encrypt, decrypt: decrypt, target_features: "bmi1,bmi2"),
    },
    portable::ROW,
];

#[cfg(test)]
mod tests {
    use crate::cpu::samples::*;
    use crate::kernel::{Choice, Kernels, RUNGS};

    fn ladder(cpu: crate::cpu::Identity, choice: Choice<'_>) -> [&'static str; RUNGS] {
        crate::block::serpent::SerpentAlgorithm::table().names_on(cpu, EVERY_FEATURE, choice)
    }

    #[test]
    fn only_intel_pads_a_single_block() {
        let singles = [ZEN_4, ZEN_5, ICE_LAKE].map(|cpu| ladder(cpu, Choice::VariableTime)[RUNGS - 1]);
        assert_eq!(singles, ["bmi2-circuit-1", "bmi2-circuit-1", "avx512-ternlog-8"]);
    }

    #[test]
    fn a_named_kernel_brings_no_wider_vectors() {
        let names = ladder(ICE_LAKE, Choice::Named("avx2-sliced-16"));
        assert_eq!(names[..3], ["avx2-sliced-16", "avx2-sliced-8", "bmi2-circuit-1"]);
    }
}
