//! Streebog on NEON. A vector has a row of the key and the same row of the block, with their bytes in turn.

use super::bitsliced;
use super::constants::{ROUND_CONSTANTS, share};
use super::portable::{self, Rows, compress};
use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::gf256::{Affine, NibbleTables};
use crate::util::gost_sbox::PI;
use crate::util::neon::{Bytes, look_up, vectors};
use crate::util::table;

/// For each byte of a row, what it adds to each byte of the linear map's result.
static TERMS: [[NibbleTables; 8]; 8] = table!(|from| {
    let bits = table!(|bit| share(from, 1 << bit).to_le_bytes(); [0; 8], 8);
    table!(|to| Affine::new(table!(|bit| bits[bit][to]; 0, 8), 0).nibble_tables(); [[0; 16]; 2], 8)
}; [[[0; 16]; 2]; 8], 8);

// Shuffles of a row whose key is in its low half and whose block is in its high one. An index of 16 gives zero.
const IN_TURN: Bytes = Bytes::new(table!(|at| (at / 2 + at % 2 * 8) as u8; 0, 16));
const KEY_TO_BLOCK: Bytes = Bytes::new(table!(|at| if at % 2 == 1 { at as u8 / 2 } else { 16 }; 0, 16));

/// Those of the key's bytes, beside zeros.
static CONSTANTS: [[Bytes; 8]; 12] = table!(|round| table!(|row| {
    Bytes::new(table!(|at| if at % 2 == 0 { ROUND_CONSTANTS[round][row].to_le_bytes()[at / 2] } else { 0 }; 0, 16))
}; Bytes::ZERO, 8); [Bytes::ZERO; 8], 12);

/// Each row of the result has its key in the low half.
#[cfg_attr(optimised, inline(always))]
fn lps(rows: [Bytes; 8]) -> [Bytes; 8] {
    let mut sums = [Bytes::ZERO; 8];
    for (four, terms) in rows.as_chunks::<4>().0.iter().zip(TERMS.as_chunks::<4>().0) {
        for (row, terms) in look_up(&PI, *four).into_iter().zip(terms) {
            sums = vectors!(|byte| sums[byte] ^ row.filter(&terms[byte]), at most 8);
        }
    }
    // Each step rotates the seven bits of a byte's place by one, and three of them finish the transposition.
    for _ in 0..3 {
        sums = vectors!(|at| sums[at / 2].interleave(sums[at / 2 + 4])[at % 2], at most 8);
    }
    sums
}

#[cfg_attr(optimised, inline(always))]
fn halves(key: u64, block: u64) -> Bytes {
    Bytes::new((u128::from(block) << 64 | u128::from(key)).to_le_bytes())
}

fn encrypt(key: Rows, block: Rows) -> Rows {
    let key = lps(vectors!(|row| halves(key[row], 0).shuffle(IN_TURN), at most 8));
    let mut both: [_; 8] = vectors!(|row| halves(key[row].halves()[0], block[row]), at most 8);
    for constants in &CONSTANTS {
        let keyed = |row: usize| both[row].shuffle(IN_TURN) ^ both[row].shuffle(KEY_TO_BLOCK) ^ constants[row];
        both = lps(vectors!(|row| keyed(row), at most 8));
    }
    table!(|row| both[row].halves()[0] ^ both[row].halves()[1]; 0, 8)
}

pub(super) static ROWS: &[HashRow] = &[
    row! {
        name: "neon-tbl-1", width: 1, features: [], timing: Constant,
        functions: rust_compress!(|state, block| compress(state, block, encrypt), frames: 2048),
    },
    portable::ROW,
    bitsliced::ROW,
];
