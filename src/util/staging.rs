//! A copy of some text on the stack, after a spare block.

#![allow(unsafe_code)]

use super::Aligned;
use core::mem::MaybeUninit;

pub(crate) type Stage<const BLOCKS: usize> = MaybeUninit<Aligned<[[u8; 64]; BLOCKS]>>;

/// A block of zeros, and then `text` with zeros to fill its last block. Nothing else is written.
#[inline(always)]
pub(crate) fn staged<'a, const BLOCKS: usize>(stage: &'a mut Stage<BLOCKS>, text: &[u8]) -> &'a mut [[u8; 64]] {
    let (first, last) = (stage.as_mut_ptr().cast::<[u8; 64]>(), text.len().div_ceil(64));
    assert!(last < BLOCKS);
    // SAFETY: these writes are within the stage, and cover blocks 0 to `last`.
    unsafe {
        first.write([0; 64]);
        first.add(last).write([0; 64]);
        first.add(1).cast::<u8>().copy_from_nonoverlapping(text.as_ptr(), text.len());
        core::slice::from_raw_parts_mut(first, last + 1)
    }
}
