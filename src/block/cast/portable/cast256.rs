//! CAST-256 as RFC 2612 gives it.

use super::{Subkey, f, round};
use crate::engine::block::BlockRow;
use crate::engine::block::functions::rust_block_by_block;
use crate::engine::scan::Scanned;
use crate::kernel::row;
use crate::util::word_tables::{Indexed, Lookup};
use crate::util::words;
use crate::util::{short_loop, unrolled};

/// The subkeys of the twelve quad-rounds.
pub(crate) type Schedule = [[Subkey; 4]; 12];

pub(crate) fn expand(key: &[u8], lookup: impl Lookup) -> Schedule {
    let mut x: [u32; 8] = words::from_be(&words::padded::<32>(key));
    let mut constant = Subkey { mask: 0x5a82_7999, rotation: 19 };
    let mut schedule = Schedule::default();
    for subkeys in &mut schedule {
        for _octave in 0..2 {
            for step in 0..8 {
                x[(14 - step) % 8] ^= f(step, x[7 - step], constant, lookup);
                constant =
                    Subkey { mask: constant.mask.wrapping_add(0x6ed9_eba1), rotation: (constant.rotation + 17) % 32 };
            }
        }
        *subkeys = core::array::from_fn(|step| Subkey::new(x[7 - 2 * step], x[2 * step]));
    }
    schedule
}

#[inline(always)]
pub(crate) fn process<const DECRYPT: bool, const COUNT: usize>(
    schedule: &Schedule,
    mut blocks: [[u8; 16]; COUNT],
    lookup: impl Lookup,
) -> [[u8; 16]; COUNT] {
    let mut x = [[0; 4]; COUNT];
    short_loop!(at < COUNT => { x[at] = words::from_be(&blocks[at]) });
    let subkeys = |quad: usize| &schedule[if DECRYPT { 11 - quad } else { quad }];
    for quad in 0..6 {
        unrolled!(step in 0 1 2 3 => { round(&mut x, [(6 - step) % 4, 3 - step], step, subkeys(quad)[step], lookup) });
    }
    for quad in 6..12 {
        unrolled!(step in 3 2 1 0 => { round(&mut x, [(6 - step) % 4, 3 - step], step, subkeys(quad)[step], lookup) });
    }
    short_loop!(at < COUNT => { blocks[at] = words::to_be(x[at]) });
    blocks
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

pub(crate) const ROW: BlockRow = row! {
    name: "portable", width: 1, features: [], timing: Variable,
    functions: rust_block_by_block!(encrypt: by_tables::<false>, decrypt: by_tables::<true>),
};

pub(crate) const SCAN_ROW: BlockRow = row! {
    name: "scalar-scan-1", width: 1, features: [], timing: Constant,
    functions: rust_block_by_block!(encrypt: by_scans::<false, 0>, decrypt: by_scans::<true, 0>),
};
