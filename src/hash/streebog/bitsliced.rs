//! The rounds in constant time, in general registers.
//!
//! The 64 bytes are sliced into planes. In each, byte `c` is byte `c` of the rows, and bit `r` of that is row `r`.

use super::constants::{MODULUS, ROUND_CONSTANTS, TOP_BITS};
use super::portable::{Rows, compress, encrypt};
use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::bitslice::{LOW_BITS, Planes, spread_bit, transpose, transpose_bits, xor};
use crate::util::gost_sbox::pi;
use crate::util::table;
use core::array::from_fn;

static CONSTANTS: [Planes; 12] = table!(|round| table!(|bit| {
    let (mut plane, mut row) = (0, 0);
    while row < 8 {
        plane |= (ROUND_CONSTANTS[round][row] >> bit & LOW_BITS) << row;
        row += 1;
    }
    plane
}; 0, 8); [0; 8], 12);

/// For each distance and plane: the bytes to which the top bit of the byte that far above adds.
static DIAGONALS: [Planes; 8] = table!(|distance| {
    let factors = u64::from_le_bytes(table!(|byte| TOP_BITS[(byte + distance) % 8].to_le_bytes()[byte]; 0, 8));
    table!(|bit| (factors >> bit & LOW_BITS) * 0xff; 0, 8)
}; [0; 8], 8);

/// The linear map takes a bit of its input at a time, by Horner's rule.
#[inline(never)]
fn lps(x: &Planes) -> Planes {
    pi(*x).map(transpose_bits).iter().fold([0; 8], |sum, plane| {
        let times_x = from_fn(|bit| sum[0] & spread_bit(MODULUS.into(), bit) ^ if bit < 7 { sum[bit + 1] } else { 0 });
        (0..).zip(&DIAGONALS).fold(times_x, |sum, (distance, masks)| {
            xor(sum, from_fn(|bit| masks[bit] & plane.rotate_right(8 * distance)))
        })
    })
}

fn encrypt_sliced(mut key: Rows, mut block: Rows) -> Rows {
    transpose(&mut key);
    transpose(&mut block);
    block = encrypt(key, block, &CONSTANTS, lps);
    transpose(&mut block);
    block
}

pub(super) const ROW: HashRow = row! {
    name: "scalar-bitsliced-1", width: 1, features: [], timing: Constant,
    functions: rust_compress!(|state, block| compress(state, block, encrypt_sliced), frames: 2048),
};
