//! Whirlpool's kernels on x86-64, and the constants of those with vectors.

#![allow(unsafe_code)]

use super::bitsliced;
use super::portable::{self, E, E_INVERSE, MODULUS, R, SBOX, TABLES};
use crate::engine::hash::{HashFunctions, HashRow, with_pbkdf2};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;
use crate::util::gf256::{Affine, multiply};
use crate::util::table;
use core::mem::offset_of;

#[repr(C, align(64))]
struct VectorTables {
    quadrupled_sbox: [u8; 256],
    /// For each round of the AVX2 kernel: the constant, in its order of columns.
    column_constants: [[u64; 8]; 10],
    /// E, its inverse and R.
    boxes: [[u8; 16]; 3],
    /// The S-box's last step times 1, 2, 4 and 8: for the high nibble, then the low.
    products: [[[u8; 16]; 2]; 4],
    /// For each round of the GFNI kernel: the constant of the first row.
    row_constants: [u8; 80],
    /// The long terms by which that kernel mixes a row.
    terms: [Term; 2],
    halve: u64,
}

/// Their order in the AVX2 kernel.
const COLUMNS: [usize; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

const HALF: u8 = 0x80 | MODULUS >> 1;
const QUARTER: u8 = multiply(HALF, HALF, MODULUS);

/// A factor times a sum of rotations of a row, as operands of GFNI. The row comes times 4, and rotated by six columns.
#[repr(C)]
struct Term {
    factor: u64,
    /// For each column, those that it sums, with the first in the top bit.
    columns: [u8; 8],
}

impl Term {
    /// Bit `n` of `rotations` stands for a rotation by `n` columns.
    const fn new(factor: u8, rotations: u8) -> Self {
        Self {
            factor: Affine::multiply_by(multiply(factor, QUARTER, MODULUS), MODULUS).gfni_matrix(),
            // Rotation n takes byte `column - n - 2` of the row as it comes, which is bit `n + 1 - column` here.
            columns: table!(|column| rotations.rotate_right(column as u32 + 7); 0, 8),
        }
    }
}

static VECTOR_TABLES: VectorTables = VectorTables {
    quadrupled_sbox: table!(|x| multiply(SBOX[x], 4, MODULUS); 0, 256),
    column_constants: table!(|round| table!(|at| SBOX[8 * round + COLUMNS[at]] as u64; 0, 8); [0; 8], 10),
    boxes: [E, E_INVERSE, R],
    products: table!(|power| [
        table!(|x| multiply(E[x] << 4, 1 << power, MODULUS); 0, 16),
        table!(|x| multiply(E_INVERSE[x], 1 << power, MODULUS); 0, 16),
    ]; [[0; 16]; 2], 4),
    row_constants: table!(|x| SBOX[x]; 0, 80),
    terms: [Term::new(1, 0b1010_1011), Term::new(8, 0b1001_0000)],
    halve: Affine::multiply_by(HALF, MODULUS).gfni_matrix(),
};

assembly! {
    files: ["whirlpool/table.S", "whirlpool/pshufb.S", "whirlpool/gfni.S"],
    operands: {
        tables = sym TABLES,
        vector_tables = sym VECTOR_TABLES,
        constants = const offset_of!(VectorTables, column_constants),
        boxes = const offset_of!(VectorTables, boxes),
        products = const offset_of!(VectorTables, products),
        row_constants = const offset_of!(VectorTables, row_constants),
        terms = const offset_of!(VectorTables, terms),
        halve = const offset_of!(VectorTables, halve),
    },
}

pub(super) static ROWS: &[HashRow] = &[
    row! {
        name: "avx512-gfni-1", width: 1, features: [VBMI, GFNI], timing: Constant, zmm: true,
        functions: HashFunctions::new(assembly_fn!(whirlpool_avx512_gfni_1)),
    },
    row! {
        name: "avx2-pshufb-1", width: 1, features: [AVX2], timing: Constant,
        functions: with_pbkdf2!(whirlpool_avx2_pshufb_1),
    },
    row! {
        name: "x64-table-1", width: 1, features: [], timing: Variable, last_resort: true,
        functions: HashFunctions::new(assembly_fn!(whirlpool_x64_table_1)),
    },
    portable::ROW,
    bitsliced::ROW,
];
