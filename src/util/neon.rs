//! NEON vectors with operators, so that the kernels of AArch64 read like the portable code, or are it.
//!
//! A function that is made of many of these operations is inlined by force only in an optimised build. In any other,
//! every temporary has its own room on the stack.

#![allow(unsafe_code)]

mod bytes;
mod words;

use super::blocks::Blocks;
pub(crate) use bytes::Bytes;
pub(crate) use words::Words;

/// A batch as `Words` takes it: so many sets of four blocks.
pub(crate) type Sets<const SETS: usize> = [[Bytes; 4]; SETS];

/// Writes what `process` makes of each whole batch.
#[inline(always)]
pub(crate) fn for_each_batch<const SETS: usize>(blocks: Blocks<'_, '_>, process: impl Fn(Sets<SETS>) -> Sets<SETS>) {
    let (batches, (input, output)) = (blocks.len() / (4 * SETS), blocks.into_raw());
    let (input, output) = (input.cast::<Sets<SETS>>(), output.cast::<Sets<SETS>>());
    for batch in 0..batches {
        // SAFETY: within both buffers, and any 16 bytes are a vector.
        unsafe { output.add(batch).write_unaligned(process(input.add(batch).read_unaligned())) };
    }
}
