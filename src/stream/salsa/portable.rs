//! Salsa20 as Bernstein gives it.

use crate::engine::stream::{StreamRow, rust_stream};
use crate::kernel::row;
use crate::stream::matrix::{Family, Matrix};
use crate::util::unrolled;
use crate::util::words::{self, Arithmetic};

/// The family of Salsa20.
#[derive(Clone, Copy)]
pub enum Salsa {}

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and touches only the matrix and its blocks.
unsafe impl Family for Salsa {
    const CONSTANT: [usize; 4] = [0, 5, 10, 15];
    const KEY: [usize; 8] = [1, 2, 3, 4, 11, 12, 13, 14];
    const INPUT: usize = 6;
    const COUNTER: usize = 8;

    #[inline(always)]
    fn double_round<W: Arithmetic>(x: &mut [W; 16]) {
        // Columns, then rows. Each quarter-round starts on the diagonal. Taken one by one, they need few registers.
        unrolled!(half in 0 1 => {
            unrolled!(line in 0 1 2 3 => {
                unrolled!(step in 0 1 2 3 => {
                    let at = |place: usize| {
                        let across = (line + step + place) % 4;
                        if half == 0 { 4 * across + line } else { 4 * line + across }
                    };
                    x[at(1)] = x[at(1)] ^ x[at(0)].wrapping_add(x[at(3)]).rotate_left([7, 9, 13, 18][step]);
                });
            });
        });
    }

    #[inline(always)]
    fn input(nonce: &[u8]) -> [u32; 4] {
        let [first, second] = words::from_le(nonce);
        [first, second, 0, 0]
    }
}

pub(super) const ROW: StreamRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_stream!(next_block: Matrix::<Salsa>::next_block),
};
