//! The passes in Rust. Counters and the masks of XTS have none, so the scratch list writes them a block at a time.

use super::{CountFn, DoubleFn, SpreadFn, SumFn, XorFn};
use crate::cpu::Level;
use crate::engine::block::Deltas;
use crate::util::blocks::Block;
use crate::util::xor_whole;

#[inline(always)]
pub(super) fn xor<const BACKWARD: bool>(_: Level) -> XorFn {
    XorFn::new(xor_words::<BACKWARD>)
}

unsafe fn xor_words<const BACKWARD: bool>(output: *mut u8, a: *const u8, b: *const u8, bytes: usize) {
    for step in 0..bytes / 8 {
        let at = 8 * if BACKWARD { bytes / 8 - 1 - step } else { step };
        // SAFETY: the contract of `XorFn`.
        unsafe {
            let word = a.add(at).cast::<u64>().read_unaligned() ^ b.add(at).cast::<u64>().read_unaligned();
            output.add(at).cast::<u64>().write_unaligned(word);
        }
    }
}

#[inline(always)]
pub(super) fn sum(_: Level) -> SumFn {
    SumFn::new(sum_blocks)
}

#[inline]
unsafe fn sum_blocks(sum: &mut Block, blocks: *const Block, bytes: usize) {
    // SAFETY: the contract of `SumFn`.
    let blocks = unsafe { core::slice::from_raw_parts(blocks, bytes / 16) };
    *sum = blocks.iter().fold(*sum, |sum, block| xor_whole(&sum, block));
}

#[inline(always)]
pub(in super::super) fn spread(_: Level) -> SpreadFn {
    SpreadFn::new(spread_blocks)
}

#[inline]
unsafe fn spread_blocks(output: *mut Block, bytes: usize, deltas: &Deltas, starts: *const Block) {
    for index in 0..bytes / size_of::<Deltas>() {
        // SAFETY: the contract of `SpreadFn`.
        let (group, [start, next]) = unsafe {
            (&mut *output.cast::<[Block; Deltas::GROUP]>().add(index), &*starts.add(index).cast::<[Block; 2]>())
        };
        group.iter_mut().zip(&deltas.0).for_each(|(mask, delta)| *mask = xor_whole(start, delta));
        group[Deltas::GROUP - 1] = *next;
    }
}

#[inline(always)]
pub(in super::super) fn count(_: Level) -> Option<CountFn> {
    None
}

#[inline(always)]
pub(in super::super) fn double(_: Level) -> Option<DoubleFn> {
    None
}
