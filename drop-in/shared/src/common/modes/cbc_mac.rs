//! CBC-MAC on another crate's cipher, for CMAC and CCM.

use super::blocks::{Block, xor};
use super::driver::Backend;
use super::traits::cipher::{self, BlockSizeUser};
use super::traits::{EncryptClosure, Length, if_04, if_05};

/// A closure for the cipher's backend.
pub struct CbcMac<'a, N: Length> {
    pub chain: &'a mut Block<N>,
    pub blocks: &'a [Block<N>],
}

impl<N: Length> BlockSizeUser for CbcMac<'_, N> {
    type BlockSize = N;
}

impl<N: Length> CbcMac<'_, N> {
    #[inline(always)]
    fn run<B: cipher::ParBlocksSizeUser<BlockSize = N>>(self, mut backend: impl Backend<B, false>) {
        for block in self.blocks {
            *self.chain = xor(self.chain, block);
            backend.block(self.chain);
        }
    }
}

impl<N: Length> EncryptClosure for CbcMac<'_, N> {
    if_04! {
        #[inline(always)]
        fn call<B: cipher::BlockBackend<BlockSize = N>>(self, backend: &mut B) {
            self.run::<B>(backend);
        }
    }

    if_05! {
        #[inline(always)]
        fn call<B: cipher::BlockCipherEncBackend<BlockSize = N>>(self, backend: &B) {
            self.run::<B>(backend);
        }
    }
}
