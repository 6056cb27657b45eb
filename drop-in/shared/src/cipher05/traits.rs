//! The traits of `cipher` 0.5, under the names that `common/` uses.

use super::common::modes::driver::{Backend, Direction, Job, Mode, Runs};
use cipher::*;
pub use cipher::{
    Array, BlockCipherDecClosure as DecryptClosure, BlockCipherDecrypt as Decrypt, BlockCipherDecrypt as Decrypts,
    BlockCipherEncClosure as EncryptClosure, BlockCipherEncrypt as Encrypt, BlockCipherEncrypt as Encrypts,
    StreamCipherClosure as StreamClosure, StreamCipherCounter as Counter, array::ArraySize as Length, common,
};
#[cfg(feature = "cipher05-cmac")]
pub use digest;
#[cfg(feature = "cipher05-universal")]
pub use universal_hash;
#[cfg(feature = "cipher05-aead")]
pub use widecipher::aead;
pub use widecipher::cipher;
use widecipher::stand_in::{IfOurs, OneBlock};

macro_rules! if_04 {
    ($($tokens:tt)*) => {};
}

macro_rules! if_05 {
    ($($tokens:tt)*) => { $($tokens)* };
}

pub(super) use {if_04, if_05};

macro_rules! adapt_direction {
    (
        decrypts: $decrypt:literal, cipher: $Cipher:ident, with_backend: $with_backend:ident,
        closure: $Closure:ident, backends: [$Backend:ident, $ModeBackend:ident],
        methods: [$block:ident, $batch:ident, $tail:ident],
    ) => {
        impl<C: $Cipher> Direction<$decrypt> for C {
            #[inline(always)]
            fn one_block(&mut self, closure: OneBlock<'_, C::BlockSize, $decrypt>) {
                C::$with_backend(self, closure);
            }

            #[inline(always)]
            fn if_ours(&mut self, closure: IfOurs<'_, C::BlockSize, $decrypt>) {
                C::$with_backend(self, closure);
            }

            #[inline(always)]
            fn by_backend<S: Clone>(&mut self, job: Job<'_, C::BlockSize, S, impl Mode<C::BlockSize, S, $decrypt>>) {
                C::$with_backend(self, job);
            }
        }

        impl<N: Length, S: Clone, M: Mode<N, S, $decrypt>> $Closure for Job<'_, N, S, M> {
            #[inline(always)]
            fn call<B: $Backend<BlockSize = N>>(self, backend: &B) {
                self.run::<$decrypt, B>(backend);
            }
        }

        impl<B: $Backend> Backend<B, $decrypt> for &B {
            #[inline(always)]
            fn block(&mut self, block: &mut Block<B>) {
                B::$block(self, block.into());
            }

            #[inline(always)]
            fn batch(&mut self, batch: &mut ParBlocks<B>) {
                B::$batch(self, batch.into());
            }

            #[inline(always)]
            fn tail(&mut self, blocks: &mut [Block<B>]) {
                B::$tail(self, blocks.into());
            }
        }

        impl<N: Length, F: FnMut(InOutBuf<'_, '_, Array<u8, N>>)> $ModeBackend for Runs<N, F> {
            #[inline(always)]
            fn $block(&mut self, block: InOut<'_, '_, Block<Self>>) {
                self.one(block);
            }

            #[inline(always)]
            fn $batch(&mut self, batch: InOut<'_, '_, ParBlocks<Self>>) {
                self.many(batch.into_buf());
            }

            #[inline(always)]
            fn $tail(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                self.many(blocks);
            }
        }
    };
}

adapt_direction! {
    decrypts: false, cipher: BlockCipherEncrypt, with_backend: encrypt_with_backend,
    closure: BlockCipherEncClosure, backends: [BlockCipherEncBackend, BlockModeEncBackend],
    methods: [encrypt_block, encrypt_par_blocks, encrypt_tail_blocks],
}

adapt_direction! {
    decrypts: true, cipher: BlockCipherDecrypt, with_backend: decrypt_with_backend,
    closure: BlockCipherDecClosure, backends: [BlockCipherDecBackend, BlockModeDecBackend],
    methods: [decrypt_block, decrypt_par_blocks, decrypt_tail_blocks],
}

pub(super) use cipher::StreamCipherBackend as StreamBackend;
