//! GCM, NIST SP 800-38D: whole messages through [`Gcm`], and messages in pieces.

pub(super) mod message;
mod pieces;
mod whole;

pub use pieces::{Encryptor, UnverifiedDecryptor};

use super::Encrypts;
use super::authentication::shortened;
use crate::adapter::aead_traits;
use crate::adapter::keying::{Held, Parts};
use crate::cpu::make_secret;
use crate::engine::universal::ghash::{HashKey, Multiplier};
use crate::hash::ghash::GhashAlgorithm;
use crate::kernel::{Choice, Error, Kernel, Selection};
use cipher::array::ArraySize;
use cipher::consts::{U12, U16};
use cipher::{Array, InOutBuf};
use core::marker::PhantomData;
use message::Keys;

/// Authenticated encryption in GCM, for this crate's ciphers with 16-byte blocks, byte for byte as in `aes-gcm`.
///
/// **Never use one key and nonce for two messages.** That reveals their XOR, and lets anyone forge tags.
///
/// A tag has 12 to 16 bytes. Tags of 4 and 8 bytes build too, but are safe only within the limits of appendix C of NIST
/// SP 800-38D. A nonce has any size, and 12 bytes are quickest; an empty one is an error. The text may have
/// 2<sup>36</sup> − 32 bytes, and the associated data 2<sup>61</sup> − 1. When a call on a whole message fails, its
/// output is as it was before.
///
/// For a nonce whose length is known only at run time, see [`encrypt_with_any_nonce`](Self::encrypt_with_any_nonce)
/// and the three methods after it.
///
/// **Is it constant-time?** When its cipher is, as it is by default. Every kernel of GHASH is.
///
/// It needs the feature `aead`. `alloc` adds the methods of [`aead::Aead`](https://docs.rs/aead/0.6), and `zeroize`
/// wipes it on drop.
///
/// ```
/// use widecipher::aead::{AeadInOut, KeyInit};
/// use widecipher::{Aes256, modes::Gcm};
///
/// let gcm = Gcm::<Aes256>::new(&[1; 32].into());
/// let (nonce, mut data) = ([2; 12].into(), [0; 1500]);
/// let tag = gcm.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// assert!(gcm.decrypt_inout_detached(&nonce, b"another", data.as_mut_slice().into(), &tag).is_err());
/// gcm.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(data, [0; 1500]);
/// # Ok::<(), widecipher::aead::Error>(())
/// ```
///
/// Another size of tag does not build:
///
/// ```compile_fail
/// use widecipher::aead::{KeyInit, consts::{U11, U12}};
///
/// widecipher::modes::Gcm::<widecipher::Aes128, U12, U11>::new(&[1; 16].into());
/// ```
pub struct Gcm<C, NonceSize = U12, TagSize = U16> {
    held: Held<Parts<C, State<NonceSize, TagSize>>>,
}

type State<NonceSize, TagSize> = (HashKey, PhantomData<(NonceSize, TagSize)>);

aead_traits!(mode: Gcm, name: "Gcm", bounds: [Encrypts<BlockSize = U16>]);

impl<C: Encrypts<BlockSize = U16>, NonceSize: ArraySize, TagSize: ArraySize> Gcm<C, NonceSize, TagSize> {
    /// Every kernel of GHASH that is built for this target, whether or not this CPU can run it. The quickest is first.
    pub fn ghash_kernels() -> impl Iterator<Item = Kernel> {
        Selection::<GhashAlgorithm>::by_default().kernels()
    }

    /// The kernel of GHASH that this instance uses.
    ///
    /// From `new` and `from` it is the quickest, or the one that the cipher's kernel can run between its rounds. After
    /// [`with_kernel`](crate::KernelSelect::with_kernel), it has vectors of 256 or 512 bits only if the named kernel does,
    /// and is `portable` if that is.
    pub fn ghash_kernel(&self) -> Kernel {
        self.held.state.0.kernel()
    }

    /// Uses the named one of [`ghash_kernels`](Self::ghash_kernels). Fails, naming the cause, on an unknown name or a
    /// missing CPU feature.
    pub fn with_ghash_kernel(cipher: C, name: &str) -> Result<Self, Error> {
        let multiplier = Multiplier::named::<GhashAlgorithm>(name)?;
        make_secret(|| Ok(Self { held: Held::new(&cipher, |cipher| Self::derive_for(cipher, multiplier)) }))
    }

    /// Starts to encrypt a message that comes in pieces. Only an empty nonce fails.
    pub fn encryptor(&self, nonce: &Array<u8, NonceSize>) -> Result<Encryptor<'_, C, TagSize>, Error> {
        self.encryptor_with_any_nonce(nonce)
    }

    /// Starts to decrypt a message that comes in pieces. Only an empty nonce fails.
    pub fn unverified_decryptor(
        &self,
        nonce: &Array<u8, NonceSize>,
    ) -> Result<UnverifiedDecryptor<'_, C, TagSize>, Error> {
        self.unverified_decryptor_with_any_nonce(nonce)
    }

    /// Encrypts a whole message under a nonce of any length, whatever `NonceSize` is, and gives the tag.
    ///
    /// An empty nonce is an [`Error::IvLength`], and data past a limit an [`Error::TooLong`].
    ///
    /// ```
    /// use widecipher::{Aes128, Error, aead::KeyInit, modes::Gcm};
    ///
    /// let gcm = Gcm::<Aes128>::new(&[1; 16].into());
    /// let (nonce, mut data) = (vec![2; 60], [0; 1500]);
    /// let tag = gcm.encrypt_with_any_nonce(&nonce, b"header", data.as_mut_slice().into())?;
    /// gcm.decrypt_with_any_nonce(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
    /// assert_eq!(data, [0; 1500]);
    ///
    /// let refusal = gcm.encrypt_with_any_nonce(&[], b"header", data.as_mut_slice().into());
    /// assert!(matches!(refusal, Err(Error::IvLength { length: 0, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn encrypt_with_any_nonce(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Array<u8, TagSize>, Error> {
        self.seal(nonce, associated_data, buffer)
    }

    /// Undoes [`encrypt_with_any_nonce`](Self::encrypt_with_any_nonce). It has the same errors, and
    /// [`Error::WrongTag`].
    #[inline]
    pub fn decrypt_with_any_nonce(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Array<u8, TagSize>,
    ) -> Result<(), Error> {
        self.open(nonce, associated_data, buffer, tag)
    }

    /// [`encryptor`](Self::encryptor) with a nonce of any length, whatever `NonceSize` is. Only an empty one fails.
    #[inline]
    pub fn encryptor_with_any_nonce(&self, nonce: &[u8]) -> Result<Encryptor<'_, C, TagSize>, Error> {
        Self::check_nonce(nonce)?;
        make_secret(|| Ok(Encryptor::new(&self.held.cipher, &self.held.state.0, nonce)))
    }

    /// [`unverified_decryptor`](Self::unverified_decryptor) with a nonce of any length, whatever `NonceSize` is. Only an
    /// empty one fails.
    #[inline]
    pub fn unverified_decryptor_with_any_nonce(
        &self,
        nonce: &[u8],
    ) -> Result<UnverifiedDecryptor<'_, C, TagSize>, Error> {
        Self::check_nonce(nonce)?;
        make_secret(|| Ok(UnverifiedDecryptor::new(&self.held.cipher, &self.held.state.0, nonce)))
    }

    /// With an empty nonce the tag's mask is the hash key, so one tag reveals that.
    #[inline(always)]
    fn check_nonce(nonce: &[u8]) -> Result<(), Error> {
        if nonce.is_empty() { Err(Error::IvLength { length: 0, expected: "at least 1" }) } else { Ok(()) }
    }

    #[inline(always)]
    fn derive(cipher: &C, choice: Choice<'_>) -> State<NonceSize, TagSize> {
        Self::derive_for(cipher, message::multiplier_for(cipher.cipher_ref(), choice))
    }

    #[inline(always)]
    fn derive_for(cipher: &C, multiplier: Multiplier) -> State<NonceSize, TagSize> {
        const { assert!(matches!(TagSize::USIZE, 4 | 8 | 12..=16), "a tag of GCM has 4, 8, or 12 to 16 bytes") };
        (message::hash_key(cipher.cipher_ref(), multiplier), PhantomData)
    }

    #[inline(always)]
    fn keys(&self) -> Keys<'_> {
        Keys { cipher: self.held.cipher.cipher_ref(), hash: &self.held.state.0 }
    }

    #[inline(always)]
    fn seal(
        &self,
        nonce: &[u8],
        associated: &[u8],
        mut data: InOutBuf<'_, '_, u8>,
    ) -> Result<Array<u8, TagSize>, Error> {
        Self::check_nonce(nonce)?;
        let mut tag = Default::default();
        self.keys().seal(nonce, associated, &mut data, &mut tag)?;
        Ok(shortened(tag))
    }

    #[inline(always)]
    fn open(&self, nonce: &[u8], associated: &[u8], mut data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> Result<(), Error> {
        Self::check_nonce(nonce)?;
        self.keys().open(nonce, associated, &mut data, tag)
    }
}
