//! The constants with which the byte-sliced kernels turn an AES or GFNI instruction into Camellia's S-boxes.

use crate::block::camellia::sbox::{POST_FILTERS, PRE_FILTERS};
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
    pub gfni: [u64; 5],
}

pub(super) static FILTERS: Filters = Filters {
    aesenclast: table!(|i| AROUND_AESENCLAST[i].nibble_tables(); [[0; 16]; 2], 5),
    aesdeclast: table!(|i| AROUND_AESDECLAST[i].nibble_tables(); [[0; 16]; 2], 5),
    gfni: table!(|i| AROUND_INVERSION[i].gfni_matrix(); 0, 5),
};
