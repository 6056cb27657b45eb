//! Cipher block chaining.

use super::blocks::{Block, Blocks, Bytes, Wiped, as_run, block_methods, xor};
use super::driver::{self, Mode};
use super::mode_type::{block_mode, mode_traits};
use super::traits::{Decrypts, Encrypts, Length, cipher, common, if_04, if_05};
use widecipher::stand_in::Direct;

block_mode! {
    /// CBC encryption, which is serial by nature.
    pub struct Encryptor<C: Encrypts>;
    name: "cbc::Encryptor", direction: encrypt, cipher_decrypts: false, steps: Chain,
}

block_mode! {
    /// CBC decryption.
    pub struct Decryptor<C: Decrypts>;
    name: "cbc::Decryptor", direction: decrypt, cipher_decrypts: true, steps: Chain,
}

/// The last ciphertext block.
struct Chain<'a, N: Length>(&'a mut Block<N>);

impl<N: Length, const DECRYPT: bool> Mode<N, DECRYPT> for Chain<'_, N> {
    const IS_SERIAL: bool = !DECRYPT;

    #[inline(always)]
    fn before(&mut self, input: &Block<N>) -> Block<N> {
        if DECRYPT { input.clone() } else { xor(input, self.0) }
    }

    #[inline(always)]
    fn after(&mut self, input: &Block<N>, result: &Block<N>) -> Block<N> {
        let previous = core::mem::replace(self.0, if DECRYPT { input } else { result }.clone());
        if DECRYPT { xor(result, &previous) } else { result.clone() }
    }

    #[inline(always)]
    fn direct(&mut self, cipher: Direct<'_, DECRYPT>, data: Bytes<'_, '_>) {
        cipher.cbc(data, self.0);
    }
}
