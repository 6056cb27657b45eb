//! ChaCha20-Poly1305, RFC 8439, over any stream cipher.

if_04! { use super::super::chacha20 as ciphers; }
if_05! { use super::super::chacha20::ciphers; }
use super::cipher::consts::{U12, U24, U32};
use super::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use super::*;
use ciphers::{ChaCha8, ChaCha12, ChaCha20, XChaCha8, XChaCha12, XChaCha20};
use widecipher::stand_in::AnyStream;

/// The size of the tag, for `aead_traits!`.
type T = U16;

/// The key of every form.
pub type Key = Block<U32>;
/// The nonce of [`ChaCha20Poly1305`].
pub type Nonce = Block<U12>;
/// The nonce of [`XChaCha20Poly1305`].
pub type XNonce = Block<U24>;
/// The tag of every form.
pub type Tag = Block<U16>;

/// The form of RFC 8439.
pub type ChaCha20Poly1305 = ChaChaPoly1305<ChaCha20, U12>;
/// [`ChaCha20Poly1305`] with 12 rounds.
pub type ChaCha12Poly1305 = ChaChaPoly1305<ChaCha12, U12>;
/// [`ChaCha20Poly1305`] with 8 rounds, whose margin of security is thin.
pub type ChaCha8Poly1305 = ChaChaPoly1305<ChaCha8, U12>;
/// [`ChaCha20Poly1305`] with a nonce of 24 bytes.
pub type XChaCha20Poly1305 = ChaChaPoly1305<XChaCha20, U24>;
/// [`ChaCha12Poly1305`] with a nonce of 24 bytes.
pub type XChaCha12Poly1305 = ChaChaPoly1305<XChaCha12, U24>;
/// [`ChaCha8Poly1305`] with a nonce of 24 bytes.
pub type XChaCha8Poly1305 = ChaChaPoly1305<XChaCha8, U24>;

/// The construction over the stream cipher `C`, whose nonce has `N` bytes.
pub struct ChaChaPoly1305<C, N: Length = U12> {
    key: Key,
    cipher: PhantomData<(C, N)>,
}

/// The rounds of `C`, if it is one of ours.
#[inline(always)]
fn rounds_of<C>() -> Option<u32> {
    match typeid::of::<C>() {
        id if id == typeid::of::<ChaCha20>() || id == typeid::of::<XChaCha20>() => Some(20),
        id if id == typeid::of::<ChaCha12>() || id == typeid::of::<XChaCha12>() => Some(12),
        id if id == typeid::of::<ChaCha8>() || id == typeid::of::<XChaCha8>() => Some(8),
        _ => None,
    }
}

impl<C: KeyIvInit<KeySize = U32, IvSize = N> + StreamCipher, N: Length> ChaChaPoly1305<C, N> {
    #[inline(always)]
    fn with_keystream<R>(&self, nonce: &Block<N>, work: impl FnOnce(AnyStream<'_>) -> R) -> R {
        if let Some(rounds) = rounds_of::<C>() {
            return work(AnyStream::ChaCha(self.key.as_ref(), nonce, rounds));
        }
        let mut cipher = C::new(&self.key, nonce);
        work(AnyStream::Foreign(&mut |bytes| cipher.apply_keystream(bytes)))
    }

    #[inline(always)]
    fn seal(&self, nonce: &Block<N>, associated: &[u8], mut data: Bytes<'_, '_>) -> Option<widecipher::Block> {
        self.with_keystream(nonce, |keystream| keystream.seal(associated, &mut data).ok())
    }

    #[inline(always)]
    fn open(&self, nonce: &Block<N>, associated: &[u8], mut data: Bytes<'_, '_>, tag: &[u8]) -> Option<()> {
        self.with_keystream(nonce, |keystream| keystream.open(associated, &mut data, tag).ok())
    }
}

aead_traits! {
    messages: impl[N: Length] ChaChaPoly1305<C, N>,
    bounds: [KeyIvInit<KeySize = U32, IvSize = N> + StreamCipher + StreamCipherSeek]
}

impl<C, N: Length> aead::KeySizeUser for ChaChaPoly1305<C, N> {
    type KeySize = U32;
}

impl<C, N: Length> aead::KeyInit for ChaChaPoly1305<C, N> {
    #[inline]
    fn new(key: &Key) -> Self {
        Self { key: *key, cipher: PhantomData }
    }
}

impl<C, N: Length> Clone for ChaChaPoly1305<C, N> {
    #[inline]
    fn clone(&self) -> Self {
        aead::KeyInit::new(&self.key)
    }
}

if_05! {
    impl<C, N: Length> core::fmt::Debug for ChaChaPoly1305<C, N> {
        fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
            f.debug_struct("ChaChaPoly1305").finish_non_exhaustive()
        }
    }
}

#[cfg(feature = "zeroize")]
const _: () = {
    use cipher::zeroize::{Zeroize, ZeroizeOnDrop};

    impl<C, N: Length> Drop for ChaChaPoly1305<C, N> {
        fn drop(&mut self) {
            self.key.as_mut_slice().zeroize();
        }
    }

    impl<C, N: Length> ZeroizeOnDrop for ChaChaPoly1305<C, N> {}
};
