//! The three round functions, from which both ciphers are made.

pub(super) mod cast128;
pub(super) mod cast256;

use super::sboxes::ROUND_SBOXES;
use crate::util::short_loop;
use crate::util::word_tables::{Lookup, Sboxes};
use crate::util::words::Arithmetic;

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
        // A product would be shorter, but compilers make it in vectors, where its time can depend on MXCSR.
        let thrice = (rotation << 8 | rotation & 0xff) << 8 | rotation & 0xff;
        Self { mask, rotation: (thrice & 0x1f_1f_1f) + 0x10_08_00 }
    }
}

/// The round function of type `kind % 3 + 1`.
#[inline(always)]
fn f<W: Arithmetic>(kind: usize, x: W, key: Subkey, sboxes: impl Sboxes<W>) -> W {
    // Each type takes the same three operations in turn, from a different start.
    #[cfg_attr(optimised, inline(always))]
    fn combine<W: Arithmetic>(step: usize, a: W, b: W) -> W {
        match step % 3 {
            0 => a.wrapping_add(b),
            1 => a ^ b,
            _ => a.wrapping_sub(b),
        }
    }
    let index = sboxes.index(combine(kind, key.mask.into(), x).rotate_left_by_secret(key.rotation));
    let mut sum = sboxes.entry(&index, 0);
    short_loop!(step < 3 => { sum = combine(kind + step + 1, sum, sboxes.entry(&index, step + 1)) });
    sum
}

/// One round, in which word `target` takes the round function of word `source`.
#[derive(Clone, Copy)]
struct Round {
    target: usize,
    source: usize,
    kind: usize,
    key: Subkey,
}

impl Round {
    /// In each of a few blocks, which stay in registers.
    #[inline(always)]
    fn in_each<const WORDS: usize>(self, blocks: &mut [[u32; WORDS]], lookup: impl Lookup) {
        short_loop!(at < blocks.len() => {
            blocks[at][self.target] ^= f(self.kind, blocks[at][self.source], self.key, (&ROUND_SBOXES.0, lookup));
        });
    }

    /// In the words of a whole batch. That takes long, so one copy of it serves every round of both ciphers.
    #[inline(never)]
    fn in_batch<W: Arithmetic>(self, words: &mut [W], sboxes: impl Sboxes<W>) {
        words[self.target] = words[self.target] ^ f(self.kind, words[self.source], self.key, sboxes);
    }
}
