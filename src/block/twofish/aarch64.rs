//! Twofish's kernels on AArch64, and which key set-up goes with them.

#![allow(unsafe_code)]

mod planes;
mod rounds;
mod vector_setup;

use super::portable::{self, Expanded, KeyLists};
use super::{TwofishRow, bitsliced, circuit, fill_without_vectors};
use crate::engine::block::Needs;
use crate::engine::block::functions::ModeFn;
use crate::engine::block::rust_kernels::{VECTOR_FRAMES, rust_block_by_block, rust_blocks, starts_with};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::blocks::Blocks;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Schedule {
    expanded: Expanded,
    /// The keyed S-boxes as `planes::mds` takes them, if a row reads `SBOXES`.
    sboxes: Sboxes,
}

starts_with!(Schedule, expanded: Expanded);

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Sboxes([planes::Sbox; 4]);

/// A layout bit.
const SBOXES: u8 = 1;

#[inline(always)]
pub(super) fn fill(schedule: &mut Schedule, lists: &KeyLists, needs: Needs) {
    schedule.expanded.keep_sbox_keys(lists);
    if needs.layouts & SBOXES == 0 {
        return fill_without_vectors(&mut schedule.expanded, lists, needs);
    }
    vector_setup::fill(schedule, lists);
    // A constant-time ladder has no row that reads the tables.
    if !needs.is_constant_time {
        vector_setup::fill_tables(schedule);
    }
}

/// # Safety
/// As for a row's `ctr`.
unsafe fn ctr(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, first: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { rounds::ctr(&*schedule.cast(), Blocks::from_raw(input.cast(), output.cast(), blocks), *first.cast()) }
}

pub(super) static ROWS: &[TwofishRow] = &[
    row! {
        name: "neon-tbl-16", width: 16, features: [], timing: Constant, reads: SBOXES,
        functions: rust_blocks!(encrypt: rounds::ecb::<false>, decrypt: rounds::ecb::<true>, frames: VECTOR_FRAMES)
            .with_ctr(Some(intrinsics_fn!(ModeFn, ctr, (schedule, output, input, blocks, first), frames: VECTOR_FRAMES))),
    },
    row! {
        name: "neon-tbl-1", width: 1, features: [], timing: Constant, reads: SBOXES,
        functions: rust_block_by_block!(encrypt: rounds::single::<false>, decrypt: rounds::single::<true>),
    },
    portable::ROW,
    bitsliced::ROW,
    circuit::ROW,
];
