//! Counter mode, for a run of blocks in which the counter's low 16 bits do not wrap.
//!
//! The rest of the counter block is then fixed, so a kernel can do once what depends on that alone.

use super::functions::{CtrFn, EntryPoints, ModeFn};
use super::{CipherRef, LIST_FRAMES, Room, Scratch};
use crate::cpu::{clear_registers, without_residue};
use crate::util::blocks::{BlockLength, Blocks, block, in_byte_order, remainder, take, xor};
use crate::util::wipe;
use cipher::Array;

/// From this many blocks on, `ctr_long` makes up for the table that it fills and perhaps wipes.
const LONG: usize = 512;

/// Up to this many single blocks are quicker without a list of counters.
const FEW: usize = 2;

#[inline(always)]
fn big_endian<N: BlockLength>(counter: u128) -> Array<u8, N> {
    block(in_byte_order::<N, true>(counter))
}

/// Moves a counter of [`CipherRef::ctr_wrapping`] on.
#[inline(always)]
pub(crate) fn wrapping_counter_after(counter: u128, blocks: usize) -> u128 {
    counter >> 32 << 32 | u128::from((counter as u32).wrapping_add(blocks as u32))
}

impl<N: BlockLength> CipherRef<'_, N> {
    /// XORs keystream into `blocks`. Then, if there is a `next`, writes one more block of keystream there.
    ///
    /// `counter` is the first counter block, read in the counter's byte order.
    #[inline(always)]
    pub(crate) fn ctr<const BIG_ENDIAN: bool>(
        &self,
        counter: u128,
        blocks: Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        let functions = &self.rungs.widest().functions;
        match if BIG_ENDIAN { functions.ctr_any } else { functions.ctr_little_endian } {
            // SAFETY: a function of the widest row.
            Some(function) if !BIG_ENDIAN || blocks.len() < LONG => unsafe {
                self.ctr_in_one_call::<BIG_ENDIAN>(function, counter, blocks, next)
            },
            _ => self.ctr_in_batches::<BIG_ENDIAN>(counter, &mut { blocks }, next),
        }
    }

    /// As `ctr` with a little-endian counter of 32 bits, which may wrap and steers no branch.
    #[inline(always)]
    pub(crate) fn ctr_wrapping(&self, counter: u128, blocks: Blocks<'_, '_, N>, next: Option<&mut Array<u8, N>>) {
        match self.rungs.widest().functions.ctr_little_endian {
            // SAFETY: a function of the widest row.
            Some(function) => unsafe { self.ctr_in_one_call::<false>(function, counter, blocks, next) },
            None => {
                self.ctr_wrapping_by_list(counter, &mut { blocks }, next);
                // GCM-SIV takes keys from this keystream, and spills below the list are too deep for its own sweep.
                without_residue::<LIST_FRAMES>(|| {});
            }
        }
    }

    #[inline(never)]
    fn ctr_wrapping_by_list(self, mut counter: u128, blocks: &mut Blocks<'_, '_, N>, next: Option<&mut Array<u8, N>>) {
        let mut counters = || {
            let following = wrapping_counter_after(counter, 1);
            core::mem::replace(&mut counter, following)
        };
        self.ctr_from_list(blocks, next, |list, count| list.extend_with(count, &mut counters));
    }

    /// # Safety
    /// `function` is of one of this instance's rows, and counts in this byte order.
    #[inline(always)]
    unsafe fn ctr_in_one_call<const BIG_ENDIAN: bool>(
        &self,
        function: CtrFn,
        counter: u128,
        blocks: Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        let (count, first) = (blocks.len(), block::<N>(in_byte_order::<N, BIG_ENDIAN>(counter)));
        let ((input, output), next) = (blocks.into_raw(), next.map_or(core::ptr::null_mut(), |next| next.as_mut_ptr()));
        // SAFETY: the caller's promise, and `InOutBuf`'s.
        unsafe { function.invoke(self.schedule, output.cast(), input.cast(), count, first.as_ptr(), next) };
    }

    #[inline(never)]
    fn ctr_in_batches<const BIG_ENDIAN: bool>(
        self,
        counter: u128,
        blocks: &mut Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        match self.rungs.widest().functions {
            // SAFETY: functions of the widest row.
            EntryPoints { ctr_any: Some(any), ctr_long: Some(long), .. } if BIG_ENDIAN => unsafe {
                self.ctr_long(any, long, counter, blocks, next)
            },
            // SAFETY: a function of the widest row.
            EntryPoints { ctr_any: Some(any), .. } if BIG_ENDIAN => unsafe {
                self.ctr_in_one_call::<true>(any, counter, blocks.reborrow(), next)
            },
            _ if BIG_ENDIAN => self.ctr_fused(counter, blocks, next),
            _ => self.ctr_by_counting::<BIG_ENDIAN>(counter, blocks, next),
        }
    }

    /// # Safety
    /// `any` and `long` are the widest row's `ctr_any` and `ctr_long`.
    #[inline(never)]
    unsafe fn ctr_long(
        &self,
        any: CtrFn,
        long: ModeFn,
        counter: u128,
        blocks: &mut Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        let width = self.rungs.widest().kernel.width();
        let head = take(blocks, remainder((counter as usize).wrapping_neg(), width));
        let aligned = counter.wrapping_add(head.len() as u128);
        let whole = blocks.len() - remainder(blocks.len(), width);
        // SAFETY: the caller's promise, and whole batches from a counter that is a multiple of the width.
        unsafe {
            self.ctr_in_one_call::<true>(any, counter, head, None);
            self.run_fused(long, whole, blocks, &mut big_endian(aligned));
            self.ctr_in_one_call::<true>(any, aligned.wrapping_add(whole as u128), blocks.reborrow(), next);
        }
    }

    /// Rows count for themselves, down to the first that cannot. The block for `next` joins the last batch, rather than
    /// costing a call of its own.
    #[inline(never)]
    fn ctr_fused(&self, mut counter: u128, blocks: &mut Blocks<'_, '_, N>, next: Option<&mut Array<u8, N>>) {
        for share in self.rungs.shares(blocks.len() + usize::from(next.is_some())) {
            let width = share.row.kernel.width();
            let function = match share.row.functions.ctr {
                Some(function) => function,
                None if width == 1 && share.count <= FEW => return self.ctr_singly(counter, blocks, next),
                None => return self.ctr_by_counting::<true>(counter, blocks, next),
            };
            let is_last_batch_partial = share.count > blocks.len() || remainder(share.count, width) > 0;
            let group = if is_last_batch_partial { width << u8::from(share.row.pairs_batches) } else { width };
            let direct = share.count.min(blocks.len());
            let direct = direct - remainder(direct, group);
            // SAFETY: a function of this row, and whole batches.
            unsafe { self.run_fused(function, direct, blocks, &mut big_endian(counter)) };
            counter = counter.wrapping_add(direct as u128);
            if is_last_batch_partial {
                let padded = if share.count - direct > width { group } else { width };
                // SAFETY: likewise.
                return unsafe { self.ctr_padded(function, padded, counter, blocks, next) };
            }
        }
    }

    /// Makes `padded` blocks of keystream, of which only the padding can pass the counter's limit. Inlined, its room
    /// would lie above that of `ctr_by_counting`.
    ///
    /// # Safety
    /// `function` is the `ctr` of one of this instance's rows, and takes that count.
    #[inline(never)]
    unsafe fn ctr_padded(
        &self,
        function: ModeFn,
        padded: usize,
        counter: u128,
        blocks: &mut Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        let mut room = Room::uninit();
        let mut keystream = Scratch::new(&mut room);
        keystream.extend_with_zeros(padded);
        // SAFETY: the caller's promise.
        unsafe { self.run_fused(function, padded, &mut keystream.blocks().into(), &mut big_endian(counter)) };
        if let Some(next) = next {
            *next = keystream.blocks()[blocks.len()];
        }
        self.xor(blocks.reborrow(), keystream.blocks());
    }

    #[inline(always)]
    fn ctr_singly(&self, mut counter: u128, blocks: &mut Blocks<'_, '_, N>, next: Option<&mut Array<u8, N>>) {
        for mut block in blocks.reborrow() {
            let mut keystream = big_endian(counter);
            self.process_block::<false>((&mut keystream).into());
            *block.get_out() = xor(block.get_in(), &keystream);
            wipe(&mut keystream);
            counter = counter.wrapping_add(1);
        }
        if let Some(next) = next {
            self.process_block::<false>((&big_endian(counter), next).into());
        }
        clear_registers();
    }

    #[inline(never)]
    fn ctr_by_counting<const BIG_ENDIAN: bool>(
        &self,
        mut counter: u128,
        blocks: &mut Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        self.ctr_from_list(blocks, next, |list, count| {
            counter = list.extend_counting::<BIG_ENDIAN>(*self, count, counter);
        });
    }

    /// Encrypts lists of counters, the last of which includes that for `next`. `count_on(list, count)` appends that many.
    #[inline(always)]
    pub(super) fn ctr_from_list(
        &self,
        blocks: &mut Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
        mut count_on: impl FnMut(&mut Scratch<'_, N>, usize),
    ) {
        let mut room = Room::uninit();
        let mut keystream = Scratch::new(&mut room);
        let mut left = blocks.len() + usize::from(next.is_some());
        while left > 0 {
            let count = left.min(Scratch::chunk_blocks(*self));
            keystream.clear();
            count_on(&mut keystream, count);
            keystream.encrypt(self);
            self.xor(take(blocks, count), keystream.blocks());
            left -= count;
        }
        if let (Some(next), Some(last)) = (next, keystream.blocks().last()) {
            *next = *last;
        }
    }
}
