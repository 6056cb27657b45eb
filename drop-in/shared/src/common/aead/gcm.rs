//! GCM, NIST SP 800-38D.

use super::*;
use widecipher::stand_in::GcmKey;

if_04! {
    /// The most bytes of associated data.
    pub const A_MAX: u64 = 1 << 36;
    /// The original's limit on the bytes of plaintext. The counter allows 32 fewer.
    pub const P_MAX: u64 = 1 << 36;
    /// The same with a tag.
    pub const C_MAX: u64 = P_MAX + 16;
}

if_05! {
    /// The most bytes of associated data.
    pub const A_MAX: u64 = (1 << 61) - 1;
    /// The most bytes of text.
    pub const P_MAX: u64 = (1 << 36) - 32;
}

/// A nonce of this many bytes.
pub type Nonce<NonceSize> = Block<NonceSize>;

/// A tag of this many bytes.
pub type Tag<TagSize = U16> = Block<TagSize>;

/// The sizes that a tag can have.
pub trait TagSize: sealed::TagSize {}
impl<T: sealed::TagSize> TagSize for T {}

mod sealed {
    use super::cipher::consts::*;

    pub trait TagSize: super::Length {}
    impl TagSize for U12 {}
    impl TagSize for U13 {}
    impl TagSize for U14 {}
    impl TagSize for U15 {}
    impl TagSize for U16 {}
    super::if_05! {
        #[cfg(feature = "short-tags")]
        impl TagSize for U4 {}
        #[cfg(feature = "short-tags")]
        impl TagSize for U8 {}
    }
}

/// GCM for any cipher with blocks of 16 bytes.
#[derive(Clone)]
pub struct AesGcm<Aes, NonceSize, TagSize: self::TagSize = U16> {
    cipher: Aes,
    key: GcmKey,
    sizes: PhantomData<(NonceSize, TagSize)>,
}

impl<C: Encrypt<BlockSize = U16>, N, T: TagSize> From<C> for AesGcm<C, N, T> {
    #[inline]
    fn from(cipher: C) -> Self {
        Self { key: encrypting(&cipher, GcmKey::new), cipher, sizes: PhantomData }
    }
}

impl<C: Encrypt<BlockSize = U16>, N, T: TagSize> AesGcm<C, N, T> {
    #[inline(always)]
    fn seal(&self, nonce: &[u8], associated: &[u8], mut data: Bytes<'_, '_>) -> Option<widecipher::Block> {
        (associated.len() as u64 <= A_MAX).then_some(())?;
        let mut tag = Default::default();
        encrypting(
            &self.cipher,
            #[inline(always)]
            |cipher| self.key.seal(cipher, nonce, associated, &mut data, &mut tag).ok(),
        )?;
        Some(tag)
    }

    #[inline(always)]
    fn open(&self, nonce: &[u8], associated: &[u8], mut data: Bytes<'_, '_>, tag: &[u8]) -> Option<()> {
        (associated.len() as u64 <= A_MAX).then_some(())?;
        encrypting(
            &self.cipher,
            #[inline(always)]
            |cipher| self.key.open(cipher, nonce, associated, &mut data, tag).ok(),
        )
    }
}

aead_traits!(keying: impl[N, T: TagSize] AesGcm<C, N, T>, name: "AesGcm", bounds: [Encrypt<BlockSize = U16>]);
aead_traits!(messages: impl[N: Length, T: TagSize] AesGcm<C, N, T>, bounds: [Encrypt<BlockSize = U16>]);

#[cfg(feature = "zeroize")]
impl<C: cipher::zeroize::ZeroizeOnDrop, N, T: TagSize> cipher::zeroize::ZeroizeOnDrop for AesGcm<C, N, T> {}
