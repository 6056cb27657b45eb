//! The four 8-to-32-bit tables of Twofish, Blowfish and CAST, and how one is read.

use super::lanes::Lanes;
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

/// Four tables, and a way to read them at the bytes of a word, or of one from each of several blocks.
pub(crate) trait Sboxes<W = u32>: Copy {
    /// What the lookups at the bytes of one word have in common.
    type Index;

    fn index(self, x: W) -> Self::Index;

    /// The first table takes the most significant byte.
    fn entry(self, index: &Self::Index, sbox: usize) -> W;
}

impl<L: Lookup> Sboxes for (&Tables, L) {
    type Index = u32;

    #[inline(always)]
    fn index(self, x: u32) -> u32 {
        x
    }

    #[inline(always)]
    fn entry(self, x: &u32, sbox: usize) -> u32 {
        self.1.get(&self.0[sbox], (x >> (24 - 8 * sbox)) as u8)
    }
}

/// A way to read one word of one table.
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

#[inline(always)]
fn mask_if_equal(a: u32, b: usize) -> u32 {
    ((a ^ b as u32).wrapping_sub(1).cast_signed() >> 31).cast_unsigned()
}

/// `table[index]`, having read the whole table as 16 rows of 16 words.
///
/// The compiler must not know that each mask is all zeros or all ones, or it may branch on it. The loops have no
/// iterators, since Blowfish's key set-up calls this 33,344 times, in debug builds too.
#[inline(never)]
pub(crate) fn scan_by_masks(table: &[u32; 256], index: u8) -> u32 {
    let (row, column) = black_box((u32::from(index >> 4), u32::from(index & 15)));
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

/// Sixteen words that read each table together, in loops that a compiler can give to any target's vectors.
#[cfg(feature = "blowfish")]
impl Sboxes<Lanes<u32, 16>> for &Tables {
    type Index = [u32; 16];

    #[inline(always)]
    fn index(self, x: Lanes<u32, 16>) -> [u32; 16] {
        x.0
    }

    #[inline(never)]
    fn entry(self, x: &[u32; 16], sbox: usize) -> Lanes<u32, 16> {
        let (mut masks, shift) = ([[[0; 16]; 16]; 2], 24 - 8 * sbox);
        for (masks, shift) in masks.iter_mut().zip([shift + 4, shift]) {
            let nibbles = black_box(table!(|lane| x[lane] >> shift & 15; 0, 16));
            masks
                .iter_mut()
                .enumerate()
                .for_each(|(at, mask)| *mask = table!(|lane| mask_if_equal(nibbles[lane], at); 0, 16));
        }
        let ([row_masks, column_masks], mut words) = (black_box(&masks), [0; 16]);
        for (row, row_mask) in self[sbox].as_chunks::<16>().0.iter().zip(row_masks) {
            let mut in_row = [0; 16];
            for (entry, mask) in row.iter().zip(column_masks) {
                unrolled!(lane in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => { in_row[lane] |= entry & mask[lane] });
            }
            unrolled!(lane in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => { words[lane] |= in_row[lane] & row_mask[lane] });
        }
        Lanes(words)
    }
}
