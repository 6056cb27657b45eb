//! The passes over a buffer that a mode makes around a kernel, with the vectors that the kernel already needs.
//!
//! Each architecture gives, for a level that this CPU supports, `xor`, `sum`, `spread`, and perhaps `count` and `double`.

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64 as arch;
    } else {
        mod portable;
        use portable as arch;
    }
}

use super::{CipherRef, Deltas};
use crate::kernel::abi::entry_point;
use crate::util::blocks::{Block, BlockLength, Blocks};
pub(super) use arch::{count, double, spread};
use cipher::Array;

entry_point! {
    /// `output = a ^ b`, for a multiple of 8 bytes. The output may be `a`. Going backward, it may also lie above `b`
    /// and overlap it.
    struct XorFn = fn(output: *mut u8, a: *const u8, b: *const u8, bytes: usize);
}

entry_point! {
    /// XORs each block of 16 bytes, if there are any, into `sum`.
    struct SumFn = fn(sum: &mut Block, blocks: *const Block, bytes: usize);
}

entry_point! {
    /// Writes 16-byte units from the two halves of the first. Each is the one before plus `step`, byte by byte.
    pub(super) struct CountFn = fn(output: *mut u8, bytes: usize, low: u64, high: u64, step: &[u64; 2]);
}

entry_point! {
    /// Writes `first`, then that times x, x^2 and so on.
    pub(super) struct DoubleFn = fn(output: *mut u8, bytes: usize, first: &Block);
}

entry_point! {
    /// Writes whole groups of masks, at least one. Each mask is its group's start XOR its own delta, but the last of a
    /// group is the next start. So `starts` has one more than there are groups.
    pub(super) struct SpreadFn = fn(output: *mut Block, bytes: usize, deltas: &Deltas, starts: *const Block);
}

/// How far a [`CountFn`] or a [`DoubleFn`] may write past its end.
pub(super) const OVERRUN: usize = 64;

impl<N: BlockLength> CipherRef<'_, N> {
    /// Writes the input XOR the start of `masks`.
    #[inline(always)]
    pub(super) fn xor(&self, blocks: Blocks<'_, '_, N>, masks: &[Array<u8, N>]) {
        let (masks, forward) = (&masks[..blocks.len()], arch::xor::<false>(self.level()));
        let (input, output) = blocks.into_raw();
        // SAFETY: three buffers of this length, and a level that the cipher's kernel needs.
        unsafe { forward.invoke(output.cast(), input.cast(), masks.as_ptr().cast(), size_of_val(masks)) };
    }

    /// Writes each of `decrypted` but the first, XOR the input block before it.
    #[inline(always)]
    pub(super) fn xor_with_previous(&self, blocks: Blocks<'_, '_, N>, decrypted: &[Array<u8, N>]) {
        let (later, backward) = (&decrypted[1..blocks.len()], arch::xor::<true>(self.level()));
        let (input, output) = blocks.into_raw();
        // SAFETY: as above; the slicing shows that there is a first block.
        unsafe { backward.invoke(output.add(1).cast(), later.as_ptr().cast(), input.cast(), size_of_val(later)) };
    }
}

impl CipherRef<'_, cipher::consts::U16> {
    /// XORs all of `blocks` into `sum`.
    #[inline(always)]
    pub(super) fn add_up(&self, blocks: &[Block], sum: &mut Block) {
        // SAFETY: that many bytes, and a level that the cipher's kernel needs.
        unsafe { arch::sum(self.level()).invoke(sum, blocks.as_ptr(), size_of_val(blocks)) };
    }
}
