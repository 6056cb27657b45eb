//! The compression function, by tables. A row of the state is a little-endian word.

use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::Aligned;
use crate::util::gf256::multiply;
use crate::util::{linear_table, table, unrolled};
use core::array::from_fn;

/// The 4-bit boxes from which the S-box is built.
pub(super) const E: [u8; 16] = [1, 11, 9, 12, 13, 6, 15, 3, 14, 8, 7, 4, 10, 2, 5, 0];
pub(super) const E_INVERSE: [u8; 16] = [15, 0, 13, 7, 11, 14, 5, 10, 9, 2, 12, 1, 3, 4, 8, 6];
pub(super) const R: [u8; 16] = [7, 12, 11, 13, 14, 4, 9, 15, 6, 3, 8, 10, 2, 5, 1, 0];

pub(super) const SBOX: [u8; 256] = table!(|x| {
    let (high, low) = (E[x >> 4], E_INVERSE[x & 15]);
    let middle = R[(high ^ low) as usize];
    E[(high ^ middle) as usize] << 4 | E_INVERSE[(low ^ middle) as usize]
}; 0, 256);

pub(super) const MODULUS: u8 = 0x1d;

/// The first row of the circulant matrix.
const FACTORS: [u8; 8] = [1, 1, 4, 1, 8, 5, 2, 9];

#[repr(C)]
pub(super) struct Tables {
    /// For each column, what its byte adds to the row.
    shares: [[u64; 256]; 8],
    /// What each round adds to the first row of the key.
    pub round_constants: [u64; 10],
}

pub(super) static TABLES: Aligned<Tables> = Aligned({
    let rows = linear_table!(|y| u64::from_le_bytes(table!(|column| multiply(y, FACTORS[column], MODULUS); 0, 8)));
    let first = table!(|x| rows[SBOX[x] as usize]; 0, 256);
    Tables {
        shares: table!(|column| table!(|x| first[x].rotate_left(8 * column as u32); 0, 256); [0; 256], 8),
        round_constants: table!(|round| u64::from_le_bytes(table!(|column| SBOX[8 * round + column]; 0, 8)); 0, 10),
    }
});

#[inline(always)]
fn round(rows: &[u64; 8], mut sums: [u64; 8]) -> [u64; 8] {
    unrolled!(row in 0 1 2 3 4 5 6 7 => {
        for column in 0..8 {
            sums[(row + column) % 8] ^= TABLES.0.shares[column][usize::from((rows[row] >> (8 * column)) as u8)];
        }
    });
    sums
}

fn compress(state: &mut [u64; 8], block: &[u8; 64]) {
    let mut key = *state;
    *state = from_fn(|row| key[row] ^ u64::from_le_bytes(block.as_chunks().0[row]));
    let mut rows = *state;
    for constant in TABLES.0.round_constants {
        key = round(&key, [constant, 0, 0, 0, 0, 0, 0, 0]);
        rows = round(&rows, key);
    }
    *state = from_fn(|row| state[row] ^ rows[row]);
}

pub(super) const ROW: HashRow = row! {
    name: "portable", width: 1, features: [], timing: Variable, last_resort: true,
    functions: rust_compress!(compress),
};
