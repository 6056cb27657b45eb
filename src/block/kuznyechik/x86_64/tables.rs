//! The constants of `asm/kuznyechik`.

use crate::block::kuznyechik::linear::{COEFFICIENTS, INVERSE_MATRIX, MATRIX, MODULUS};
use crate::util::gf256::{Affine, NibbleTables, multiply};
use crate::util::gost_sbox::nibbles::NibbleSbox;
use crate::util::gost_sbox::{ALPHA, INVERSE_PI, OMEGA, PI};
use crate::util::table;

/// A linear map on bytes, for `pshufb` and for GFNI.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Map {
    tables: NibbleTables,
    pub matrix: [u64; 2],
}

impl Map {
    const ZERO: Self = Self { tables: [[0; 16]; 2], matrix: [0; 2] };

    const fn new(map: Affine) -> Self {
        Self { tables: map.nibble_tables(), matrix: [map.gfni_matrix(); 2] }
    }

    /// Multiplies by `factor` in the basis that `into` and `out_of` enter and leave.
    const fn product(factor: u8, [into, out_of]: [Affine; 2]) -> Self {
        Self::new(Affine::new(table!(|bit| into.apply(multiply(out_of.columns[bit], factor, MODULUS)); 0, 8), 0))
    }
}

const INTO_FIELD: Affine = Affine::into_aes_field(MODULUS, 0x30);

/// A way to hold bytes, with the S-box of one direction for it.
#[repr(C, align(64))]
pub(super) struct Basis {
    pub whole_sbox: [u8; 256],
    pub nibble_sbox: NibbleSbox,
    pub into: Map,
    pub out_of: Map,
}

impl Basis {
    const fn new(into: Affine, decrypts: bool) -> Self {
        let out_of = into.inverse();
        let (before, sbox, after) = (out_of.table(), if decrypts { INVERSE_PI } else { PI }, into.table());
        Self {
            whole_sbox: table!(|x| after[sbox[before[x] as usize] as usize]; 0, 256),
            nibble_sbox: if decrypts { NibbleSbox::inverse(into) } else { NibbleSbox::forward(into) },
            into: Map::new(into),
            out_of: Map::new(out_of),
        }
    }
}

/// L's matrix, as a matrix of bits for each bit of its entries. Each array of tables has one for each of those.
#[repr(C)]
pub(super) struct BitMatrices {
    /// For each four columns, a nibble for each row.
    nibbles: [[[u8; 16]; 8]; 4],
    /// The product by the bit's power of x, as a table for the low nibble and one for the high.
    weights: [[[u8; 16]; 8]; 2],
}

impl BitMatrices {
    const fn new(matrix: &[[u8; 16]; 16], basis: [Affine; 2]) -> Self {
        const fn nibble(row: &[u8; 16], first: usize, bit: usize) -> u8 {
            let (a, b, c, d) = (row[first] >> bit, row[first + 1] >> bit, row[first + 2] >> bit, row[first + 3] >> bit);
            a & 1 | (b & 1) << 1 | (c & 1) << 2 | (d & 1) << 3
        }
        let weights = table!(|bit| Map::product(1 << bit, basis); Map::ZERO, 8);
        Self {
            nibbles: table!(|group| {
                table!(|bit| table!(|to| nibble(&matrix[to], 4 * group, bit); 0, 16); [0; 16], 8)
            }; [[0; 16]; 8], 4),
            weights: table!(|half| table!(|bit| weights[bit].tables[half]; [0; 16], 8); [[0; 16]; 8], 2),
        }
    }
}

#[repr(C)]
pub(super) struct Direction {
    /// The basis in which a byte's nibbles are those that `NibbleSbox` reads. The next two fields are in it.
    pub nibble_basis: Basis,
    pub bit_matrices: BitMatrices,
    /// Those of L's taps 1 to 8.
    pub coefficients: [Map; 8],
    /// AES's field. The next field is in it.
    pub field_basis: Basis,
    /// The diagonals of L's matrix, each four rotated back by as many bytes as their sum is then rotated.
    pub diagonals: [[u8; 16]; 16],
    pub field_to_nibbles: Map,
}

impl Direction {
    const fn new(basis: [Affine; 2], decrypts: bool) -> Self {
        let matrix = if decrypts { INVERSE_MATRIX } else { MATRIX };
        let into_field = const { INTO_FIELD.table() };
        Self {
            nibble_basis: Basis::new(basis[0], decrypts),
            bit_matrices: BitMatrices::new(&matrix, basis),
            coefficients: table!(|tap| Map::product(COEFFICIENTS[tap + 1], basis); Map::ZERO, 8),
            field_basis: Basis::new(INTO_FIELD, decrypts),
            diagonals: table!(|diagonal| table!(|at| {
                into_field[matrix[(at + 16 - diagonal / 4 * 4) % 16][(at + diagonal % 4) % 16] as usize]
            }; 0, 16); [0; 16], 16),
            field_to_nibbles: Map::new(INTO_FIELD.inverse().then(basis[0])),
        }
    }
}

#[repr(C)]
pub(super) struct Tables {
    directions: [Direction; 2],
    /// For CTR: the last two entries in each row of L's matrix, in encryption's `nibble_basis`.
    pub last_columns: [Map; 32],
}

pub(super) static TABLES: Tables = {
    let (forward, inverse) = ([ALPHA, ALPHA.inverse()], [OMEGA.inverse(), OMEGA]);
    Tables {
        directions: [Direction::new(forward, false), Direction::new(inverse, true)],
        last_columns: table!(|at| Map::product(MATRIX[at / 2][14 + at % 2], forward); Map::ZERO, 32),
    }
};
