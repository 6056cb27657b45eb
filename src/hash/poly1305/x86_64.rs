//! Poly1305's kernels on x86-64, from the widest.

#![allow(unsafe_code)]

use super::Poly1305Row;
use super::portable::{self, functions};
use crate::engine::universal::lanes::LanesFn;
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;

assembly! { files: ["poly1305/ifma.S", "poly1305/pmuludq.S"] }

macro_rules! assembly_lanes {
    (symbol: $symbol:ident, from: $fewest:literal) => {
        functions!(from: $fewest, lanes: |key, sum, text| {
            static KERNEL: LanesFn<portable::Halves, portable::Sum> = assembly_fn!($symbol);
            // SAFETY: only the function of this row gets here.
            unsafe { KERNEL.update(key, sum, text) }
        })
    };
}

pub(super) static ROWS: &[Poly1305Row] = &[
    row! {
        name: "avx512-ifma-8", width: 8, features: [IFMA], timing: Constant, zmm: true, own_tails: true,
        functions: assembly_lanes!(symbol: poly1305_avx512_ifma_8, from: 14),
    },
    row! {
        name: "avx512-pmuludq-8", width: 8, features: [AVX512], timing: Constant, zmm: true, own_tails: true,
        functions: assembly_lanes!(symbol: poly1305_avx512_pmuludq_8, from: 20),
    },
    row! {
        name: "avx2-pmuludq-4", width: 4, features: [AVX2], timing: Constant, own_tails: true,
        functions: assembly_lanes!(symbol: poly1305_avx2_pmuludq_4, from: 24),
    },
    row! {
        name: "sse2-pmuludq-2", width: 2, features: [], timing: Constant, own_tails: true,
        functions: assembly_lanes!(symbol: poly1305_sse2_pmuludq_2, from: 32),
    },
    portable::ROW,
];
