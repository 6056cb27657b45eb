//! q0 and q1 as `pshufb` tables.
//!
//! Before each layer of lookups, q mixes its nibbles (high, low) into `high ^ low` and `mix(high) ^ (low >>> 1)`.
//! Holding the second rotated left makes it `spread(high) ^ low`, and the next table undoes the rotation. A layer
//! with its mixing is then three lookups and two XORs: `high`, `spread(high)` and `low`.

use crate::block::twofish::portable::{
    MDS_COLUMNS, MDS_FACTORS, MDS_MODULUS, NIBBLE_TABLES, Q_ORDER, Stages, rotate_nibble_right,
};
use crate::util::gf256::multiply;
use crate::util::{Aligned, table};
use core::array::from_fn;

pub(super) type Table = [u8; 16];
pub(super) type Layer = [Table; 3];

/// A layer of all four S-boxes. Each table is followed by that of the next S-box, so that one load can take two.
pub(super) type SideBySide = [[Table; 4]; 3];

#[inline(always)]
pub(super) const fn spread(high: u8) -> u8 {
    rotate_nibble_right(high ^ (high << 3 & 15), 3)
}

const fn unrotated(table: Table) -> Table {
    table!(|x| table[rotate_nibble_right(x as u8, 1) as usize]; 0, 16)
}

const fn layer(high: Table, low: Table) -> Layer {
    [high, table!(|x| spread(high[x]); 0, 16), low]
}

/// The tables that no key changes, for q0 and for q1.
#[repr(C, align(64))]
pub(super) struct Fixed {
    pub first_layers: [Layer; 2],
    pub second_layers: [Layer; 2],
    /// The second layer as the last: the low and the high nibble's products with {5b}, {ef} and {01}, and then
    /// the last of those with its top bit flipped.
    pub products: [[Table; 7]; 2],
    pub mixing: Table,
    /// For the single-block kernels, from here on: the first layer of each stage.
    pub first_layers_by_sbox: Aligned<[SideBySide; 5]>,
    /// The first six of `products`, for S-boxes 0 and 2, and for 1 and 3.
    pub products_by_sbox: [[Table; 2]; 6],
    /// For those two pairs, and for each of the three factors: the rows in which it stands, for both words.
    pub factors: [[Table; 2]; 3],
}

const FIRST_LAYERS: [Layer; 2] =
    table!(|q| layer(NIBBLE_TABLES[q][0], unrotated(NIBBLE_TABLES[q][1])); [[0; 16]; 3], 2);

/// The order of the MDS factors among the products.
const FACTOR_ORDER: [usize; 4] = [1, 2, 0, 0];

const PRODUCTS: [[Table; 7]; 2] = table!(|q| table!(|at| table!(|x| {
    let nibble = if matches!(at, 0 | 2 | 4) { NIBBLE_TABLES[q][2][x] } else { unrotated(NIBBLE_TABLES[q][3])[x] << 4 };
    multiply(nibble, MDS_FACTORS[FACTOR_ORDER[at / 2]], MDS_MODULUS) ^ if at == 6 { 0x80 } else { 0 }
}; 0, 16); [0; 16], 7); [[0; 16]; 7], 2);

pub(super) static FIXED: Fixed = Fixed {
    first_layers: FIRST_LAYERS,
    second_layers: table!(|q| layer(unrotated(NIBBLE_TABLES[q][3]), NIBBLE_TABLES[q][2]); [[0; 16]; 3], 2),
    products: PRODUCTS,
    mixing: table!(|x| spread(x as u8); 0, 16),
    first_layers_by_sbox: Aligned(table!(|stage| table!(|at| {
        table!(|sbox| FIRST_LAYERS[Q_ORDER[sbox][stage]][at]; [0; 16], 4)
    }; [[0; 16]; 4], 3); [[[0; 16]; 4]; 3], 5)),
    products_by_sbox: table!(|at| [PRODUCTS[Q_ORDER[0][4]][at], PRODUCTS[Q_ORDER[1][4]][at]]; [[0; 16]; 2], 6),
    factors: table!(|at| table!(|pair| table!(|byte| {
        if MDS_COLUMNS[pair + byte / 8 * 2][byte % 4] == FACTOR_ORDER[at] { 0xff } else { 0 }
    }; 0, 16); [0; 16], 2); [[0; 16]; 2], 3),
};

/// `Q_ORDER` for the assembly: a byte for each S-box, a bit for each stage.
pub(super) const PACKED_ORDER: u32 = u32::from_le_bytes(table!(|sbox| {
    let q = Q_ORDER[sbox];
    (q[0] | q[1] << 1 | q[2] << 2 | q[3] << 3 | q[4] << 4) as u8
}; 0, 4));

/// The second layer of a stage, with the key byte that follows it.
#[inline(always)]
pub(super) fn keyed_layer(sbox: usize, stage: usize, stages: &Stages) -> Layer {
    let (fixed, key) = (&FIXED.second_layers[Q_ORDER[sbox][stage]], stages[stage][sbox]);
    let add = |table: usize, nibble: u8| from_fn(|x| fixed[table][x] ^ nibble);
    // The compiler would otherwise shift in a vector by a multiplication, whose time can depend on MXCSR.
    let high = core::hint::black_box(key >> 4);
    [add(0, high), add(1, spread(high)), add(2, key & 15)]
}
