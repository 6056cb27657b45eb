//! The constants with which the vector kernels turn an AES or GFNI instruction into Camellia's S-boxes.

use crate::block::camellia::sbox::{DIFFUSION, POST_FILTERS, PRE_FILTERS, SBOX_OF_BYTE};
use crate::util::gf256::{AES_AFFINE, Affine};
use crate::util::table;

/// The filters before s1 and s4, then after s1, s2 and s3.
const fn filters(before: Affine, after: Affine) -> [Affine; 5] {
    let (pre, post) = (PRE_FILTERS, POST_FILTERS);
    [pre[0].then(before), pre[3].then(before), after.then(post[0]), after.then(post[1]), after.then(post[2])]
}

const IDENTITY: Affine = Affine::rotate_left(0);
const AROUND_AESENCLAST: [Affine; 5] = filters(IDENTITY, IDENTITY);
const AROUND_AESDECLAST: [Affine; 5] = filters(AES_AFFINE, AES_AFFINE);
pub(super) const AROUND_INVERSION: [Affine; 5] = filters(IDENTITY, AES_AFFINE);

#[repr(C, align(64))]
pub(super) struct Filters {
    pub aesenclast: [[[u8; 16]; 2]; 5],
    pub aesdeclast: [[[u8; 16]; 2]; 5],
    /// For the single-block kernel: shuffles of the three post-filters' results, whose halves XOR to the P-function.
    pub diffusion: [[u8; 16]; 4],
    pub gfni: [u64; 5],
}

pub(super) static FILTERS: Filters = Filters {
    aesenclast: table!(|i| AROUND_AESENCLAST[i].nibble_tables(); [[0; 16]; 2], 5),
    aesdeclast: table!(|i| AROUND_AESDECLAST[i].nibble_tables(); [[0; 16]; 2], 5),
    diffusion: [diffuse([0, 3]), diffuse([6, 7]), diffuse([1, 4]), diffuse([2, 5])],
    gfni: table!(|i| AROUND_INVERSION[i].gfni_matrix(); 0, 5),
};

/// Sends one input byte's result to its outputs in each half of a vector.
const fn diffuse(bytes: [usize; 2]) -> [u8; 16] {
    table!(|lane| {
        let byte = bytes[lane / 8];
        // The kernel puts the input for s4 in the upper half, and then ShiftRows moves it.
        let before = 7 - byte + if SBOX_OF_BYTE[byte] == 3 { 8 } else { 0 };
        if DIFFUSION[byte] >> (lane % 8 * 8) & 1 == 1 { (13 * before % 16) as u8 } else { 0x80 }
    }; 0, 16)
}
