//! ChaCha's kernels on x86-64.

#![allow(unsafe_code)]

use super::portable::{self, ChaCha};
use crate::engine::stream::{StreamRow, assembly_stream};
use crate::kernel::abi::assembly;
use crate::kernel::row;
use crate::stream::matrix::{Family, Matrix};

assembly! {
    files: ["chacha/lanes.S", "chacha/diagonal.S", "chacha/paced.S"],
    operands: {
        rounds = const core::mem::offset_of!(Matrix<ChaCha>, rounds),
        counter = const ChaCha::COUNTER,
    },
}

pub(super) static ROWS: &[StreamRow] = &[
    row! {
        name: "avx512-lanes-16", width: 16, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_lanes_16),
    },
    // It gains only where vectors have a latency of two, and elsewhere would take up a rung.
    row! {
        name: "avx512-lanes-32", width: 32, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_lanes_32),
    },
    row! {
        name: "avx512-diagonal-12", width: 12, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_diagonal_12),
    },
    row! {
        name: "avx512-paced-12", width: 12, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_paced_12),
    },
    row! {
        name: "avx512-diagonal-8", width: 8, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_diagonal_8),
    },
    row! {
        name: "avx512-paced-8", width: 8, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_paced_8),
    },
    row! {
        name: "avx512-lanes-8", width: 8, features: [AVX512], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_lanes_8),
    },
    row! {
        name: "avx2-lanes-8", width: 8, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx2_lanes_8),
    },
    row! {
        name: "avx2-diagonal-6", width: 6, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx2_diagonal_6),
    },
    row! {
        name: "avx512-diagonal-4", width: 4, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_diagonal_4),
    },
    row! {
        name: "avx512-paced-4", width: 4, features: [AVX512], timing: Constant, zmm: true, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_paced_4),
    },
    row! {
        name: "avx2-diagonal-4", width: 4, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx2_diagonal_4),
    },
    row! {
        name: "ssse3-lanes-4", width: 4, features: [SSSE3], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_ssse3_lanes_4),
    },
    row! {
        name: "sse2-lanes-4", width: 4, features: [], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_sse2_lanes_4),
    },
    row! {
        name: "avx512-diagonal-2", width: 2, features: [AVX512], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx512_diagonal_2),
    },
    row! {
        name: "avx2-diagonal-2", width: 2, features: [AVX2], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_avx2_diagonal_2),
    },
    row! {
        name: "ssse3-diagonal-2", width: 2, features: [SSSE3], timing: Constant, any_count: true,
        functions: assembly_stream!(symbol: chacha_ssse3_diagonal_2),
    },
    row! {
        name: "ssse3-diagonal-1", width: 1, features: [SSSE3], timing: Constant,
        functions: assembly_stream!(symbol: chacha_ssse3_diagonal_1),
    },
    portable::ROW,
];

#[cfg(test)]
mod tests {
    use super::{ChaCha, ROWS};
    use crate::cpu::Features;
    use crate::cpu::samples::*;
    use crate::kernel::{Choice, Kernels};

    #[test]
    fn some_cpu_chooses_each_row() {
        let ladder = |cpu, features| ChaCha::table().names_on(cpu, features, Choice::Default);
        let older = [Features::NONE, Features::SSSE3, Features::AVX2].map(|features| ladder(SKYLAKE_SP, features));
        let newer = [ZEN_4, ZEN_5, SKYLAKE_SP, ICE_LAKE].map(|cpu| ladder(cpu, EVERY_FEATURE));
        assert_eq!([newer[0][0], newer[1][0]], ["avx512-lanes-16", "avx512-lanes-32"]);
        for name in ROWS.iter().map(|row| row.kernel.name()) {
            assert!(older.iter().chain(&newer).any(|ladder| ladder.contains(&name)), "{name}: {older:?} {newer:?}");
        }
    }
}
