//! GCM-SIV, RFC 8452.

use super::*;
use aead::{Key, KeyInit};
use widecipher::stand_in::GcmSivKeys;

/// The most bytes of associated data.
pub const A_MAX: u64 = 1 << 36;
/// The most bytes of text.
pub const P_MAX: u64 = 1 << 36;
/// The same with a tag.
pub const C_MAX: u64 = P_MAX + 16;

// The sizes, by the names that `aead_traits!` uses.
type N = cipher::consts::U12;
type T = U16;

/// A nonce of 12 bytes.
pub type Nonce = Block<N>;

/// A tag of 16 bytes.
pub type Tag = Block<T>;

/// GCM-SIV for any cipher with blocks of 16 bytes. It keys another instance of that for each message.
#[derive(Clone)]
pub struct AesGcmSiv<Aes>(Aes);

impl<C: Encrypt<BlockSize = U16>> From<C> for AesGcmSiv<C> {
    #[inline]
    fn from(cipher: C) -> Self {
        Self(cipher)
    }
}

impl<C: Encrypt<BlockSize = U16> + KeyInit> AesGcmSiv<C> {
    /// Runs `work` with the keys for this nonce.
    #[inline(always)]
    fn with_keys<R>(&self, nonce: &Nonce, mut work: impl FnMut(&GcmSivKeys<Key<C>>, Direct<'_, false>) -> R) -> R {
        assert!(size_of::<Key<C>>().is_multiple_of(8), "GCM-SIV derives a key in parts of 8 bytes");
        let mut keys = GcmSivKeys::<Key<C>>::blank();
        encrypting(
            &self.0,
            #[inline(always)]
            |cipher| keys.derive(cipher, nonce.as_ref()),
        );
        encrypting(
            &C::new(keys.cipher_key()),
            #[inline(always)]
            |cipher| work(&keys, cipher),
        )
    }

    #[inline(always)]
    fn seal(&self, nonce: &Nonce, associated: &[u8], mut data: Bytes<'_, '_>) -> Option<widecipher::Block> {
        let mut tag = Default::default();
        self.with_keys(nonce, |keys, cipher| keys.seal(cipher, associated, &mut data, &mut tag).ok())?;
        Some(tag)
    }

    #[inline(always)]
    fn open(&self, nonce: &Nonce, associated: &[u8], mut data: Bytes<'_, '_>, tag: &Tag) -> Option<()> {
        let tag = <&[u8; 16]>::into(tag.as_ref());
        self.with_keys(nonce, |keys, cipher| keys.open(cipher, associated, &mut data, tag).ok())
    }
}

aead_traits!(keying: impl[] AesGcmSiv<C>, name: "AesGcmSiv", bounds: [Encrypt<BlockSize = U16>]);
aead_traits!(messages: impl[] AesGcmSiv<C>, bounds: [Encrypt<BlockSize = U16> + KeyInit]);
