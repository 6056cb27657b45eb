//! The three round functions, from which both ciphers are made.

pub(super) mod cast128;
pub(super) mod cast256;

use super::sboxes::ROUND_SBOXES;
use crate::util::short_loop;
use crate::util::word_tables::Lookup;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Subkey {
    mask: u32,
    /// A rotation reads only the low five bits of its count.
    rotation: u32,
}

impl Subkey {
    /// The low three bytes of `rotation` become the count, and that plus 8 and plus 16 for `asm/cast/table.S`.
    #[inline(always)]
    fn new(mask: u32, rotation: u32) -> Self {
        Self { mask, rotation: rotation % 32 * 0x01_01_01 + 0x10_08_00 }
    }
}

/// The round function of type `kind % 3 + 1`.
#[inline(always)]
fn f(kind: usize, x: u32, key: Subkey, lookup: impl Lookup) -> u32 {
    // Each type takes the same three operations in turn, from a different start.
    let combine = |step: usize, a: u32, b: u32| match (kind + step) % 3 {
        0 => a.wrapping_add(b),
        1 => a ^ b,
        _ => a.wrapping_sub(b),
    };
    let index = combine(0, key.mask, x).rotate_left(key.rotation);
    let entry = |sbox: usize| lookup.get(&ROUND_SBOXES.0[sbox], (index >> (24 - 8 * sbox)) as u8);
    combine(3, combine(2, combine(1, entry(0), entry(1)), entry(2)), entry(3))
}

/// One round in each block: word `target` takes the round function of word `source`.
#[inline(always)]
fn round<const WORDS: usize>(
    blocks: &mut [[u32; WORDS]],
    [target, source]: [usize; 2],
    kind: usize,
    key: Subkey,
    lookup: impl Lookup,
) {
    short_loop!(at < blocks.len() => { blocks[at][target] ^= f(kind, blocks[at][source], key, lookup) });
}
