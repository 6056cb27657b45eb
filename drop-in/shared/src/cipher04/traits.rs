//! The traits of `cipher` 0.4, under the names that `common/` uses.

use super::common::modes::driver::{Backend, Direction, Job, Mode, Runs};
#[cfg(feature = "cipher04-aead")]
pub use aead05 as aead;
use cipher::generic_array::ArrayLength;
use cipher::inout::{InOut, InOutBuf};
use cipher::*;
pub use cipher::{
    BlockClosure as DecryptClosure, BlockClosure as EncryptClosure, BlockDecrypt as Decrypt, BlockEncrypt as Encrypt,
    Counter, StreamBackend, StreamClosure, crypto_common as common, generic_array::GenericArray as Array,
};
#[cfg(feature = "cipher04-cmac")]
pub use digest010 as digest;
#[cfg(feature = "cipher04-universal")]
pub use universal_hash05 as universal_hash;
pub use widecipher::cipher04 as cipher;
use widecipher::stand_in::{IfOurs, OneBlock};

macro_rules! if_04 {
    ($($tokens:tt)*) => { $($tokens)* };
}

macro_rules! if_05 {
    ($($tokens:tt)*) => {};
}

pub(super) use {if_04, if_05};

/// Any `ArrayLength<u8>`.
pub trait Length: ArrayLength<u8> {}
impl<N: ArrayLength<u8>> Length for N {}

/// Any block cipher that encrypts.
pub trait Encrypts: BlockEncryptMut + BlockCipher {}
impl<C: BlockEncryptMut + BlockCipher> Encrypts for C {}

/// Any block cipher that decrypts.
pub trait Decrypts: BlockDecryptMut + BlockCipher {}
impl<C: BlockDecryptMut + BlockCipher> Decrypts for C {}

/// One closure trait serves both directions here, so the job must carry its own.
struct Directed<J, const DECRYPT: bool>(J);

impl<J: BlockSizeUser, const DECRYPT: bool> BlockSizeUser for Directed<J, DECRYPT> {
    type BlockSize = J::BlockSize;
}

impl<N: Length, S: Clone, M: Mode<N, S, DECRYPT>, const DECRYPT: bool> BlockClosure
    for Directed<Job<'_, N, S, M>, DECRYPT>
{
    #[inline(always)]
    fn call<B: BlockBackend<BlockSize = N>>(self, backend: &mut B) {
        self.0.run::<DECRYPT, B>(backend);
    }
}

macro_rules! adapt_direction {
    (decrypts: $decrypt:literal, cipher: $Cipher:ident, with_backend: $with_backend:ident) => {
        impl<C: $Cipher> Direction<$decrypt> for C {
            #[inline(always)]
            fn one_block(&mut self, closure: OneBlock<'_, C::BlockSize, $decrypt>) {
                self.$with_backend(closure);
            }

            #[inline(always)]
            fn if_ours(&mut self, closure: IfOurs<'_, C::BlockSize, $decrypt>) {
                self.$with_backend(closure);
            }

            #[inline(always)]
            fn by_backend<S: Clone>(&mut self, job: Job<'_, C::BlockSize, S, impl Mode<C::BlockSize, S, $decrypt>>) {
                self.$with_backend(Directed::<_, $decrypt>(job));
            }
        }
    };
}

adapt_direction!(decrypts: false, cipher: Encrypts, with_backend: encrypt_with_backend_mut);
adapt_direction!(decrypts: true, cipher: Decrypts, with_backend: decrypt_with_backend_mut);

impl<B: BlockBackend, const DECRYPT: bool> Backend<B, DECRYPT> for &mut B {
    #[inline(always)]
    fn block(&mut self, block: &mut Block<B>) {
        self.proc_block_inplace(block);
    }

    #[inline(always)]
    fn batch(&mut self, batch: &mut ParBlocks<B>) {
        self.proc_par_blocks_inplace(batch);
    }

    #[inline(always)]
    fn tail(&mut self, blocks: &mut [Block<B>]) {
        self.proc_tail_blocks_inplace(blocks);
    }
}

impl<N: Length, F: FnMut(InOutBuf<'_, '_, Array<u8, N>>)> BlockBackend for Runs<N, F> {
    #[inline(always)]
    fn proc_block(&mut self, block: InOut<'_, '_, Block<Self>>) {
        self.one(block);
    }

    #[inline(always)]
    fn proc_par_blocks(&mut self, batch: InOut<'_, '_, ParBlocks<Self>>) {
        self.many(batch.into_buf());
    }

    #[inline(always)]
    fn proc_tail_blocks(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.many(blocks);
    }
}
