//! AES on the ARMv8 instructions, for any number of blocks side by side.

use crate::block::aes::schedule::Schedule;
use crate::cpu::proof::Armv8Aes;
use crate::util::neon::{Bytes, vectors};
use crate::util::{short_loop, unrolled};

/// One direction's round keys. The instructions add a key before a round, so the last key is left to the mode.
#[derive(Clone, Copy)]
pub(super) struct Rounds<'a, const DECRYPT: bool> {
    aes: Armv8Aes,
    pub first_key: Bytes,
    /// Those that only a longer key has.
    extra_keys: &'a [[[u8; 16]; 2]],
    later_keys: &'a [[u8; 16]; 10],
}

impl<'a, const DECRYPT: bool> Rounds<'a, DECRYPT> {
    #[inline(always)]
    pub fn new(aes: Armv8Aes, schedule: &'a Schedule) -> Self {
        let (earlier, later_keys) = schedule.keys::<DECRYPT>().split_last_chunk().expect("there are ten rounds");
        Self { aes, first_key: Bytes::new(earlier[0]), extra_keys: earlier[1..].as_chunks().0, later_keys }
    }

    #[inline(always)]
    pub fn last_key(self) -> Bytes {
        Bytes::new(self.later_keys[9])
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn round<const COUNT: usize>(self, blocks: &mut [Bytes; COUNT], key: Bytes) {
        short_loop!(at < COUNT, at most 8 => {
            blocks[at] = self.aes.mix_columns::<DECRYPT>(self.aes.substitute::<DECRYPT>(blocks[at], key));
        });
    }

    /// Every round, with `first_key` in place of the schedule's.
    #[inline(always)]
    pub fn run<const COUNT: usize>(self, mut blocks: [Bytes; COUNT], first_key: Bytes) -> [Bytes; COUNT] {
        self.round(&mut blocks, first_key);
        self.after_first(blocks)
    }

    /// Every round but the first.
    #[inline(always)]
    pub fn after_first<const COUNT: usize>(self, mut blocks: [Bytes; COUNT]) -> [Bytes; COUNT] {
        // As a loop, these would keep their keys out of the registers.
        unrolled!(pair in 0 1 => {
            if let Some([key, next]) = self.extra_keys.get(pair) {
                self.round(&mut blocks, Bytes::new(*key));
                self.round(&mut blocks, Bytes::new(*next));
            }
        });
        unrolled!(round in 0 1 2 3 4 5 6 7 => { self.round(&mut blocks, Bytes::new(self.later_keys[round])) });
        vectors!(|at| self.aes.substitute::<DECRYPT>(blocks[at], Bytes::new(self.later_keys[8])), at most 8)
    }
}
