//! Constant-time lookups in the tables of Blowfish and CAST, and batches of blocks as the words that they take.

use super::lookup::{load_in_order, look_up};
use super::{Bytes, Sets, Words, vectors};
use crate::util::lanes::Lanes;
use crate::util::word_tables::{BytePlanes, Sboxes};
use core::mem::transmute;

/// One word from each of `GROUPS` times sixteen blocks. The groups share each load of a table.
pub(crate) type WordsOf<const GROUPS: usize> = Lanes<Words<4>, GROUPS>;

impl<const GROUPS: usize> Sboxes<WordsOf<GROUPS>> for &BytePlanes {
    type Index = [[Bytes; 4]; GROUPS];

    #[cfg_attr(optimised, inline(always))]
    fn index(self, x: WordsOf<GROUPS>) -> Self::Index {
        vectors!(|group| x.0[group].to_planes())
    }

    #[cfg_attr(optimised, inline(always))]
    fn entry(self, index: &Self::Index, sbox: usize) -> WordsOf<GROUPS> {
        let indices: [_; GROUPS] = vectors!(|group| index[group][3 - sbox]);
        let planes: [_; 4] = vectors!(|plane| look_up(&self[sbox][plane], indices));
        Lanes(vectors!(|group| Words::from_planes(vectors!(|plane| planes[plane][group]))))
    }
}

#[cfg_attr(optimised, inline(always))]
fn ordered(words: Words<4>, is_big_endian: bool) -> Words<4> {
    if is_big_endian { words.swap_bytes() } else { words }
}

/// What `process` makes of groups of sixteen blocks of two words.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn in_halves<const GROUPS: usize, const WIDTH: usize>(
    mut blocks: [[u8; 8]; WIDTH],
    is_big_endian: bool,
    process: impl FnOnce(&mut [WordsOf<GROUPS>; 2]),
) -> [[u8; 8]; WIDTH] {
    type Group = [[Bytes; 2]; 4];
    const { assert!(WIDTH == 16 * GROUPS) };
    let groups = blocks.as_chunks_mut::<16>().0;
    // SAFETY: both are 128 plain bytes.
    let load = |group: usize| unsafe { transmute::<[[u8; 8]; 16], Group>(groups[group]) };
    let x: [_; GROUPS] = vectors!(|group| Words::slice_pairs(load(group)));
    let word = |word: usize| Lanes(vectors!(|group| ordered(x[group][word], is_big_endian)));
    let mut x = [word(0), word(1)];
    process(&mut x);
    crate::util::short_loop!(group < GROUPS => {
        let pairs = Words::unslice_pairs(vectors!(|word| ordered(x[word].0[group], is_big_endian)));
        // SAFETY: as above.
        groups[group] = unsafe { transmute::<Group, [[u8; 8]; 16]>(pairs) };
    });
    blocks
}

/// The same for blocks of four big-endian words.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn in_quarters<const GROUPS: usize, const WIDTH: usize>(
    mut blocks: [[u8; 16]; WIDTH],
    process: impl FnOnce(&mut [WordsOf<GROUPS>; 4]),
) -> [[u8; 16]; WIDTH] {
    const { assert!(WIDTH == 16 * GROUPS) };
    let groups = blocks.as_chunks_mut::<16>().0;
    // SAFETY: both are 256 plain bytes.
    let x: [_; GROUPS] = vectors!(|group| Words::slice(unsafe { transmute::<[[u8; 16]; 16], Sets<4>>(groups[group]) }));
    let word = |word: usize| Lanes(vectors!(|group| x[group][word].swap_bytes()));
    let mut x = [word(0), word(1), word(2), word(3)];
    process(&mut x);
    crate::util::short_loop!(group < GROUPS => {
        let sets = Words::unslice(vectors!(|word| x[word].0[group].swap_bytes()));
        // SAFETY: as above.
        groups[group] = unsafe { transmute::<Sets<4>, [[u8; 16]; 16]>(sets) };
    });
    blocks
}

/// `table[index]`, by a tree of selects among all its 64 vectors.
#[inline(never)]
pub(crate) fn scan(table: &[u32; 256], index: u8) -> u32 {
    let (bits, rows) = (Bytes::splat(index).opaque(), table.as_chunks::<16>().0);
    // Unless they are opaque, the compiler may choose an address by them.
    let masks: [_; 6] = vectors!(|bit| bits.has_any(Bytes::splat(4 << bit)).opaque(), at most 8);
    let among_four = |level: usize, [a, b, c, d]: [Bytes; 4]| {
        a.overwritten(b, masks[level]).overwritten(c.overwritten(d, masks[level]), masks[level + 1])
    };
    let of_sixteen =
        vectors!(|high| among_four(2, vectors!(|low| among_four(0, load_in_order(&rows[4 * high + low])))));
    let row = among_four(4, of_sixteen);
    row.shuffle(Bytes::splat(index << 2 & 12) | Bytes::twice(0x0302_0100)).halves()[0] as u32
}
