//! Streebog's kernels on x86-64, and their tables.

#![allow(unsafe_code)]

use super::constants::{ROUND_CONSTANTS, share};
use super::{BLOCKS, COUNTED, bitsliced, portable};
use crate::engine::hash::{HashFunctions, HashRow};
use crate::kernel::abi::{assembly, assembly_fn};
use crate::kernel::row;
use crate::util::gf256::{Affine, NibbleTables};
use crate::util::gost_sbox::nibbles::{NibbleSbox, SIGMA_OF_ZERO};
use crate::util::gost_sbox::{ALPHA, NU_1, OMEGA, PI};
use crate::util::{linear_table, table};
use core::mem::offset_of;

/// A round's constant, in the order of a kernel's bytes. The last round has none, and adds zeros.
type Constants = [[u8; 64]; 13];

macro_rules! constants {
    (|$at:ident| row: $row:expr, byte: $byte:expr, basis: $basis:expr) => {
        table!(|round| table!(|$at| {
            if round < 12 { $basis[ROUND_CONSTANTS[round][$row].to_le_bytes()[$byte] as usize] } else { 0 }
        }; 0, 64); [0; 64], 13)
    };
}

/// The S-box's last lookups are folded into the linear map, so it gives two indices. All else is in the basis α.
#[repr(C, align(64))]
struct PshufbTables {
    /// For each byte of a row and each index, what it adds to bytes 0, 4, 1, 5, 2, 6, 3 and 7 of the result.
    terms: [[[[u8; 16]; 8]; 2]; 8],
    constants: Constants,
    sbox: NibbleSbox,
    into_basis: NibbleTables,
    out_of_basis: NibbleTables,
}

static PSHUFB_TABLES: PshufbTables = {
    let (alpha, omega) = (linear_table!(|x| ALPHA.apply(x)), linear_table!(|x| OMEGA.apply(x)));
    // With this taken out of the S-box's terms, the first and the one for zero add up to a nibble.
    let (mut sbox, offset) = (NibbleSbox::forward(OMEGA.inverse()), SIGMA_OF_ZERO | NU_1[0]);
    sbox.zero_term = table!(|low| sbox.zero_term[low] ^ offset; 0, 16);
    PshufbTables {
        terms: table!(|from| table!(|index| {
            let outputs = table!(|x| if index == 0 { x as u8 } else { sbox.second_term[x] } ^ offset; 0, 16);
            let shares = table!(|x| share(from, omega[outputs[x] as usize]).to_le_bytes(); [0; 8], 16);
            table!(|to| table!(|x| alpha[shares[x][to / 2 + to % 2 * 4] as usize]; 0, 16); [0; 16], 8)
        }; [[0; 16]; 8], 2); [[[0; 16]; 8]; 2], 8),
        constants: constants!(|at| row: at / 32 * 4 + at / 4 % 4, byte: at / 16 % 2 * 4 + at % 4, basis: alpha),
        sbox,
        into_basis: ALPHA.nibble_tables(),
        out_of_basis: ALPHA.inverse().nibble_tables(),
    }
};

#[repr(C, align(64))]
struct GfniTables {
    sbox: [u8; 256],
    /// Word `k` of vector `d` takes byte `k ^ (d & 6)` of a row to byte `k ^ (d & 1)` of the result.
    matrices: [[u64; 8]; 8],
    constants: Constants,
}

static GFNI_TABLES: GfniTables = {
    let shares = table!(|from| table!(|bit| share(from, 1 << bit).to_le_bytes(); [0; 8], 8); [[0; 8]; 8], 8);
    let identity = linear_table!(|x| x);
    GfniTables {
        sbox: PI,
        matrices: table!(|d| table!(|k| {
            Affine::new(table!(|bit| shares[k ^ d & 6][bit][k ^ d & 1]; 0, 8), 0).gfni_matrix()
        }; 0, 8); [0; 8], 8),
        constants: constants!(|at| row: at % 8, byte: at / 8, basis: identity),
    }
};

assembly! {
    files: ["streebog/pshufb.S", "streebog/gfni.S"],
    operands: {
        blocks = const BLOCKS,
        counted = const COUNTED,
        pshufb_tables = sym PSHUFB_TABLES,
        pshufb_constants = const offset_of!(PshufbTables, constants),
        high_log = const offset_of!(PshufbTables, sbox.high_log),
        first_log = const offset_of!(PshufbTables, sbox.first_log),
        second_log = const offset_of!(PshufbTables, sbox.second_log),
        first_term = const offset_of!(PshufbTables, sbox.first_term),
        zero_term = const offset_of!(PshufbTables, sbox.zero_term),
        into_basis = const offset_of!(PshufbTables, into_basis),
        out_of_basis = const offset_of!(PshufbTables, out_of_basis),
        gfni_tables = sym GFNI_TABLES,
        matrices = const offset_of!(GfniTables, matrices),
        gfni_constants = const offset_of!(GfniTables, constants),
    },
}

pub(super) static ROWS: &[HashRow] = &[
    row! {
        name: "avx512-gfni-3", width: 3, features: [VBMI, GFNI], timing: Constant, zmm: true,
        functions: HashFunctions::new(assembly_fn!(streebog_avx512_gfni_3)),
    },
    row! {
        name: "avx512-gfni-1", width: 1, features: [VBMI, GFNI], timing: Constant, zmm: true,
        functions: HashFunctions::new(assembly_fn!(streebog_avx512_gfni_1)),
    },
    row! {
        name: "avx2-pshufb-2", width: 2, features: [AVX2], timing: Constant,
        functions: HashFunctions::new(assembly_fn!(streebog_avx2_pshufb_2)),
    },
    row! {
        name: "avx2-pshufb-1", width: 1, features: [AVX2], timing: Constant,
        functions: HashFunctions::new(assembly_fn!(streebog_avx2_pshufb_1)),
    },
    row! {
        name: "ssse3-pshufb-1", width: 1, features: [SSSE3], timing: Constant,
        functions: HashFunctions::new(assembly_fn!(streebog_ssse3_pshufb_1)),
    },
    portable::ROW,
    bitsliced::ROW,
];
