//! The backends that the mode crates of `cipher` 0.5 drive.

use crate::engine::block::backend::{Backend, Job};
use crate::util::blocks::BlockLength;
use cipher::{
    Array, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherEncBackend, BlockCipherEncClosure, BlockSizeUser,
    InOut, InOutBuf, ParBlocks, ParBlocksSizeUser,
};
use core::marker::PhantomData;

pub(crate) struct EncryptJob<F>(pub F);
pub(crate) struct DecryptJob<F>(pub F);

/// The engine's backend, with the traits of each version of `cipher`.
pub(super) struct Stock<N, B>(pub B, pub PhantomData<N>);

impl<N: BlockLength, B> BlockSizeUser for Stock<N, B> {
    type BlockSize = N;
}

impl<N: BlockLength, B: Backend<N>> ParBlocksSizeUser for Stock<N, B> {
    type ParBlocksSize = B::Width;
}

macro_rules! adapt_direction {
    (
        job: $Job:ident, closure: $Closure:ident, backend: $Backend:ident,
        block: $block:ident, batch: $batch:ident, tail: $tail:ident,
    ) => {
        impl<N: BlockLength, F: $Closure<BlockSize = N>> Job<N> for $Job<F> {
            #[inline(always)]
            fn run(self, backend: impl Backend<N>) {
                self.0.call(&Stock(backend, PhantomData));
            }
        }

        impl<N: BlockLength, B: Backend<N>> $Backend for Stock<N, B> {
            #[inline(always)]
            fn $block(&self, block: InOut<'_, '_, Array<u8, N>>) {
                self.0.process_block(block);
            }

            #[inline(always)]
            fn $batch(&self, batch: InOut<'_, '_, ParBlocks<Self>>) {
                self.0.process_batch(batch);
            }

            #[inline(always)]
            fn $tail(&self, blocks: InOutBuf<'_, '_, Array<u8, N>>) {
                self.0.process_tail(blocks);
            }
        }
    };
}

adapt_direction! {
    job: EncryptJob, closure: BlockCipherEncClosure, backend: BlockCipherEncBackend,
    block: encrypt_block, batch: encrypt_par_blocks, tail: encrypt_tail_blocks,
}

adapt_direction! {
    job: DecryptJob, closure: BlockCipherDecClosure, backend: BlockCipherDecBackend,
    block: decrypt_block, batch: decrypt_par_blocks, tail: decrypt_tail_blocks,
}
