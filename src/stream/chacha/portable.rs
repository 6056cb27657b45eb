//! ChaCha as Bernstein and RFC 8439 give it.

use crate::engine::stream::{StreamRow, rust_stream};
use crate::kernel::row;
use crate::stream::matrix::{Family, Matrix};
use crate::util::unrolled;
use crate::util::words::{self, Arithmetic};

/// The family of ChaCha20.
#[derive(Clone, Copy)]
pub enum ChaCha {}

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and touches only the matrix and its blocks.
unsafe impl Family for ChaCha {
    const CONSTANT: [usize; 4] = [0, 1, 2, 3];
    const KEY: [usize; 8] = [4, 5, 6, 7, 8, 9, 10, 11];
    const INPUT: usize = 12;
    const COUNTER: usize = 12;

    #[inline(always)]
    fn double_round<W: Arithmetic>(x: &mut [W; 16]) {
        // Columns, then diagonals.
        unrolled!(slope in 0 1 => {
            unrolled!(line in 0 1 2 3 => {
                let at = |row: usize| 4 * row + (line + slope * row) % 4;
                unrolled!(step in 0 1 2 3 => {
                    let [sum, addend, mixed] = [[at(0), at(1), at(3)], [at(2), at(3), at(1)]][step % 2];
                    x[sum] = x[sum].wrapping_add(x[addend]);
                    x[mixed] = (x[mixed] ^ x[sum]).rotate_left([16, 12, 8, 7][step]);
                });
            });
        });
    }

    #[inline(always)]
    fn input(nonce: &[u8]) -> [u32; 4] {
        let [second, third] = words::from_le(&nonce[nonce.len() - 8..]);
        let [first] = if nonce.len() == 12 { words::from_le(nonce) } else { [0] };
        [0, first, second, third]
    }
}

pub(super) const ROW: StreamRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_stream!(next_block: Matrix::<ChaCha>::next_block),
};
