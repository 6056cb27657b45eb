//! Blowfish's kernels on AArch64. One block waits for each lookup, so four take turns in the general registers.

use super::portable::{self, State};
use crate::engine::block::BlockRow;
use crate::engine::block::functions::rust_batch_by_batch;
use crate::kernel::row;
use crate::util::word_tables::Indexed;
use crate::util::{table, words};

#[inline(always)]
fn process<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, blocks: [[u8; 8]; 4]) -> [[u8; 8]; 4] {
    let subkey = |index: usize| state.subkeys[if DECRYPT { 17 - index } else { index }];
    let read = if BIG_ENDIAN { words::from_be } else { words::from_le };
    let write = if BIG_ENDIAN { words::to_be } else { words::to_le };
    let mut halves = table!(|at| read(&blocks[at]); [0; 2], 4);
    for [left, _] in &mut halves {
        *left ^= subkey(0);
    }
    for pair in 0..8 {
        for [left, right] in &mut halves {
            *right = (*right ^ subkey(2 * pair + 1)) ^ state.f(*left, Indexed);
        }
        for [left, right] in &mut halves {
            *left = (*left ^ subkey(2 * pair + 2)) ^ state.f(*right, Indexed);
        }
    }
    table!(|at| write([halves[at][1] ^ subkey(17), halves[at][0]]); [0; 8], 4)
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
