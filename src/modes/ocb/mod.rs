//! OCB, RFC 7253: whole messages through [`Ocb`], and messages in pieces.

pub(super) mod message;
mod pieces;

pub use pieces::{Encryptor, UnverifiedDecryptor};

use super::authentication::shortened;
use super::{Decrypts, Encrypts};
use crate::adapter::aead_traits;
use crate::adapter::keying::{Held, Parts};
use crate::cpu::make_secret;
use crate::engine::block::aead::OcbKeys;
use crate::kernel::{Choice, Error};
use cipher::array::ArraySize;
use cipher::consts::{U12, U16};
use cipher::{Array, InOutBuf};
use core::marker::PhantomData;
use message::Keys;

/// Authenticated encryption in OCB3, for this crate's ciphers with 16-byte blocks, as in OpenPGP and in `ocb3`.
///
/// **Never use one key and nonce for two messages.** That reveals which blocks are equal, and lets anyone forge tags.
///
/// A nonce has 6 to 15 bytes, and a tag 1 to 16. A guessed tag of `n` bytes is right once in 256<sup>`n`</sup> tries.
/// The text and the associated data may each have 2<sup>52</sup> bytes. When a whole message has a wrong tag, a buffer
/// in place holds the ciphertext again, and a separate output holds zeros.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs the feature `aead`. `alloc` adds the methods of [`aead::Aead`](https://docs.rs/aead/0.6), and `zeroize`
/// wipes it on drop.
///
/// ```
/// use widecipher::aead::{AeadInOut, KeyInit, consts::U15};
/// use widecipher::{Camellia256, modes::Ocb};
///
/// let ocb = Ocb::<Camellia256, U15>::new(&[1; 32].into());
/// let (nonce, mut data) = ([2; 15].into(), [0; 1500]);
/// let tag = ocb.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// assert!(ocb.decrypt_inout_detached(&nonce, b"another", data.as_mut_slice().into(), &tag).is_err());
/// ocb.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(data, [0; 1500]);
/// # Ok::<(), widecipher::aead::Error>(())
/// ```
///
/// Another size of nonce or tag does not build:
///
/// ```compile_fail
/// use widecipher::aead::{KeyInit, consts::U16};
///
/// widecipher::modes::Ocb::<widecipher::Aes128, U16>::new(&[1; 16].into());
/// ```
pub struct Ocb<C, NonceSize = U12, TagSize = U16> {
    held: Held<Parts<C, State<NonceSize, TagSize>>>,
}

type State<NonceSize, TagSize> = (OcbKeys, PhantomData<(NonceSize, TagSize)>);

aead_traits!(mode: Ocb, name: "Ocb", bounds: [Encrypts<BlockSize = U16> + Decrypts]);

impl<C: Encrypts<BlockSize = U16> + Decrypts, NonceSize: ArraySize, TagSize: ArraySize> Ocb<C, NonceSize, TagSize> {
    /// Starts to encrypt a message that comes in pieces.
    pub fn encryptor(&self, nonce: &Array<u8, NonceSize>) -> Encryptor<'_, C, TagSize> {
        make_secret(|| Encryptor::new(&self.held.cipher, &self.held.state.0, nonce))
    }

    /// Starts to decrypt a message that comes in pieces.
    pub fn unverified_decryptor(&self, nonce: &Array<u8, NonceSize>) -> UnverifiedDecryptor<'_, C, TagSize> {
        make_secret(|| UnverifiedDecryptor::new(&self.held.cipher, &self.held.state.0, nonce))
    }

    #[inline(always)]
    fn derive(cipher: &C, _: Choice<'_>) -> State<NonceSize, TagSize> {
        const { assert!(matches!(NonceSize::USIZE, 6..=15), "a nonce of OCB has 6 to 15 bytes") };
        const { assert!(matches!(TagSize::USIZE, 1..=16), "a tag of OCB has 1 to 16 bytes") };
        (message::offset_keys(cipher.cipher_ref()), PhantomData)
    }

    #[inline(always)]
    fn keys(&self) -> Keys<'_> {
        Keys { cipher: self.held.cipher.cipher_ref(), offsets: &self.held.state.0 }
    }

    #[inline(always)]
    fn seal(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>) -> Result<Array<u8, TagSize>, Error> {
        self.keys().seal(nonce, associated, data, TagSize::USIZE).map(shortened)
    }

    #[inline(always)]
    fn open(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> Result<(), Error> {
        self.keys().open(self.held.cipher.cipher_ref(), nonce, associated, data, tag)
    }
}
