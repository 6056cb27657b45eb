//! The backend for mode crates that still use `cipher` 0.4.

#![allow(unsafe_code)]

use super::backend::Stock;
use crate::engine::block::backend::{Backend, Job};
use cipher::consts::{U8, U16};
use cipher04::inout::{InOut, InOutBuf};
use cipher04::{Block, BlockBackend, BlockClosure, BlockSizeUser, ParBlocks, ParBlocksSizeUser};
use core::marker::PhantomData;

pub(crate) struct Job04<F>(pub F);

macro_rules! adapt_block_size {
    ($N:ident) => {
        impl<F: BlockClosure<BlockSize = $N>> Job<$N> for Job04<F> {
            #[inline(always)]
            fn run(self, backend: impl Backend<$N>) {
                self.0.call(&mut Stock(backend, PhantomData::<$N>));
            }
        }

        impl<B> BlockSizeUser for Stock<$N, B> {
            type BlockSize = $N;
        }

        impl<B: Backend<$N>> ParBlocksSizeUser for Stock<$N, B> {
            type ParBlocksSize = B::Width;
        }

        impl<B: Backend<$N>> BlockBackend for Stock<$N, B> {
            #[inline(always)]
            fn proc_block(&mut self, block: InOut<'_, '_, Block<Self>>) {
                let (input, output) = block.into_raw();
                // SAFETY: both versions' arrays are plain bytes, and their `InOut`s have the same rules.
                self.0.process_block(unsafe { cipher::InOut::from_raw(input.cast(), output.cast()) });
            }

            #[inline(always)]
            fn proc_par_blocks(&mut self, batch: InOut<'_, '_, ParBlocks<Self>>) {
                let (input, output) = batch.into_raw();
                // SAFETY: as above.
                self.0.process_batch(unsafe { cipher::InOut::from_raw(input.cast(), output.cast()) });
            }

            #[inline(always)]
            fn proc_tail_blocks(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                let count = blocks.len();
                let (input, output) = blocks.into_raw();
                // SAFETY: as above.
                self.0.process_tail(unsafe { cipher::InOutBuf::from_raw(input.cast(), output.cast(), count) });
            }
        }
    };
}

adapt_block_size!(U8);
adapt_block_size!(U16);
