//! Serpent's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, decrypt, encrypt};
use crate::engine::block::BlockRow;
use crate::engine::block::functions::{assembly_blocks, rust_block_by_block};
use crate::kernel::abi::assembly;
use crate::kernel::row;

assembly! { files: ["serpent/sliced.S", "serpent/ternlog.S"] }

pub(super) static ROWS: &[BlockRow] = &[
    // On a Zen 5 a second batch adds little, so the cost there is half that of a pair, and tails are padded.
    row! {
        name: "avx512-ternlog-32", width: 32, features: [AVX512], timing: Constant, cycles: 780, zen5: 590,
        functions: assembly_blocks!(symbol: serpent_avx512_ternlog_32),
    },
    // Ice Lake takes 400 cycles, but AMD's cores take longer than for one block in general registers.
    row! {
        name: "avx512-ternlog-8", width: 8, features: [AVX512], timing: Constant, cycles: 560, zen5: 810,
        functions: assembly_blocks!(symbol: serpent_avx512_ternlog_8),
    },
    row! {
        name: "avx2-sliced-16", width: 16, features: [AVX2], timing: Constant, cycles: 970, zen5: 1250,
        functions: assembly_blocks!(symbol: serpent_avx2_sliced_16),
    },
    row! {
        name: "avx2-sliced-8", width: 8, features: [AVX2], timing: Constant, cycles: 700, zen5: 1190,
        functions: assembly_blocks!(symbol: serpent_avx2_sliced_8),
    },
    row! {
        name: "avx-sliced-8", width: 8, features: [AVX], timing: Constant, cycles: 970, zen5: 1250,
        functions: assembly_blocks!(symbol: serpent_avx_sliced_8),
    },
    row! {
        name: "sse2-sliced-8", width: 8, features: [], timing: Constant, cycles: 1070, zen5: 1260,
        functions: assembly_blocks!(symbol: serpent_sse2_sliced_8),
    },
    row! {
        name: "bmi2-circuit-1", width: 1, features: [BMI2], timing: Constant, cycles: 520, zen5: 430,
        functions: rust_block_by_block!(encrypt: encrypt, decrypt: decrypt, target_features: "bmi1,bmi2"),
    },
    portable::ROW,
];
