//! The filters of the byte-sliced kernels, as the assembly reads them.

use crate::block::camellia::filters::{AROUND_AES_SBOX, AROUND_INVERSE_AES_SBOX, IDENTITY, NibbleTables, filters};
use crate::util::gf256::{AES_AFFINE, Affine};
use crate::util::table;

pub(super) const AROUND_INVERSION: [Affine; 5] = filters(IDENTITY, AES_AFFINE);

#[repr(C, align(64))]
pub(super) struct Filters {
    pub aesenclast: NibbleTables,
    pub aesdeclast: NibbleTables,
    pub gfni: [u64; 5],
}

pub(super) static FILTERS: Filters = Filters {
    aesenclast: AROUND_AES_SBOX,
    aesdeclast: AROUND_INVERSE_AES_SBOX,
    gfni: table!(|i| AROUND_INVERSION[i].gfni_matrix(); 0, 5),
};
