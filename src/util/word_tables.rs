//! The four 8-to-32-bit tables of Twofish, Blowfish and CAST, and how one is read.

use super::{table, unrolled};
use core::hint::black_box;

pub(crate) type Tables = [[u32; 256]; 4];

/// Each table as four tables of bytes, from the least significant, for lookups within registers.
#[allow(dead_code, reason = "only vector kernels read planes")]
pub(crate) type BytePlanes = [[[u8; 256]; 4]; 4];

#[allow(dead_code, reason = "only vector kernels read planes")]
pub(crate) const fn write_byte_planes(tables: &Tables, planes: &mut BytePlanes) {
    let mut plane = 0;
    while plane < 16 {
        let (table, byte) = (plane / 4, plane % 4);
        planes[table][byte] = table!(|x| (tables[table][x] >> (8 * byte)) as u8; 0, 256);
        plane += 1;
    }
}

/// Turns byte planes into what `asm/include/pshufb_lookups.inc` reads: within each half of a plane, every row of 16
/// bytes becomes its difference from the next.
#[allow(dead_code, reason = "only vector kernels read planes")]
pub(crate) const fn take_row_differences(planes: &mut BytePlanes) {
    let mut number = 0;
    while number < 16 {
        let plane = &mut planes[number / 4][number % 4];
        *plane = table!(|x| if x % 128 < 112 { plane[x] ^ plane[x + 16] } else { plane[x] }; 0, 256);
        number += 1;
    }
}

pub(crate) trait Lookup: Copy {
    fn get(self, table: &[u32; 256], index: u8) -> u32;
}

/// An ordinary load, whose address leaks the index through the cache.
#[derive(Clone, Copy)]
pub(crate) struct Indexed;

impl Lookup for Indexed {
    #[inline(always)]
    fn get(self, table: &[u32; 256], index: u8) -> u32 {
        table[index as usize]
    }
}

/// `table[index]`, having read the whole table as 16 rows of 16 words.
///
/// The compiler must not know that each mask is all zeros or all ones, or it may branch on it. The loops have no
/// iterators, since Blowfish's key set-up calls this 33,344 times, in debug builds too.
#[inline(never)]
pub(crate) fn scan_by_masks(table: &[u32; 256], index: u8) -> u32 {
    let (row, column) = black_box((u32::from(index >> 4), u32::from(index & 15)));
    let mask_if_equal = |a: u32, b: usize| ((a ^ b as u32).wrapping_sub(1).cast_signed() >> 31).cast_unsigned();
    let masks = [table!(|at| mask_if_equal(row, at); 0, 16), table!(|at| mask_if_equal(column, at); 0, 16)];
    let [row_masks, column_masks] = black_box(&masks);
    let (mut chosen_row, mut row) = ([0; 16], 0);
    while row < 16 {
        unrolled!(column in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
            chosen_row[column] |= table[16 * row + column] & row_masks[row];
        });
        row += 1;
    }
    let mut word = 0;
    unrolled!(column in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => { word |= chosen_row[column] & column_masks[column] });
    word
}
