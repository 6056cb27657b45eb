//! Filling a scratch list with the counters of CTR or the masks of XTS.

use super::passes::{self, OVERRUN};
use super::{CipherRef, Scratch};
use crate::util::blocks::{Block, BlockLength, in_byte_order};
use crate::util::gf128::double;
use cipher::consts::U16;

impl<N: BlockLength> Scratch<'_, N> {
    /// Appends `count` counter blocks from `counter` on, which is in this byte order. Returns the counter after them.
    #[inline(always)]
    pub(super) fn extend_counting<const BIG_ENDIAN: bool>(
        &mut self,
        cipher: CipherRef<'_, N>,
        mut count: usize,
        mut counter: u128,
    ) -> u128 {
        while count > 0 {
            // Until its low byte wraps, each block is the one before plus a constant.
            let (run, first) = (count.min(256 - usize::from(counter as u8)), in_byte_order::<N, BIG_ENDIAN>(counter));
            self.extend_stepping(cipher, run, first, in_byte_order::<N, BIG_ENDIAN>(1));
            counter = counter.wrapping_add(run as u128);
            count -= run;
        }
        counter
    }

    /// Appends `count` blocks: `first` as in `extend_with`, and each `step` more. `step` is one in some byte, which
    /// must not wrap.
    #[inline(always)]
    fn extend_stepping(&mut self, cipher: CipherRef<'_, N>, count: usize, first: u128, step: u128) {
        if count >= 8
            && let Some(function) = passes::count(cipher.level())
        {
            let ([low, high], steps) = match N::USIZE {
                8 => ([first as u64, (first + step) as u64], [2 * step as u64; 2]),
                _ => ([first as u64, (first >> 64) as u64], [step as u64, (step >> 64) as u64]),
            };
            let output = self.extend_for_kernel(count, OVERRUN).cast();
            // SAFETY: room for the blocks and the overrun, at a level that the cipher's kernel needs.
            return unsafe { function.invoke(output, count * N::USIZE, low, high, &steps) };
        }
        let mut next = first.wrapping_sub(step);
        self.extend_with(count, || {
            next = next.wrapping_add(step);
            next
        });
    }
}

impl Scratch<'_, U16> {
    /// Appends `count` XTS masks, at least one: `first`, and each the double of the one before.
    #[inline(always)]
    pub(super) fn extend_doubling(&mut self, cipher: CipherRef<'_, U16>, count: usize, first: &Block) {
        assert!(count > 0);
        if let Some(function) = passes::double(cipher.level()) {
            let output = self.extend_for_kernel(count, OVERRUN).cast();
            // SAFETY: room for the masks and the overrun, at a level that the cipher's kernel needs.
            return unsafe { function.invoke(output, 16 * count, first) };
        }
        let mut next = u128::from_le_bytes(first.0);
        self.extend_with(count, || {
            let mask = next;
            next = double(mask);
            mask
        });
    }
}
