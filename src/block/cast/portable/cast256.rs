//! CAST-256 as RFC 2612 gives it.

use super::{Round, Subkey, f};
use crate::block::cast::Cast256Row;
use crate::block::cast::sboxes::ROUND_SBOXES;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::engine::scan::Scanned;
use crate::kernel::row;
use crate::util::word_tables::{Indexed, Lookup, Sboxes};
use crate::util::words::{self, Arithmetic};
use crate::util::{short_loop, unrolled};
use core::array::from_fn;

/// The subkeys of the twelve quad-rounds.
pub(crate) type Schedule = [[Subkey; 4]; 12];

/// The eight words after every second octave.
pub(crate) type KeyWords = [[u32; 8]; 12];

pub(crate) fn key_words(key: &[u32; 8], lookup: impl Lookup) -> KeyWords {
    let (mut x, mut constant) = (*key, Subkey { mask: 0x5a82_7999, rotation: 19 });
    let mut all = KeyWords::default();
    for words in &mut all {
        for _octave in 0..2 {
            for step in 0..8 {
                x[(14 - step) % 8] ^= f(step, x[7 - step], constant, (&ROUND_SBOXES.0, lookup));
                constant =
                    Subkey { mask: constant.mask.wrapping_add(0x6ed9_eba1), rotation: (constant.rotation + 17) % 32 };
            }
        }
        *words = x;
    }
    all
}

#[inline(always)]
pub(crate) fn subkeys(words: &KeyWords) -> Schedule {
    from_fn(|quad| from_fn(|step| Subkey::new(words[quad][7 - 2 * step], words[quad][2 * step])))
}

/// Gives `run` each round in turn.
#[inline(always)]
fn each_round<const DECRYPT: bool>(schedule: &Schedule, mut run: impl FnMut(Round)) {
    let round = |quad: usize, step: usize| {
        let key = schedule[if DECRYPT { 11 - quad } else { quad }][step];
        Round { target: (6 - step) % 4, source: 3 - step, kind: step, key }
    };
    for quad in 0..6 {
        unrolled!(step in 0 1 2 3 => { run(round(quad, step)) });
    }
    for quad in 6..12 {
        unrolled!(step in 3 2 1 0 => { run(round(quad, step)) });
    }
}

#[inline(always)]
pub(crate) fn process<const DECRYPT: bool, const COUNT: usize>(
    schedule: &Schedule,
    mut blocks: [[u8; 16]; COUNT],
    lookup: impl Lookup,
) -> [[u8; 16]; COUNT] {
    let mut x = [[0; 4]; COUNT];
    short_loop!(at < COUNT => { x[at] = words::from_be(&blocks[at]) });
    each_round::<DECRYPT>(
        schedule,
        #[cfg_attr(optimised, inline(always))]
        |round| round.in_each(&mut x, lookup),
    );
    short_loop!(at < COUNT => { blocks[at] = words::to_be(x[at]) });
    blocks
}

#[inline(always)]
pub(crate) fn process_batch<const DECRYPT: bool, W: Arithmetic>(
    schedule: &Schedule,
    x: &mut [W; 4],
    sboxes: impl Sboxes<W>,
) {
    each_round::<DECRYPT>(schedule, |round| round.in_batch(x, sboxes));
}

#[inline(always)]
fn by_tables<const DECRYPT: bool>(schedule: &Schedule, block: [u8; 16]) -> [u8; 16] {
    process::<DECRYPT, 1>(schedule, [block], Indexed)[0]
}

/// In constant time, by the scan that `LAYOUTS` names.
#[inline(always)]
pub(crate) fn by_scans<const DECRYPT: bool, const LAYOUTS: u8>(schedule: &Schedule, block: [u8; 16]) -> [u8; 16] {
    #[inline(never)]
    fn by_any_scan<const DECRYPT: bool>(schedule: &Schedule, block: [u8; 16], scan: Scanned) -> [u8; 16] {
        process::<DECRYPT, 1>(schedule, [block], scan)[0]
    }
    by_any_scan::<DECRYPT>(schedule, block, Scanned::new(LAYOUTS))
}

pub(crate) const ROW: Cast256Row = row! {
    name: "portable", width: 1, features: [], timing: Variable,
    functions: rust_block_by_block!(encrypt: by_tables::<false>, decrypt: by_tables::<true>),
};

pub(crate) const SCAN_ROW: Cast256Row = row! {
    name: "scalar-scan-1", width: 1, features: [], timing: Constant,
    functions: rust_block_by_block!(encrypt: by_scans::<false, 0>, decrypt: by_scans::<true, 0>),
};
