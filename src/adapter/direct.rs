//! How the stand-ins for the mode crates, which take any cipher, find one of ours.
//!
//! They pass a closure of a type from this file to `encrypt_with_backend` or its sibling. Our ciphers know those types,
//! and skip the backend.

use crate::engine::block::{Algorithm, CipherRef, Instance};
use cipher::array::ArraySize;
use cipher::consts::{U8, U16};
use core::marker::PhantomData;
use core::mem::ManuallyDrop;

/// One direction of one of our ciphers, for code that knows its block size only at run time.
///
/// Its field is private, or a key that only encrypts could be given the other direction:
///
/// ```compile_fail
/// use widecipher::stand_in::Direct;
///
/// fn reversed<'a>(cipher: Direct<'a, false>) -> Direct<'a, true> {
///     Direct(cipher.0)
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Direct<'a, const DECRYPT: bool>(pub(crate) BySize<'a>);

#[derive(Clone, Copy)]
pub(crate) enum BySize<'a> {
    Narrow(CipherRef<'a, U8>),
    Wide(CipherRef<'a, U16>),
}

impl<'a> From<CipherRef<'a, U8>> for BySize<'a> {
    #[inline(always)]
    fn from(cipher: CipherRef<'a, U8>) -> Self {
        Self::Narrow(cipher)
    }
}

impl<'a> From<CipherRef<'a, U16>> for BySize<'a> {
    #[inline(always)]
    fn from(cipher: CipherRef<'a, U16>) -> Self {
        Self::Wide(cipher)
    }
}

impl<'a, const DECRYPT: bool> Direct<'a, DECRYPT> {
    #[inline(always)]
    pub(crate) fn wide(self) -> CipherRef<'a, U16> {
        let BySize::Wide(cipher) = self.0 else { panic!("this mode needs blocks of 16 bytes") };
        cipher
    }
}

/// A closure whose function our ciphers call, and all others ignore.
pub struct IfOurs<'a, N, const DECRYPT: bool>(pub &'a mut dyn FnMut(Direct<'_, DECRYPT>), pub PhantomData<N>);

/// A closure that has any cipher process one block in place. Ours do so without choosing a backend.
pub struct OneBlock<'a, N, const DECRYPT: bool>(pub &'a mut [u8], pub PhantomData<N>);

/// Does what a closure from this file asks. Any other is given back.
#[inline(always)]
pub(crate) fn answer<A: Algorithm, const DECRYPT: bool, F>(instance: &Instance<A>, closure: F) -> Option<F>
where
    for<'a> BySize<'a>: From<CipherRef<'a, A::BlockSize>>,
{
    #[allow(unsafe_code)]
    // SAFETY: the types differ only in a lifetime, and what the closure borrows outlives this call.
    unsafe {
        if typeid::of::<F>() == typeid::of::<OneBlock<'_, A::BlockSize, DECRYPT>>() {
            let one: OneBlock<'_, A::BlockSize, DECRYPT> = core::mem::transmute_copy(&ManuallyDrop::new(closure));
            instance.process_block::<DECRYPT>(whole_block(one.0).into());
            None
        } else if typeid::of::<F>() == typeid::of::<IfOurs<'_, A::BlockSize, DECRYPT>>() {
            let work: IfOurs<'_, A::BlockSize, DECRYPT> = core::mem::transmute_copy(&ManuallyDrop::new(closure));
            work.0(Direct(instance.cipher_ref().into()));
            None
        } else {
            Some(closure)
        }
    }
}

#[inline(always)]
pub(crate) fn whole_block<N: ArraySize>(bytes: &mut [u8]) -> &mut cipher::Array<u8, N> {
    bytes.try_into().expect("one block")
}

impl<N: ArraySize, const DECRYPT: bool> cipher::BlockSizeUser for IfOurs<'_, N, DECRYPT> {
    type BlockSize = N;
}

impl<N: ArraySize, const DECRYPT: bool> cipher::BlockSizeUser for OneBlock<'_, N, DECRYPT> {
    type BlockSize = N;
}

macro_rules! closures {
    (decrypts: $decrypt:literal, closure: $Closure:ident, backend: $Backend:ident, block: $block:ident) => {
        impl<N: ArraySize> cipher::$Closure for IfOurs<'_, N, $decrypt> {
            #[inline(always)]
            fn call<B: cipher::$Backend<BlockSize = N>>(self, _: &B) {}
        }

        impl<N: ArraySize> cipher::$Closure for OneBlock<'_, N, $decrypt> {
            #[inline(always)]
            fn call<B: cipher::$Backend<BlockSize = N>>(self, backend: &B) {
                backend.$block(whole_block(self.0).into());
            }
        }
    };
}

closures!(decrypts: false, closure: BlockCipherEncClosure, backend: BlockCipherEncBackend, block: encrypt_block);
closures!(decrypts: true, closure: BlockCipherDecClosure, backend: BlockCipherDecBackend, block: decrypt_block);

#[cfg(feature = "cipher04")]
const _: () = {
    use cipher04::{BlockBackend, BlockClosure, BlockSizeUser, generic_array::ArrayLength};

    impl<N: ArrayLength<u8>, const DECRYPT: bool> BlockSizeUser for IfOurs<'_, N, DECRYPT> {
        type BlockSize = N;
    }

    impl<N: ArrayLength<u8>, const DECRYPT: bool> BlockSizeUser for OneBlock<'_, N, DECRYPT> {
        type BlockSize = N;
    }

    impl<N: ArrayLength<u8>, const DECRYPT: bool> BlockClosure for IfOurs<'_, N, DECRYPT> {
        #[inline(always)]
        fn call<B: BlockBackend<BlockSize = N>>(self, _: &mut B) {}
    }

    impl<N: ArrayLength<u8>, const DECRYPT: bool> BlockClosure for OneBlock<'_, N, DECRYPT> {
        #[inline(always)]
        fn call<B: BlockBackend<BlockSize = N>>(self, backend: &mut B) {
            backend.proc_block_inplace(self.0.into());
        }
    }
};
