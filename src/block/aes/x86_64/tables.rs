//! The lookup tables of the `x64-table-…` kernels.

use crate::util::Aligned;
use crate::util::gf256::{AES_MODULUS, AES_SBOX, invert_permutation, multiply};
use crate::util::{linear_table, table};

/// For each row, what a byte adds to its column.
type Round = [[u32; 256]; 4];

const fn round(sbox: &[u8; 256], factors: [u8; 4]) -> Round {
    table!(|row| {
        let columns =
            linear_table!(|y| u32::from_le_bytes(table!(|to| multiply(y, factors[(4 + to - row) % 4], AES_MODULUS); 0, 4)));
        table!(|x| columns[sbox[x] as usize]; 0, 256)
    }; [0; 256], 4)
}

const INVERSE_SBOX: [u8; 256] = invert_permutation(&AES_SBOX);

/// A full round and the last round, for encryption and then for decryption.
pub(super) static TABLES: Aligned<[Round; 4]> = Aligned([
    round(&AES_SBOX, [2, 1, 1, 3]),
    round(&AES_SBOX, [1, 0, 0, 0]),
    round(&INVERSE_SBOX, [14, 9, 13, 11]),
    round(&INVERSE_SBOX, [1, 0, 0, 0]),
]);
