//! Cipher feedback with whole blocks, as in OpenPGP. Decryption is as wide as the kernel.

mod buffered;

use super::Encrypts;
use crate::adapter::block_mode;
use crate::adapter::keying::Parts;
use crate::engine::keystream::xor_bytes;
pub use buffered::{BufDecryptor, BufEncryptor};
use cipher::inout::NotEqualError;
use cipher::{Block, InOutBuf};

block_mode! {
    /// CFB encryption of whole blocks, or of one whole message.
    ///
    /// **Is it constant-time?** When its cipher is, as it is by default.
    ///
    /// It needs no feature. `zeroize` wipes it on drop.
    ///
    /// ```
    /// use widecipher::{Cast5, cipher::KeyIvInit, modes::cfb};
    ///
    /// let mut message = *b"any length at all";
    /// cfb::Encryptor::<Cast5>::new(&[1; 16].into(), &[2; 8].into()).encrypt(&mut message);
    /// assert_ne!(&message, b"any length at all");
    /// ```
    pub struct Encryptor<C: Encrypts>;
    name: "cfb::Encryptor", direction: encrypt, engine: cfb_encrypt,
}

block_mode! {
    /// CFB decryption of whole blocks, or of one whole message.
    ///
    /// **Is it constant-time?** When its cipher is, as it is by default.
    ///
    /// It needs no feature. `zeroize` wipes it on drop.
    ///
    /// ```
    /// use widecipher::{Aes128, cipher::KeyIvInit, modes::cfb};
    ///
    /// let (key, iv, mut message) = ([1; 16].into(), [2; 16].into(), *b"any length at all");
    /// cfb::Encryptor::<Aes128>::new(&key, &iv).encrypt(&mut message);
    /// cfb::Decryptor::<Aes128>::new(&key, &iv).decrypt(&mut message);
    /// assert_eq!(&message, b"any length at all");
    /// ```
    pub struct Decryptor<C: Encrypts>;
    name: "cfb::Decryptor", direction: decrypt, engine: cfb_decrypt,
}

impl<C: Encrypts> Encryptor<C> {
    /// Encrypts a whole message, whose last block may be partial.
    pub fn encrypt_inout(mut self, data: InOutBuf<'_, '_, u8>) {
        whole_message::<C, false>(&mut self.held, data);
    }

    /// Encrypts a whole message in place.
    pub fn encrypt(mut self, buf: &mut [u8]) {
        whole_message::<C, false>(&mut self.held, buf.into());
    }

    /// Encrypts a whole message into another buffer. Fails if their lengths differ.
    pub fn encrypt_b2b(mut self, in_buf: &[u8], out_buf: &mut [u8]) -> Result<(), NotEqualError> {
        InOutBuf::new(in_buf, out_buf).map(|data| whole_message::<C, false>(&mut self.held, data))
    }
}

impl<C: Encrypts> Decryptor<C> {
    /// Decrypts a whole message, whose last block may be partial.
    pub fn decrypt_inout(mut self, data: InOutBuf<'_, '_, u8>) {
        whole_message::<C, true>(&mut self.held, data);
    }

    /// Decrypts a whole message in place.
    pub fn decrypt(mut self, buf: &mut [u8]) {
        whole_message::<C, true>(&mut self.held, buf.into());
    }

    /// Decrypts a whole message into another buffer. Fails if their lengths differ.
    pub fn decrypt_b2b(mut self, in_buf: &[u8], out_buf: &mut [u8]) -> Result<(), NotEqualError> {
        InOutBuf::new(in_buf, out_buf).map(|data| whole_message::<C, true>(&mut self.held, data))
    }
}

/// By reference, since a move would leave a copy of the key schedule behind.
fn whole_message<C: Encrypts, const DECRYPT: bool>(mode: &mut Parts<C, Block<C>>, data: InOutBuf<'_, '_, u8>) {
    let (cipher, previous, (blocks, tail)) = (mode.cipher.cipher_ref(), &mut mode.state, data.into_chunks());
    if !tail.is_empty() {
        // A last, partial block is the same in both directions.
        cipher.cfb_ahead::<DECRYPT>(blocks, previous);
        xor_bytes(tail, previous);
    } else if DECRYPT {
        cipher.cfb_decrypt(blocks, previous);
    } else {
        cipher.cfb_encrypt(blocks, previous);
    }
}
