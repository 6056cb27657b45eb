//! Poly1305's kernels on x86-64, from the widest.

#![allow(unsafe_code)]

use super::Poly1305Row;
use super::portable::{self, Halves, Sum, functions};
use crate::cpu::multiplier_depends_on_mxcsr;
use crate::kernel::abi::{assembly, assembly_fn, entry_point};
use crate::kernel::row;
use crate::util::blocks::Block;

assembly! { files: ["poly1305/ifma.S", "poly1305/pmuludq.S"] }

entry_point! {
    /// Adds blocks to `sum`. Their count is a multiple of the row's width, and not zero.
    struct LanesFn = fn(key: &Halves, sum: &mut Sum, text: *const Block, blocks: usize, sets_mxcsr: bool);
}

macro_rules! assembly_lanes {
    ($symbol:ident) => {
        |key, sum, text: &[Block]| {
            static KERNEL: LanesFn = assembly_fn!($symbol);
            KERNEL.invoke(key, sum, text.as_ptr(), text.len(), multiplier_depends_on_mxcsr())
        }
    };
}

pub(super) static ROWS: &[Poly1305Row] = &[
    row! {
        name: "avx512-ifma-8", width: 8, features: [IFMA], timing: Constant, zmm: true, own_tails: true,
        functions: functions!(width: 8, from: 16, frames: 0, lanes: assembly_lanes!(poly1305_avx512_ifma_8)),
    },
    row! {
        name: "avx512-pmuludq-8", width: 8, features: [AVX512], timing: Constant, zmm: true, own_tails: true,
        functions: functions!(width: 8, from: 20, frames: 0, lanes: assembly_lanes!(poly1305_avx512_pmuludq_8)),
    },
    row! {
        name: "avx2-pmuludq-4", width: 4, features: [AVX2], timing: Constant, own_tails: true,
        functions: functions!(width: 4, from: 24, frames: 0, lanes: assembly_lanes!(poly1305_avx2_pmuludq_4)),
    },
    row! {
        name: "sse2-pmuludq-2", width: 2, features: [], timing: Constant, own_tails: true,
        functions: functions!(width: 2, from: 32, frames: 0, lanes: assembly_lanes!(poly1305_sse2_pmuludq_2)),
    },
    portable::ROW,
];
