//! OCB for a message that comes in pieces.
//!
//! OCB treats a last partial block unlike a whole one, so up to 15 bytes must wait for the next piece or the end.

use super::message::{Keys, Message};
use crate::cpu::step_without_residue;
use crate::engine::block::aead::OcbKeys;
use crate::kernel::Error;
use crate::modes::authentication::{opaque, shortened, verify};
use crate::modes::{Decrypts, Encrypts};
use crate::util::Secret;
use crate::util::blocks::Block;
use crate::util::partial::{self, Pending};
use cipher::array::ArraySize;
use cipher::consts::U16;
use cipher::{Array, InOutBuf};
use core::marker::PhantomData;

/// Either direction. It has no `Clone`, since two continuations would share a nonce.
struct Pieces<'a, C> {
    cipher: &'a C,
    offsets: &'a OcbKeys,
    progress: Secret<Progress>,
}

struct Progress {
    message: Message,
    /// The input after its last whole block.
    waiting: Pending,
}

impl<'a, C: Encrypts<BlockSize = U16> + Decrypts> Pieces<'a, C> {
    #[inline(always)]
    fn new(cipher: &'a C, offsets: &'a OcbKeys, nonce: &[u8], tag_length: usize) -> Self {
        Self {
            cipher,
            offsets,
            progress: Progress::new(Keys { cipher: cipher.cipher_ref(), offsets }, nonce, tag_length),
        }
    }

    #[inline(always)]
    fn step<R>(&mut self, step: impl FnOnce(&mut Progress, Keys<'_>) -> R) -> R {
        step_without_residue(|| {
            step(&mut self.progress, Keys { cipher: self.cipher.cipher_ref(), offsets: self.offsets })
        })
    }
}

impl Progress {
    fn new(keys: Keys<'_>, nonce: &[u8], tag_length: usize) -> Secret<Self> {
        Secret::new(Self { message: Message::new(keys, nonce, tag_length), waiting: Pending::default() })
    }

    fn associate(&mut self, keys: Keys<'_>, data: &[u8]) -> Result<(), Error> {
        self.message.associate(keys, data)
    }

    fn process<const DECRYPT: bool>(
        &mut self,
        keys: Keys<'_>,
        input: &[u8],
        output: &mut [u8],
    ) -> Result<usize, Error> {
        let available = self.waiting.length + input.len();
        self.message.check_room(available)?;
        let written = available - available % 16;
        let mut room = Block::slice_as_chunks_mut(start_of(output, written)?).0;
        self.waiting.absorb(input, |blocks| {
            let output = room.split_off_mut(..blocks.len()).expect("there is room for every whole block");
            self.message.process::<DECRYPT>(keys, keys.cipher, InOutBuf::new(blocks, output).expect("as many blocks"));
        });
        Ok(written)
    }

    /// Gives the output for what is waiting, and the whole tag.
    fn finish<const DECRYPT: bool>(&self, keys: Keys<'_>) -> (u128, Block) {
        self.message.finish::<DECRYPT>(keys, self.waiting)
    }
}

fn start_of(output: &mut [u8], needed: usize) -> Result<&mut [u8], Error> {
    let length = output.len();
    output.get_mut(..needed).ok_or(Error::OutputTooShort { length, needed })
}

/// Encrypts one message in pieces of any size, from [`Ocb::encryptor`](super::Ocb::encryptor).
///
/// It writes whole blocks, and keeps up to 15 bytes back for the next call. So an output with 15 bytes more than its
/// input always has room, and so has one of the same length while every piece is whole blocks.
///
/// A call that fails changes nothing. `zeroize` wipes the message's state on drop.
///
/// ```
/// use widecipher::{Aes256, aead::KeyInit, modes::Ocb};
///
/// let (ocb, nonce) = (Ocb::<Aes256>::new(&[1; 32].into()), [2; 12].into());
/// let (mut ciphertext, mut plaintext, mut room) = (Vec::new(), Vec::<u8>::new(), [0; 1500 + 15]);
///
/// let mut encryptor = ocb.encryptor(&nonce);
/// encryptor.associate(b"header")?;
/// for piece in [7; 5000].chunks(1500) {
///     let written = encryptor.encrypt(piece, &mut room)?;
///     ciphertext.extend(&room[..written]);
/// }
/// let (written, tag) = encryptor.finish(room.first_chunk_mut().unwrap());
/// ciphertext.extend(&room[..written]);
///
/// let mut decryptor = ocb.unverified_decryptor(&nonce);
/// decryptor.associate(b"header")?;
/// for piece in ciphertext.chunks(1000) {
///     let written = decryptor.decrypt_unverified(piece, &mut room)?;
///     plaintext.extend(&room[..written]);
/// }
/// let written = decryptor.verify(&tag, room.first_chunk_mut().unwrap())?;
/// plaintext.extend(&room[..written]);
/// assert_eq!(plaintext, [7; 5000]);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub struct Encryptor<'a, C, TagSize = U16>(Pieces<'a, C>, PhantomData<TagSize>);

impl<'a, C: Encrypts<BlockSize = U16> + Decrypts, TagSize: ArraySize> Encryptor<'a, C, TagSize> {
    #[inline(always)]
    pub(super) fn new(cipher: &'a C, offsets: &'a OcbKeys, nonce: &[u8]) -> Self {
        Self(Pieces::new(cipher, offsets, nonce, TagSize::USIZE), PhantomData)
    }

    /// Adds associated data, before or between pieces of text. It fails past the limit.
    pub fn associate(&mut self, data: &[u8]) -> Result<(), Error> {
        self.0.step(|progress, keys| progress.associate(keys, data))
    }

    /// Takes the next piece, and tells how many bytes it wrote. It fails if they do not fit, and past the limit.
    pub fn encrypt(&mut self, piece: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        self.0.step(|progress, keys| progress.process::<false>(keys, piece, output))
    }

    /// Writes the ciphertext of the bytes that it kept back. Gives their count, and the tag.
    #[must_use = "nobody can verify the message without its tag"]
    pub fn finish(mut self, output: &mut [u8; 15]) -> (usize, Array<u8, TagSize>) {
        self.0.step(|progress, keys| {
            let (ciphertext, tag) = progress.finish::<false>(keys);
            partial::write(&mut output[..progress.waiting.length], ciphertext);
            (progress.waiting.length, shortened(tag))
        })
    }
}

/// Decrypts one message in pieces of any size, from [`Ocb::unverified_decryptor`](super::Ocb::unverified_decryptor).
/// It keeps bytes back as [`Encryptor`] does, which has an example.
///
/// **The text is unverified until [`verify`](Self::verify) returns `Ok`.** Before that, an attacker may have chosen it.
/// Do not parse it, show it or act on it, and discard all of it if `verify` fails. In OCB, an attacker who sees
/// unverified text can also go on to forge a message.
///
/// A call that fails changes nothing. `zeroize` wipes the message's state on drop.
#[must_use = "the text is unverified until `verify` returns `Ok`"]
pub struct UnverifiedDecryptor<'a, C, TagSize = U16>(Pieces<'a, C>, PhantomData<TagSize>);

impl<'a, C: Encrypts<BlockSize = U16> + Decrypts, TagSize: ArraySize> UnverifiedDecryptor<'a, C, TagSize> {
    #[inline(always)]
    pub(super) fn new(cipher: &'a C, offsets: &'a OcbKeys, nonce: &[u8]) -> Self {
        Self(Pieces::new(cipher, offsets, nonce, TagSize::USIZE), PhantomData)
    }

    /// Adds associated data, before or between pieces of text. It fails past the limit.
    pub fn associate(&mut self, data: &[u8]) -> Result<(), Error> {
        self.0.step(|progress, keys| progress.associate(keys, data))
    }

    /// Takes the next piece, and tells how many bytes of unverified text it wrote. It fails if they do not fit, and
    /// past the limit.
    pub fn decrypt_unverified(&mut self, piece: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        self.0.step(|progress, keys| progress.process::<true>(keys, piece, output))
    }

    /// Checks the tag, in constant time. Only `Ok` makes the text fit to use, and only then does it write the plaintext
    /// of the bytes that it kept back. It gives their count.
    pub fn verify(mut self, tag: &Array<u8, TagSize>, output: &mut [u8; 15]) -> Result<usize, Error> {
        self.0.step(|progress, keys| {
            let (plaintext, computed) = progress.finish::<true>(keys);
            verify(&computed, tag)?;
            partial::write(&mut output[..progress.waiting.length], plaintext);
            Ok(progress.waiting.length)
        })
    }
}

opaque!(Encryptor, UnverifiedDecryptor);
