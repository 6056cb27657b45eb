//! The compression function in constant time, in general registers.
//!
//! The 64 bytes are sliced into planes. In each, byte `c` is column `c`, and bit `r` of that is row `r`.

use super::portable::{E, E_INVERSE, MODULUS, R, TABLES};
use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::bitslice::{Planes, spread_bit, through_box, transpose, xor};
use core::array::from_fn;

const FIRST_ROW: u64 = 0x0101_0101_0101_0101;

type Nibble = [u64; 4];

#[inline(always)]
fn substitute([x0, x1, x2, x3, x4, x5, x6, x7]: Planes) -> Planes {
    let add = |a: Nibble, b: Nibble| [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]];
    let (high, low) = (through_box!(E, [x4, x5, x6, x7]), through_box!(E_INVERSE, [x0, x1, x2, x3]));
    let middle = through_box!(R, add(high, low));
    let ([y0, y1, y2, y3], [y4, y5, y6, y7]) =
        (through_box!(E_INVERSE, add(low, middle)), through_box!(E, add(high, middle)));
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

/// Moves each column down by its number, in steps of one, two and four rows.
#[inline(always)]
fn shift_columns(plane: u64) -> u64 {
    let step = |x: u64, rows: u32, columns: u64| {
        let wrapped = (FIRST_ROW * ((1 << rows) - 1)) & columns;
        x & !columns | x << rows & (columns ^ wrapped) | x >> (8 - rows) & wrapped
    };
    step(step(step(plane, 1, 0xff00_ff00_ff00_ff00), 2, 0xffff_0000_ffff_0000), 4, 0xffff_ffff_0000_0000)
}

#[inline(always)]
fn double(x: Planes) -> Planes {
    from_fn(|bit| x[7] & spread_bit(MODULUS.into(), bit) ^ if bit > 0 { x[bit - 1] } else { 0 })
}

/// Multiplies each row by the circulant matrix (1 1 4 1 8 5 2 9), a bit of its factors at a time.
#[inline(always)]
fn mix_rows(x: Planes) -> Planes {
    macro_rules! rotations {
        ($($columns:literal)+) => { from_fn(|bit| 0 $(^ x[bit].rotate_left(8 * $columns))+) };
    }
    let high_bits = xor(double(rotations!(4 7)), rotations!(2 5));
    xor(double(xor(double(high_bits), rotations!(6))), rotations!(0 1 3 5 7))
}

#[inline(never)]
fn round(x: &mut Planes, key: &Planes) {
    *x = xor(mix_rows(substitute(*x).map(shift_columns)), *key);
}

fn compress(state: &mut [u64; 8], block: &[u8; 64]) {
    let mut key = *state;
    *state = from_fn(|row| key[row] ^ u64::from_le_bytes(block.as_chunks().0[row]));
    let mut planes = *state;
    transpose(&mut key);
    transpose(&mut planes);
    for constant in TABLES.0.round_constants {
        round(&mut key, &from_fn(|bit| constant >> bit & FIRST_ROW));
        round(&mut planes, &key);
    }
    transpose(&mut planes);
    *state = xor(*state, planes);
}

pub(super) const ROW: HashRow = row! {
    name: "scalar-bitsliced-1", width: 1, features: [], timing: Constant, last_resort: true,
    functions: rust_compress!(compress, frames: 2048),
};
