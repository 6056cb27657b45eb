//! Blowfish's kernels on AArch64. One block waits for each lookup, so four take turns in the general registers.

use super::portable::{self, State};
use crate::engine::block::BlockRow;
use crate::engine::block::functions::rust_batch_by_batch;
use crate::kernel::row;
use crate::util::word_tables::Indexed;
use crate::util::{unrolled, words};

/// The portable rounds stay those of one block, since loops over a batch would slow bcrypt in unoptimised builds.
#[inline(always)]
fn process<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, mut blocks: [[u8; 8]; 4]) -> [[u8; 8]; 4] {
    let subkey = |index: usize| state.subkeys[if DECRYPT { 17 - index } else { index }];
    let read = if BIG_ENDIAN { words::from_be } else { words::from_le };
    let write = if BIG_ENDIAN { words::to_be } else { words::to_le };
    let (mut left, mut right) = ([0; 4], [0; 4]);
    unrolled!(at in 0 1 2 3 => {
        [left[at], right[at]] = read(&blocks[at]);
        left[at] ^= subkey(0);
    });
    for pair in 0..8 {
        unrolled!(at in 0 1 2 3 => { right[at] = (right[at] ^ subkey(2 * pair + 1)) ^ state.f(left[at], Indexed) });
        unrolled!(at in 0 1 2 3 => { left[at] = (left[at] ^ subkey(2 * pair + 2)) ^ state.f(right[at], Indexed) });
    }
    unrolled!(at in 0 1 2 3 => { blocks[at] = write([right[at] ^ subkey(17), left[at]]) });
    blocks
}

macro_rules! four_blocks {
    (big_endian: $BIG_ENDIAN:literal) => {
        row! {
            name: "a64-table-4", width: 4, features: [], timing: Variable,
            functions: rust_batch_by_batch!(encrypt: process::<$BIG_ENDIAN, false>, decrypt: process::<$BIG_ENDIAN, true>),
        }
    };
}

pub(super) static BIG_ENDIAN_ROWS: &[BlockRow] =
    &[four_blocks!(big_endian: true), portable::BIG_ENDIAN_ROW, portable::BIG_ENDIAN_SCAN_ROW];
pub(super) static LITTLE_ENDIAN_ROWS: &[BlockRow] =
    &[four_blocks!(big_endian: false), portable::LITTLE_ENDIAN_ROW, portable::LITTLE_ENDIAN_SCAN_ROW];
