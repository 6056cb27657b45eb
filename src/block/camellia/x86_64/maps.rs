//! The constants of `asm/camellia/single.inc`, whose header says what its maps and terms are.

use super::filters::{FILTER, UNFILTER};
use crate::block::camellia::sbox::{POST_FILTERS, PRE_FILTERS, SBOX_OF_BYTE, feeds};
use crate::util::gf256::{AES_AFFINE, Affine};
use crate::util::table;

type Table = [u8; 16];

/// A linear map for most bytes, and then what those that meet s4 add to it.
#[repr(C)]
pub(super) struct Conversion {
    tables: [[Table; 2]; 2],
    matrices: [[u64; 8]; 2],
}

impl Conversion {
    const fn new(most: Affine, s4: Affine) -> Self {
        let difference = Affine::new(table!(|bit| most.columns[bit] ^ s4.columns[bit]; 0, 8), 0);
        Self {
            tables: [most.nibble_tables(), difference.nibble_tables()],
            matrices: [[most.gfni_matrix(); 8], [difference.gfni_matrix(); 8]],
        }
    }
}

/// The S-boxes differ only by rotations, so one rotation names the map from one byte's S-box to another's.
const fn rotation_between(from: usize, to: usize) -> u32 {
    ([0, 1, 7, 0][SBOX_OF_BYTE[from]] + (SBOX_OF_BYTE[to] == 3) as u32) % 8
}

const fn after_aes(rotation: u32) -> Affine {
    POST_FILTERS[0].then(Affine::rotate_left(rotation)).then(FILTER)
}

const fn after_inversion(rotation: u32) -> Affine {
    AES_AFFINE.then(after_aes(rotation))
}

/// The rotations in the two halves of the vector that each shuffle reads.
const AES_SOURCES: [[u32; 2]; 5] = [[0, 0], [0, 0], [1, 1], [7, 7], [2, 2]];
const GFNI_SOURCES: [[u32; 2]; 3] = [[0, 2], [0, 1], [7, 1]];

/// Gives each term the first free place in a shuffle that has its map. The rarest maps choose first.
const fn terms<const N: usize>(sources: [[u32; 2]; N], shifts_rows: bool) -> [Table; N] {
    const FREE: u8 = 0x80;
    let (mut shuffles, mut step) = ([[FREE; 16]; N], 0);
    while step < 4 * 64 {
        let (rotation, from, to) = ([2, 7, 0, 1][step / 64], step / 8 % 8, step % 8);
        let mut place = 0;
        while feeds(from, to) && rotation_between(from, to) == rotation {
            let ([low, high], lane) = (sources[place / 2], &mut shuffles[place / 2][place % 2 * 8 + 7 - to]);
            if *lane == FREE && (low == rotation || high == rotation) {
                let source = 7 - from + if low == rotation { 0 } else { 8 };
                *lane = if shifts_rows { 13 * source % 16 } else { source } as u8;
                break;
            }
            place += 1;
        }
        step += 1;
    }
    shuffles
}

/// What the constants of a byte's terms add up to.
const fn sum_of_constants(to: usize) -> u8 {
    const CONSTANTS: [u8; 8] = table!(|rotation| after_inversion(rotation as u32).constant; 0, 8);
    let (mut sum, mut from) = (0, 0);
    while from < 8 {
        sum ^= CONSTANTS[rotation_between(from, to) as usize] * feeds(from, to) as u8;
        from += 1;
    }
    sum
}

/// What GFNI reads is repeated for four lanes.
#[repr(C, align(64))]
pub(super) struct Maps {
    pub filtering: Conversion,
    pub unfiltering: Conversion,
    pub after_inversion: [[u64; 8]; 3],
    pub gfni_terms: [[Table; 4]; 3],
    pub gfni_constant: [[u8; 8]; 8],
    pub after_aes: [[Table; 2]; 4],
    pub aes_terms: [Table; 5],
}

pub(super) static MAPS: Maps = {
    let gfni_terms = terms(GFNI_SOURCES, false);
    Maps {
        filtering: Conversion::new(FILTER, PRE_FILTERS[3].linear()),
        unfiltering: Conversion::new(UNFILTER, UNFILTER.then(Affine::rotate_left(7))),
        after_inversion: table!(|at| table!(|half| after_inversion(GFNI_SOURCES[at][half % 2]).gfni_matrix(); 0, 8); [0; 8], 3),
        gfni_terms: table!(|at| [gfni_terms[at]; 4]; [[0; 16]; 4], 3),
        gfni_constant: [table!(|lane| sum_of_constants(7 - lane); 0, 8); 8],
        after_aes: table!(|at| after_aes(AES_SOURCES[at + 1][0]).nibble_tables(); [[0; 16]; 2], 4),
        aes_terms: terms(AES_SOURCES, true),
    }
};
