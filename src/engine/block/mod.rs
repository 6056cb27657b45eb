//! Block ciphers: a keyed instance, and one call for a run of blocks in each mode.
//!
//! A mode's file gives its kernel what the kernel can fuse, and builds the rest from `process`.

pub(crate) mod backend;
mod cbc;
mod cfb;
mod ctr;
mod ecb;
pub(crate) mod functions;
pub(crate) mod gray;
mod instance;
mod masked;
mod padding;
mod passes;
pub(crate) mod rust_kernels;
mod scratch;
mod sequences;
mod xts;

cfg_if::cfg_if! {
    if #[cfg(feature = "aead")] {
        pub(crate) mod aead;
        pub(crate) use aead::FusedAead;
    } else {
        pub(crate) use core::convert::Infallible as FusedAead;
    }
}

pub(crate) use ctr::wrapping_counter_after;
pub(crate) use functions::{BlockFunctions, BlockRow, EntryPoints, block_table};
pub(crate) use gray::Deltas;
pub(crate) use instance::{Algorithm, Instance, Needs};
pub(crate) use scratch::{LIST_FRAMES, Room, Scratch};

use crate::cpu::Level;
use crate::kernel::Rungs;
use crate::util::blocks::{BlockLength, Blocks, remainder, take};
use cipher::Array;
use core::marker::PhantomData;
use functions::ModeFn;

/// A borrowed instance with its type erased, so that code over it is compiled once for each block size.
///
/// Its rows are supported, take blocks of `N` bytes, and can read its schedule.
#[derive(Clone, Copy)]
pub struct CipherRef<'a, N> {
    schedule: *const u8,
    rungs: Rungs<'a, EntryPoints>,
    block_size: PhantomData<N>,
}

impl<N: BlockLength> CipherRef<'_, N> {
    /// The kernel for long input.
    #[inline(always)]
    pub(crate) fn kernel(&self) -> crate::kernel::Kernel {
        self.rungs.widest().kernel
    }

    #[inline]
    pub(crate) fn is_constant_time(&self) -> bool {
        self.rungs.is_constant_time()
    }

    /// The vectors that code around the kernels may use.
    #[inline(always)]
    fn level(&self) -> Level {
        self.kernel().features.level()
    }

    /// How many of `blocks` the widest row takes without padding. A batch that pairs with a padded one is left for that.
    #[inline(always)]
    fn unpadded(&self, blocks: usize) -> usize {
        let row = self.rungs.widest();
        if row.takes_any_count {
            return blocks;
        }
        let pads_a_pair = row.pairs_batches && self.rungs.shares(blocks).next().is_some_and(|share| share.padding > 0);
        blocks - remainder(blocks, row.kernel.width() << u8::from(pads_a_pair))
    }

    /// Whether the last batch of this many blocks is padded, so that one more would cost nothing.
    #[cfg(feature = "stand-in")]
    #[inline(always)]
    pub(crate) fn is_padded(&self, blocks: usize) -> bool {
        !self.rungs.widest().has_own_tails && self.rungs.shares(blocks).any(|share| share.padding > 0)
    }

    /// Takes `count` blocks off the front, and runs a fused mode on them.
    ///
    /// # Safety
    /// `function` is of one of this instance's rows, and takes `count` blocks unless that is zero.
    #[inline(always)]
    unsafe fn run_fused(
        &self,
        function: ModeFn,
        count: usize,
        blocks: &mut Blocks<'_, '_, N>,
        state: &mut Array<u8, N>,
    ) {
        if count > 0 {
            assert!(count <= blocks.len());
            let (input, output) = take(blocks, count).into_raw();
            // SAFETY: the caller's promise, and `InOutBuf`'s.
            unsafe { function.invoke(self.schedule, output.cast(), input.cast(), count, state.as_mut_ptr()) };
        }
    }
}
