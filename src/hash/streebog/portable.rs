//! The compression function, and its rounds by tables.

use super::constants::{ROUND_CONSTANTS, share};
use super::{BLOCKS, COUNTED, State};
use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::bitslice::xor;
use crate::util::gost_sbox::PI;
use crate::util::{Aligned, linear_table, table, unrolled};
use core::array::from_fn;

pub(super) type Rows = [u64; 8];

/// `encrypt` takes a key, before its first LPS, and a block.
#[inline(always)]
pub(super) fn compress(state: &mut State, block: &[u8; 64], encrypt: impl FnOnce(Rows, Rows) -> Rows) {
    let (mut key, block): (Rows, Rows) =
        (from_fn(|row| state[row]), from_fn(|row| u64::from_le_bytes(block.as_chunks().0[row])));
    key[0] ^= if state[BLOCKS] < state[COUNTED] { state[BLOCKS] << 9 } else { 0 };
    state.iter_mut().zip(xor(encrypt(key, block), block)).for_each(|(word, change)| *word ^= change);
    state[BLOCKS] += 1;
}

/// The block cipher, in whatever form `lps` takes its rows.
#[inline(always)]
pub(super) fn encrypt(key: Rows, mut block: Rows, constants: &[Rows; 12], lps: impl Fn(&Rows) -> Rows) -> Rows {
    let mut key = lps(&key);
    for constant in constants {
        (block, key) = (lps(&xor(block, key)), lps(&xor(key, *constant)));
    }
    xor(block, key)
}

/// For each row, what its byte adds to a row of the result.
static SHARES: Aligned<[[u64; 256]; 8]> = Aligned(table!(|row| {
    let linear = linear_table!(|value| share(row, value));
    table!(|x| linear[PI[x] as usize]; 0, 256)
}; [0; 256], 8));

#[inline(always)]
fn lps(rows: &Rows) -> Rows {
    let mut sums = [0; 8];
    unrolled!(row in 0 1 2 3 4 5 6 7 => {
        for (byte, sum) in sums.iter_mut().enumerate() {
            *sum ^= SHARES.0[row][usize::from((rows[row] >> (8 * byte)) as u8)];
        }
    });
    sums
}

fn encrypt_by_tables(key: Rows, block: Rows) -> Rows {
    encrypt(key, block, &ROUND_CONSTANTS, lps)
}

pub(super) const ROW: HashRow = row! {
    name: "portable", width: 1, features: [], timing: Variable,
    functions: rust_compress!(|state, block| compress(state, block, encrypt_by_tables)),
};
