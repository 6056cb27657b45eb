//! A cipher as RustCrypto's mode crates want it: with a width that is known at compile time.

use super::functions::BlocksFn;
use super::padding::{MAX_BATCH_BYTES, MAX_PAIR_BYTES};
use super::{Algorithm, CipherRef, EntryPoints, Instance};
use crate::cpu::{Level, level};
use crate::kernel::{Kernel, Row};
use crate::util::Aligned;
use crate::util::blocks::{BlockLength, Width};
use cipher::consts::*;
use cipher::typenum::Unsigned;
use cipher::{Array, InOut, InOutBuf};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// One direction of a keyed cipher.
pub(crate) trait Backend<N: BlockLength> {
    type Width: Width;

    fn process_block(&self, block: InOut<'_, '_, Array<u8, N>>);
    fn process_batch(&self, batch: InOut<'_, '_, Array<Array<u8, N>, Self::Width>>);
    fn process_tail(&self, blocks: InOutBuf<'_, '_, Array<u8, N>>);
}

/// A mode's closure, from any version of `cipher`.
pub(crate) trait Job<N: BlockLength> {
    fn run(self, backend: impl Backend<N>);
}

/// What an algorithm does without a call to a row, because its blocks are quicker than that.
pub(crate) trait Inlined<N: BlockLength> {
    /// # Safety
    /// `cipher` is an instance of the algorithm that names this type, and the CPU has AVX if `VEX` is set.
    unsafe fn process_block<const DECRYPT: bool, const VEX: bool>(
        cipher: CipherRef<'_, N>,
        block: InOut<'_, '_, Array<u8, N>>,
    );

    /// Runs `job` on a backend that inlines batches of `W` blocks too, or gives it back if this instance has none.
    ///
    /// # Safety
    /// `cipher` is an instance of the algorithm that names this type.
    #[inline(always)]
    unsafe fn try_job<W: Width, const DECRYPT: bool, J: Job<N>>(_: CipherRef<'_, N>, job: J) -> Option<J> {
        Some(job)
    }
}

impl<'a, N> CipherRef<'a, N> {
    /// For an [`Inlined`] that reads the schedule itself.
    ///
    /// # Safety
    /// `S` is the type of this instance's schedule.
    #[allow(dead_code, reason = "some targets inline no block")]
    #[inline(always)]
    pub(crate) unsafe fn schedule<S>(&self) -> &'a S {
        // SAFETY: the caller's promise; the instance is borrowed for this long.
        unsafe { &*self.schedule.cast() }
    }
}

/// By a call to the narrowest row.
pub(crate) struct ThroughRow;

impl<N: BlockLength> Inlined<N> for ThroughRow {
    #[inline(always)]
    unsafe fn process_block<const DECRYPT: bool, const VEX: bool>(
        cipher: CipherRef<'_, N>,
        block: InOut<'_, '_, Array<u8, N>>,
    ) {
        cipher.process_block::<DECRYPT>(block);
    }
}

/// Calls through a row's pointers. Generic over neither cipher nor kernel, which keeps users' builds short.
struct RowBackend<'a, N, W, S, const DECRYPT: bool, const VEX: bool> {
    cipher: CipherRef<'a, N>,
    /// Of the widest row, whose width is `W`.
    batch_function: BlocksFn,
    shape: PhantomData<(W, S)>,
}

impl<N: BlockLength, W: Width, S: Inlined<N>, const DECRYPT: bool, const VEX: bool> Backend<N>
    for RowBackend<'_, N, W, S, DECRYPT, VEX>
{
    type Width = W;

    #[inline(always)]
    fn process_block(&self, block: InOut<'_, '_, Array<u8, N>>) {
        // SAFETY: `dispatch` takes `S` from the instance's algorithm, and `VEX` from its kernel.
        unsafe { S::process_block::<DECRYPT, VEX>(self.cipher, block) };
    }

    #[inline(always)]
    fn process_batch(&self, batch: InOut<'_, '_, Array<Array<u8, N>, W>>) {
        let (input, output) = batch.into_raw();
        // SAFETY: one whole batch, for a row that can read this schedule.
        unsafe { self.batch_function.invoke(self.cipher.schedule, output.cast(), input.cast(), W::USIZE) };
    }

    #[inline(always)]
    fn process_tail(&self, blocks: InOutBuf<'_, '_, Array<u8, N>>) {
        if !blocks.is_empty() {
            self.cipher.process::<DECRYPT>(blocks);
        }
    }
}

/// For a cipher whose kernel is known only at run time. Each batch goes down its ladder.
pub(crate) struct LadderBackend<'a, N, const DECRYPT: bool>(pub CipherRef<'a, N>);

impl<N: BlockLength, const DECRYPT: bool> Backend<N> for LadderBackend<'_, N, DECRYPT> {
    type Width = U64;

    #[inline(always)]
    fn process_block(&self, block: InOut<'_, '_, Array<u8, N>>) {
        self.0.process_block::<DECRYPT>(block);
    }

    #[inline(always)]
    fn process_batch(&self, batch: InOut<'_, '_, Array<Array<u8, N>, U64>>) {
        self.process_tail(batch.into_buf());
    }

    #[inline(always)]
    fn process_tail(&self, blocks: InOutBuf<'_, '_, Array<u8, N>>) {
        self.0.process::<DECRYPT>(blocks);
    }
}

/// A kernel's width, and the vectors for a mode's own code beside it. A batch of one or two blocks has no use for any.
#[inline(always)]
const fn shape(kernel: Kernel) -> (usize, Level) {
    (kernel.width(), if kernel.width() > 2 { kernel.features.level() } else { Level::Baseline })
}

/// Whether a row has this width and level. Only those pairs are compiled into a user's program.
const fn has_shape(rows: &[Row<EntryPoints>], width: usize, level: Level) -> bool {
    let mut index = 0;
    while index < rows.len() {
        let (row_width, row_level) = shape(rows[index].kernel);
        if row_width == width && row_level as u8 == level as u8 {
            return true;
        }
        index += 1;
    }
    false
}

/// Aligns the caller's frame to a cache line, after which the optimiser aligns a mode's arrays too. Otherwise their
/// vectors may straddle lines, or even pages, depending on where the stack happens to start.
#[inline(always)]
fn align_frame() {
    core::hint::black_box(&MaybeUninit::<Aligned<u8>>::uninit());
}

macro_rules! define_dispatch {
    ($($W:ident)+) => {
        /// Fails the build if a row's batch is one that `dispatch` or the padding of tails cannot handle.
        pub(super) const fn check_widths<A: Algorithm>() {
            let mut index = 0;
            while index < A::ROWS.len() {
                let width = A::ROWS[index].kernel.width();
                assert!($(width == $W::USIZE)||+, "add this width to `define_dispatch!`");
                assert!(width * A::BlockSize::USIZE <= MAX_BATCH_BYTES);
                assert!(!A::ROWS[index].pairs_batches || 2 * width * A::BlockSize::USIZE <= MAX_PAIR_BYTES);
                index += 1;
            }
        }

        /// Runs `job` on a backend as wide as the instance's kernel, compiled for that kernel's vectors.
        #[inline(always)]
        pub(crate) fn dispatch<A: Algorithm, const DECRYPT: bool>(instance: &Instance<A>, job: impl Job<A::BlockSize>) {
            let shape = shape(instance.cipher_ref().rungs.widest().kernel);
            $(
                #[cfg(x86_64_kernels)]
                define_dispatch!(@try instance job shape $W Avx512 avx512);
                #[cfg(x86_64_kernels)]
                define_dispatch!(@try instance job shape $W Avx2 avx2);
                define_dispatch!(@try instance job shape $W Baseline baseline);
            )+
            unreachable!("`check_widths` passed");
        }
    };
    (@try $instance:ident $job:ident $shape:ident $W:ident $level:ident $run:ident) => {
        if const { has_shape(A::ROWS, $W::USIZE, Level::$level) } {
            if $shape == ($W::USIZE, Level::$level) {
                // SAFETY: an instance of `A`.
                let job = unsafe { A::Inlined::try_job::<$W, DECRYPT, _>($instance.cipher_ref(), $job) };
                let Some(job) = job else { return };
                #[allow(unused_unsafe, reason = "the baseline needs no feature")]
                // SAFETY: the instance's kernel is supported, and its features include this level's.
                return unsafe {
                    level::$run(
                        #[inline(always)]
                        move || {
                            if const { !matches!(Level::$level, Level::Baseline) } {
                                align_frame();
                            }
                            let cipher = $instance.cipher_ref();
                            let batch_function = cipher.rungs.widest().functions.direction::<DECRYPT>();
                            const VEX: bool = level::BASELINE_VEX || !matches!(Level::$level, Level::Baseline);
                            let shape = PhantomData::<($W, A::Inlined)>;
                            job.run(RowBackend::<_, _, _, DECRYPT, VEX> { cipher, batch_function, shape })
                        },
                    )
                };
            }
        }
    };
}

define_dispatch!(U128 U64 U32 U16 U8 U4 U3 U2 U1);
