//! GCM for a message that comes in pieces.

use super::message::{Keys, Message};
use crate::cpu::step_without_residue;
use crate::engine::block::aead::GcmCounter;
use crate::engine::universal::ghash::HashKey;
use crate::kernel::Error;
use crate::modes::Encrypts;
use crate::modes::authentication::{opaque, shortened, verify};
use crate::util::Secret;
use crate::util::blocks::Block;
use cipher::array::ArraySize;
use cipher::consts::U16;
use cipher::{Array, InOutBuf};
use core::marker::PhantomData;

/// Either direction. It has no `Clone`, since two continuations would share a nonce.
struct Pieces<'a, C> {
    cipher: &'a C,
    key: &'a HashKey,
    message: Secret<Message>,
}

impl<'a, C: Encrypts<BlockSize = U16>> Pieces<'a, C> {
    #[inline(always)]
    fn new(cipher: &'a C, key: &'a HashKey, nonce: &[u8]) -> Self {
        Self { cipher, key, message: start(Keys { cipher: cipher.cipher_ref(), hash: key }, nonce) }
    }

    #[inline(always)]
    fn process<const DECRYPT: bool>(&mut self, data: InOutBuf<'_, '_, u8>) -> Result<(), Error> {
        process::<DECRYPT>(&mut self.message, Keys { cipher: self.cipher.cipher_ref(), hash: self.key }, data)
    }
}

// These are compiled once, rather than for each cipher and size.

fn start(keys: Keys<'_>, nonce: &[u8]) -> Secret<Message> {
    Secret::new(Message::new(keys, GcmCounter::first(keys.hash, nonce)))
}

fn finish(message: &mut Message, key: &HashKey) -> Block {
    message.finish(key)
}

fn associate(message: &mut Message, key: &HashKey, data: &[u8]) -> Result<(), Error> {
    step_without_residue(|| message.associate(key, data))
}

fn process<const DECRYPT: bool>(
    message: &mut Message,
    keys: Keys<'_>,
    data: InOutBuf<'_, '_, u8>,
) -> Result<(), Error> {
    step_without_residue(|| message.process::<DECRYPT>(keys, data))
}

/// Encrypts one message in pieces of any size, from [`Gcm::encryptor`](super::Gcm::encryptor).
///
/// A call that fails changes nothing. `zeroize` wipes the message's state on drop.
///
/// ```
/// use widecipher::{Aes256, aead::KeyInit, modes::Gcm};
///
/// let (gcm, nonce) = (Gcm::<Aes256>::new(&[1; 32].into()), [2; 12].into());
/// let mut data = [0; 5000];
///
/// let mut encryptor = gcm.encryptor(&nonce)?;
/// encryptor.associate(b"header")?;
/// data.chunks_mut(1500).try_for_each(|piece| encryptor.encrypt(piece))?;
/// let tag = encryptor.finish();
///
/// let mut decryptor = gcm.unverified_decryptor(&nonce)?;
/// decryptor.associate(b"header")?;
/// data.chunks_mut(4096).try_for_each(|piece| decryptor.decrypt_unverified(piece))?;
/// decryptor.verify(&tag)?;
/// assert_eq!(data, [0; 5000]);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub struct Encryptor<'a, C, TagSize = U16>(Pieces<'a, C>, PhantomData<TagSize>);

impl<'a, C: Encrypts<BlockSize = U16>, TagSize: ArraySize> Encryptor<'a, C, TagSize> {
    #[inline(always)]
    pub(super) fn new(cipher: &'a C, key: &'a HashKey, nonce: &[u8]) -> Self {
        Self(Pieces::new(cipher, key, nonce), PhantomData)
    }

    /// Adds associated data. It fails once there is text, and past the limit.
    pub fn associate(&mut self, data: &[u8]) -> Result<(), Error> {
        associate(&mut self.0.message, self.0.key, data)
    }

    /// Encrypts the next piece in place. It fails past the limit.
    pub fn encrypt(&mut self, piece: &mut [u8]) -> Result<(), Error> {
        self.encrypt_inout(piece.into())
    }

    /// The same, in place or from one buffer to another.
    pub fn encrypt_inout(&mut self, piece: InOutBuf<'_, '_, u8>) -> Result<(), Error> {
        self.0.process::<false>(piece)
    }

    /// Gives the tag.
    #[must_use = "nobody can verify the message without its tag"]
    pub fn finish(mut self) -> Array<u8, TagSize> {
        step_without_residue(|| shortened(finish(&mut self.0.message, self.0.key)))
    }
}

/// Decrypts one message in pieces of any size, from [`Gcm::unverified_decryptor`](super::Gcm::unverified_decryptor).
/// [`Encryptor`] has an example.
///
/// **The text is unverified until [`verify`](Self::verify) returns `Ok`.** Before that, an attacker may have chosen it.
/// Do not parse it, show it or act on it, and discard all of it if `verify` fails.
///
/// A call that fails changes nothing. `zeroize` wipes the message's state on drop.
#[must_use = "the text is unverified until `verify` returns `Ok`"]
pub struct UnverifiedDecryptor<'a, C, TagSize = U16>(Pieces<'a, C>, PhantomData<TagSize>);

impl<'a, C: Encrypts<BlockSize = U16>, TagSize: ArraySize> UnverifiedDecryptor<'a, C, TagSize> {
    #[inline(always)]
    pub(super) fn new(cipher: &'a C, key: &'a HashKey, nonce: &[u8]) -> Self {
        Self(Pieces::new(cipher, key, nonce), PhantomData)
    }

    /// Adds associated data. It fails once there is text, and past the limit.
    pub fn associate(&mut self, data: &[u8]) -> Result<(), Error> {
        associate(&mut self.0.message, self.0.key, data)
    }

    /// Decrypts the next piece in place, into unverified text. It fails past the limit.
    pub fn decrypt_unverified(&mut self, piece: &mut [u8]) -> Result<(), Error> {
        self.decrypt_unverified_inout(piece.into())
    }

    /// The same, in place or from one buffer to another.
    pub fn decrypt_unverified_inout(&mut self, piece: InOutBuf<'_, '_, u8>) -> Result<(), Error> {
        self.0.process::<true>(piece)
    }

    /// Checks the tag, in constant time. Only `Ok` makes the text fit to use.
    pub fn verify(mut self, tag: &Array<u8, TagSize>) -> Result<(), Error> {
        step_without_residue(|| verify(&finish(&mut self.0.message, self.0.key), tag))
    }
}

opaque!(Encryptor, UnverifiedDecryptor);
