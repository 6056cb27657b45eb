//! The authenticated modes. widecipher has their code, and takes any cipher for it.

#[cfg(feature = "ccm")]
pub mod ccm;
#[cfg(feature = "chacha20poly1305")]
pub mod chacha20poly1305;
pub mod gcm;
#[cfg(feature = "gcm-siv")]
pub mod gcm_siv;
pub mod ocb;

use super::common::blocks::{Block, Bytes, split_blocks};
use super::common::modes::driver::may_be_ours;
use super::traits::cipher::consts::U16;
use super::traits::{Decrypt, Encrypt, Length, aead, cipher, if_04, if_05};
use core::marker::PhantomData;
use widecipher::stand_in::{Direct, IfOurs};

/// Defines a function that runs `work` on one direction of any cipher: on its kernels if it is one of ours.
macro_rules! direction {
    ($name:ident, decrypts: $decrypt:literal, $Trait:ident, $with_backend:ident, $blocks:ident) => {
        #[inline(always)]
        fn $name<C: $Trait<BlockSize = U16>, R>(cipher: &C, mut work: impl FnMut(Direct<'_, $decrypt>) -> R) -> R {
            let mut result = None;
            if may_be_ours(cipher) {
                cipher.$with_backend(IfOurs::<_, $decrypt>(&mut |ours| result = Some(work(ours)), PhantomData));
            }
            let foreign: &dyn Fn(&mut [u8]) = &|bytes| cipher.$blocks(split_blocks(bytes).0);
            // `unwrap_or_else` would put `work` in a closure, which is not always inlined.
            match result {
                Some(result) => result,
                None => work(Direct::foreign(&foreign)),
            }
        }
    };
}

direction!(encrypting, decrypts: false, Encrypt, encrypt_with_backend, encrypt_blocks);
direction!(decrypting, decrypts: true, Decrypt, decrypt_with_backend, decrypt_blocks);

#[inline(always)]
fn shortened<N: Length>(tag: widecipher::Block) -> Block<N> {
    let mut short = Block::default();
    short.copy_from_slice(&tag[..N::USIZE]);
    short
}

/// The traits of `aead`, for a type with `From<C>`, and with `seal` and `open` for the sizes `N` and `T`. `bounds` are
/// those of the cipher `C`, and `declared` is any that the type itself puts on it.
macro_rules! aead_traits {
    (
        keying: impl[$($generics:tt)*] $Type:ty, name: $name:literal, bounds: [$($Bound:tt)+]
        $(, declared: $Declared:path)?
    ) => {
        impl<C: aead::KeySizeUser $(+ $Declared)?, $($generics)*> aead::KeySizeUser for $Type {
            type KeySize = C::KeySize;
        }

        impl<C: $($Bound)+ + aead::KeyInit, $($generics)*> aead::KeyInit for $Type {
            #[inline]
            fn new(key: &aead::Key<Self>) -> Self {
                C::new(key).into()
            }
        }

        if_05! {
            impl<C $(: $Declared)?, $($generics)*> core::fmt::Debug for $Type {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.debug_struct($name).finish_non_exhaustive()
                }
            }
        }
    };

    (messages: impl[$($generics:tt)*] $Type:ty, bounds: [$($Bound:tt)+] $(, declared: $Declared:path)?) => {
        impl<C $(: $Declared)?, $($generics)*> aead::AeadCore for $Type {
            type NonceSize = N;
            type TagSize = T;
            if_04!(type CiphertextOverhead = cipher::consts::U0;);
            if_05!(const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;);
        }

        if_04! {
            impl<C: $($Bound)+, $($generics)*> aead::AeadInPlace for $Type {
                #[inline]
                fn encrypt_in_place_detached(
                    &self,
                    nonce: &Block<N>,
                    associated_data: &[u8],
                    buffer: &mut [u8],
                ) -> aead::Result<Block<T>> {
                    self.seal(nonce, associated_data, buffer.into()).map(shortened).ok_or(aead::Error)
                }

                #[inline]
                fn decrypt_in_place_detached(
                    &self,
                    nonce: &Block<N>,
                    associated_data: &[u8],
                    buffer: &mut [u8],
                    tag: &Block<T>,
                ) -> aead::Result<()> {
                    self.open(nonce, associated_data, buffer.into(), tag).ok_or(aead::Error)
                }
            }
        }

        if_05! {
            impl<C: $($Bound)+, $($generics)*> aead::AeadInOut for $Type {
                #[inline]
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Block<N>,
                    associated_data: &[u8],
                    buffer: Bytes<'_, '_>,
                ) -> aead::Result<Block<T>> {
                    self.seal(nonce, associated_data, buffer).map(shortened).ok_or(aead::Error)
                }

                #[inline]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Block<N>,
                    associated_data: &[u8],
                    buffer: Bytes<'_, '_>,
                    tag: &Block<T>,
                ) -> aead::Result<()> {
                    self.open(nonce, associated_data, buffer, tag).ok_or(aead::Error)
                }
            }
        }
    };
}

use aead_traits;
