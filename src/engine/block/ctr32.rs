//! Counter mode, for a run of blocks in which the counter's low 32 bits do not wrap.

use super::functions::ModeFn;
use super::{CipherRef, Room, Scratch};
use crate::util::blocks::{BlockLength, Blocks, block, in_byte_order, take};
use cipher::Array;

impl<N: BlockLength> CipherRef<'_, N> {
    /// XORs keystream into `blocks`. Then, if there is a `next`, writes one more block of keystream there.
    ///
    /// `counter` is the first counter block, read in the counter's byte order.
    #[inline(always)]
    pub(crate) fn ctr32<const BIG_ENDIAN: bool>(
        &self,
        counter: u128,
        mut blocks: Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        let (row, count) = (self.rungs.widest(), blocks.len());
        let fused = if BIG_ENDIAN { row.functions.ctr } else { None };
        let Some(function) = fused.filter(|_| row.takes_any_count) else {
            return self.ctr32_in_batches::<BIG_ENDIAN>(fused, counter, blocks, next);
        };
        // SAFETY: a function of this row, which takes any count.
        unsafe { self.run_fused(function, count, &mut blocks, &mut block(in_byte_order::<N, BIG_ENDIAN>(counter))) };
        if let Some(next) = next {
            *next = block(in_byte_order::<N, BIG_ENDIAN>(counter.wrapping_add(count as u128)));
            self.process_block::<false>(next.into());
        }
    }

    /// Whole batches go to `fused`, which is the widest row's. The block for `next` joins the last batch of the rest,
    /// rather than costing a call of its own.
    #[inline(never)]
    fn ctr32_in_batches<const BIG_ENDIAN: bool>(
        self,
        fused: Option<ModeFn>,
        mut counter: u128,
        mut blocks: Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        if let Some(function) = fused {
            let (count, mut first) = (self.unpadded(blocks.len()), block(in_byte_order::<N, BIG_ENDIAN>(counter)));
            // SAFETY: a function of the widest row, and a count that it takes.
            unsafe { self.run_fused(function, count, &mut blocks, &mut first) };
            counter = counter.wrapping_add(count as u128);
        }
        let mut room = Room::uninit();
        let mut keystream = Scratch::new(&mut room);
        let mut left = blocks.len() + usize::from(next.is_some());
        while left > 0 {
            let count = left.min(Scratch::chunk_blocks(self));
            keystream.clear();
            counter = keystream.extend_counting::<BIG_ENDIAN>(self, count, counter);
            keystream.encrypt(&self);
            self.xor(take(&mut blocks, count), keystream.blocks());
            left -= count;
        }
        if let (Some(next), Some(last)) = (next, keystream.blocks().last()) {
            *next = *last;
        }
    }
}
