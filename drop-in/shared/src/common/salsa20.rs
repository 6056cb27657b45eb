//! Salsa20, its reduced forms, and XSalsa.

use super::blocks::{self, Blocks, as_bytes, as_run};
use super::keystream::keystream_methods;
use super::modes::driver::Runs;
use super::traits::cipher::consts::{U4, U6, U8, U10, U16, U24, U32, U64};
use super::traits::cipher::{StreamCipherCoreWrapper, typenum::Unsigned};
use super::traits::{Array, StreamClosure, cipher, if_05};
use core::marker::PhantomData;
use widecipher::stand_in::{RawStream, Salsa};

/// Salsa20/8, whose margin of security is thin.
pub type Salsa8 = StreamCipherCoreWrapper<SalsaCore<U4>>;
/// Salsa20/12.
pub type Salsa12 = StreamCipherCoreWrapper<SalsaCore<U6>>;
/// Salsa20/20.
pub type Salsa20 = StreamCipherCoreWrapper<SalsaCore<U10>>;
/// [`Salsa8`] with a nonce of 24 bytes.
pub type XSalsa8 = StreamCipherCoreWrapper<XSalsaCore<U4>>;
/// [`Salsa12`] with a nonce of 24 bytes.
pub type XSalsa12 = StreamCipherCoreWrapper<XSalsaCore<U6>>;
/// [`Salsa20`] with a nonce of 24 bytes.
pub type XSalsa20 = StreamCipherCoreWrapper<XSalsaCore<U10>>;

/// The key of every form.
pub type Key = Array<u8, U32>;
/// The nonce of Salsa.
pub type Nonce = Array<u8, U8>;
/// The nonce of XSalsa.
pub type XNonce = Array<u8, U24>;

/// HSalsa with `R` double rounds, by which XSalsa derives its key.
pub fn hsalsa<R: Unsigned>(key: &Key, input: &Array<u8, U16>) -> Array<u8, U32> {
    RawStream::<Salsa>::derive_key(key.as_ref(), input.as_ref(), R::U32).into()
}

macro_rules! salsa_core {
    ($(#[$meta:meta])* pub struct $Core:ident; nonce_size: $NonceSize:ident,) => {
        $(#[$meta])*
        pub struct $Core<R: Unsigned>(RawStream<Salsa>, PhantomData<R>);

        impl<R: Unsigned> $Core<R> {
            #[inline(always)]
            fn process<const XOR: bool>(&mut self, blocks: Blocks<'_, '_, U64>) {
                let mut data = as_bytes(blocks);
                if let (false, Ok(block)) = (XOR, data.get_out().try_into()) {
                    return self.0.write_block(block);
                }
                self.0.apply(if XOR { data } else { blocks::zeroed(data) }.into_chunks().0);
            }
        }

        impl<R: Unsigned> cipher::KeySizeUser for $Core<R> {
            type KeySize = U32;
        }

        impl<R: Unsigned> cipher::IvSizeUser for $Core<R> {
            type IvSize = $NonceSize;
        }

        impl<R: Unsigned> cipher::BlockSizeUser for $Core<R> {
            type BlockSize = U64;
        }

        impl<R: Unsigned> cipher::KeyIvInit for $Core<R> {
            #[inline]
            fn new(key: &Key, iv: &cipher::Iv<Self>) -> Self {
                Self(RawStream::new(key.as_ref(), iv, R::U32), PhantomData)
            }
        }

        impl<R: Unsigned> cipher::StreamCipherCore for $Core<R> {
            #[inline]
            fn remaining_blocks(&self) -> Option<usize> {
                (!self.0.counter()).try_into().ok()
            }

            keystream_methods!();
        }

        impl<R: Unsigned> cipher::StreamCipherSeekCore for $Core<R> {
            type Counter = u64;

            #[inline]
            fn get_block_pos(&self) -> u64 {
                self.0.counter()
            }

            #[inline]
            fn set_block_pos(&mut self, pos: u64) {
                self.0.set_counter(pos);
            }
        }

        #[cfg(feature = "zeroize")]
        impl<R: Unsigned> cipher::zeroize::ZeroizeOnDrop for $Core<R> {}
    };
}

salsa_core! {
    /// Salsa on whole blocks, with `R` double rounds: at least one.
    pub struct SalsaCore;
    nonce_size: U8,
}

salsa_core! {
    /// XSalsa on whole blocks, with `R` double rounds: at least one.
    pub struct XSalsaCore;
    nonce_size: U24,
}

impl<R: Unsigned> SalsaCore<R> {
    /// From the sixteen words of any matrix, as scrypt needs.
    #[inline]
    pub fn from_raw_state(state: [u32; 16]) -> Self {
        Self(RawStream::from_words(state, R::U32), PhantomData)
    }
}
