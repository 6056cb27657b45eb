//! CAST-128 as RFC 2144 gives it.

use super::{Round, Subkey};
use crate::block::cast::Cast128Row;
use crate::block::cast::sboxes::KEY_SBOXES;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::engine::scan::Scanned;
use crate::kernel::row;
use crate::util::word_tables::{Indexed, Lookup, Sboxes};
use crate::util::words::{self, Arithmetic};
use crate::util::{short_loop, unrolled};

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum Rounds {
    /// For keys of up to 80 bits.
    Twelve = 12,
    Sixteen = 16,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Schedule {
    subkeys: [Subkey; 16],
    pub rounds: Rounds,
}

/// K1 to K32.
pub(crate) type KeyWords = [[u32; 8]; 4];

#[inline]
pub(crate) fn key_words(key: &[u32; 4], lookup: impl Lookup) -> KeyWords {
    type Bytes = [u32; 4];
    // One of S5 to S8, of a byte of x or z.
    let s = |sbox: usize, from: &Bytes, byte: usize| {
        lookup.get(&KEY_SBOXES.0[sbox - 5], (from[byte / 4] >> (24 - byte % 4 * 8)) as u8)
    };
    macro_rules! sum {
        ($from:ident: $a:literal $b:literal $c:literal $d:literal, $sbox:literal $other:ident $e:literal) => {
            s(5, &$from, $a) ^ s(6, &$from, $b) ^ s(7, &$from, $c) ^ s(8, &$from, $d) ^ s($sbox, &$other, $e)
        };
    }
    let (mut x, mut z): (Bytes, Bytes) = (*key, [0; 4]);
    let mut words = KeyWords::default();
    for (step, words) in words.iter_mut().enumerate() {
        let [from_z, from_x] = words.as_chunks_mut().0 else { unreachable!("eight words are twice four") };
        z[0] = x[0] ^ sum!(x: 13 15 12 14, 7 x 8);
        z[1] = x[2] ^ sum!(z: 0 2 1 3, 8 x 10);
        z[2] = x[3] ^ sum!(z: 7 6 5 4, 5 x 9);
        z[3] = x[1] ^ sum!(z: 10 9 11 8, 6 x 11);
        x[0] = z[2] ^ sum!(z: 5 7 4 6, 7 z 0);
        x[1] = z[0] ^ sum!(x: 0 2 1 3, 8 z 2);
        x[2] = z[1] ^ sum!(x: 7 6 5 4, 5 z 1);
        x[3] = z[3] ^ sum!(x: 10 9 11 8, 6 z 3);
        if step % 2 == 0 {
            *from_z = [
                sum!(z: 8 9 7 6, 5 z 2),
                sum!(z: 10 11 5 4, 6 z 6),
                sum!(z: 12 13 3 2, 7 z 9),
                sum!(z: 14 15 1 0, 8 z 12),
            ];
            *from_x = [
                sum!(x: 3 2 12 13, 5 x 8),
                sum!(x: 1 0 14 15, 6 x 13),
                sum!(x: 7 6 8 9, 7 x 3),
                sum!(x: 5 4 10 11, 8 x 7),
            ];
        } else {
            *from_z = [
                sum!(z: 3 2 12 13, 5 z 9),
                sum!(z: 1 0 14 15, 6 z 12),
                sum!(z: 7 6 8 9, 7 z 2),
                sum!(z: 5 4 10 11, 8 z 6),
            ];
            *from_x = [
                sum!(x: 8 9 7 6, 5 x 3),
                sum!(x: 10 11 5 4, 6 x 7),
                sum!(x: 12 13 3 2, 7 x 8),
                sum!(x: 14 15 1 0, 8 x 13),
            ];
        }
    }
    words
}

impl Schedule {
    #[inline(always)]
    pub(crate) fn new(words: &KeyWords, key_bytes: usize) -> Self {
        let words = words.as_flattened();
        let subkeys = core::array::from_fn(|round| Subkey::new(words[round], words[16 + round]));
        Self { subkeys, rounds: if key_bytes <= 10 { Rounds::Twelve } else { Rounds::Sixteen } }
    }
}

/// Gives `run` each round in turn. The halves then have to change places.
#[inline(always)]
fn each_round<const DECRYPT: bool>(schedule: &Schedule, mut run: impl FnMut(Round)) {
    unrolled!(pair in 0 1 2 3 4 5 6 7 => {
        let [first, second] = if DECRYPT { [15 - 2 * pair, 14 - 2 * pair] } else { [2 * pair, 2 * pair + 1] };
        if first < 12 || schedule.rounds == Rounds::Sixteen {
            run(Round { target: 0, source: 1, kind: first, key: schedule.subkeys[first] });
            run(Round { target: 1, source: 0, kind: second, key: schedule.subkeys[second] });
        }
    });
}

#[inline(always)]
pub(crate) fn process<const DECRYPT: bool, const COUNT: usize>(
    schedule: &Schedule,
    mut blocks: [[u8; 8]; COUNT],
    lookup: impl Lookup,
) -> [[u8; 8]; COUNT] {
    let mut x = [[0; 2]; COUNT];
    short_loop!(at < COUNT => { x[at] = words::from_be(&blocks[at]) });
    each_round::<DECRYPT>(
        schedule,
        #[cfg_attr(optimised, inline(always))]
        |round| round.in_each(&mut x, lookup),
    );
    short_loop!(at < COUNT => { blocks[at] = words::to_be([x[at][1], x[at][0]]) });
    blocks
}

#[inline(always)]
pub(crate) fn process_batch<const DECRYPT: bool, W: Arithmetic>(
    schedule: &Schedule,
    x: &mut [W; 2],
    sboxes: impl Sboxes<W>,
) {
    each_round::<DECRYPT>(schedule, |round| round.in_batch(x, sboxes));
    x.reverse();
}

#[inline(always)]
fn by_tables<const DECRYPT: bool>(schedule: &Schedule, block: [u8; 8]) -> [u8; 8] {
    process::<DECRYPT, 1>(schedule, [block], Indexed)[0]
}

/// In constant time, by the scan that `LAYOUTS` names.
#[inline(always)]
pub(crate) fn by_scans<const DECRYPT: bool, const LAYOUTS: u8>(schedule: &Schedule, block: [u8; 8]) -> [u8; 8] {
    #[inline(never)]
    fn by_any_scan<const DECRYPT: bool>(schedule: &Schedule, block: [u8; 8], scan: Scanned) -> [u8; 8] {
        process::<DECRYPT, 1>(schedule, [block], scan)[0]
    }
    by_any_scan::<DECRYPT>(schedule, block, Scanned::new(LAYOUTS))
}

pub(crate) const ROW: Cast128Row = row! {
    name: "portable", width: 1, features: [], timing: Variable,
    functions: rust_block_by_block!(encrypt: by_tables::<false>, decrypt: by_tables::<true>),
};

pub(crate) const SCAN_ROW: Cast128Row = row! {
    name: "scalar-scan-1", width: 1, features: [], timing: Constant,
    functions: rust_block_by_block!(encrypt: by_scans::<false, 0>, decrypt: by_scans::<true, 0>),
};
