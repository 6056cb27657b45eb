//! Twofish's S-boxes and MDS matrix on sixteen words, with each of their bytes in a vector of its own.
//!
//! With x for {02}, the matrix's factors are 1, 1 + 1/x² and 1 + 1/x + 1/x². The S-boxes give their results over x², so
//! the matrix takes only products with x and 1 + x².

use crate::block::twofish::portable::{MDS_MODULUS, Q};
use crate::util::gf256::multiply;
use crate::util::neon::{Bytes, Words};
use crate::util::{linear_table, table};

pub(super) type Sbox = [u8; 256];

/// q0 and q1 over x², for the last stage of an S-box.
pub(super) static LAST_Q: [Sbox; 2] = {
    const OVER_X: u8 = 0x80 | MDS_MODULUS >> 1;
    let scaled = linear_table!(|y| multiply(y, multiply(OVER_X, OVER_X, MDS_MODULUS), MDS_MODULUS));
    table!(|q| table!(|x| scaled[Q[q][x] as usize]; 0, 256); [0; 256], 2)
};

/// The matrix times x² times each word.
#[cfg_attr(optimised, inline(always))]
pub(super) fn mds([y0, y1, y2, y3]: [Bytes; 4]) -> Words<4> {
    // What the two top bits of a byte become when it is multiplied by x².
    const OVERFLOW: Bytes = Bytes::new(table!(|top| multiply((top as u8 & 3) << 6, 4, MDS_MODULUS); 0, 16));
    // The last S-box ends last, so only one step may wait for it.
    let sum = (y1 ^ y2 ^ y0).opaque() ^ y3;
    let common = sum.carry_less_mul(Bytes::splat(5).opaque()) ^ OVERFLOW.shuffle(sum.shift_right::<6>());
    let modulus = Bytes::splat(MDS_MODULUS).opaque();
    let row =
        |once: Bytes, times_x: Bytes| once ^ times_x.wrapping_add(times_x) ^ times_x.top_bits() & modulus ^ common;
    Words::from_planes([row(y0, y1), row(y3, y1 ^ y2), row(y2, y0 ^ y3), row(y1, y0 ^ y2)])
}
