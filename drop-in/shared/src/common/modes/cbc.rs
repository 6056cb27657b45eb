//! Cipher block chaining.

use super::blocks::{Block, Blocks, Bytes, Wiped, as_run, block_methods, xor};
use super::driver::{self, DirectMode, Mode};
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

/// Its state is the last ciphertext block.
struct Chain;

impl<N: Length, const DECRYPT: bool> Mode<N, Block<N>, DECRYPT> for Chain {
    const IS_SERIAL: bool = !DECRYPT;

    #[inline(always)]
    fn before(last: &mut Block<N>, input: &Block<N>) -> Block<N> {
        if DECRYPT { input.clone() } else { xor(input, last) }
    }

    #[inline(always)]
    fn after(last: &mut Block<N>, input: &Block<N>, result: &Block<N>) -> Block<N> {
        let previous = core::mem::replace(last, if DECRYPT { input } else { result }.clone());
        if DECRYPT { xor(result, &previous) } else { result.clone() }
    }
}

impl<N: Length, const DECRYPT: bool> DirectMode<N, Block<N>, DECRYPT> for Chain {
    #[inline(always)]
    fn direct(last: &mut Block<N>, cipher: Direct<'_, DECRYPT>, data: Bytes<'_, '_>) {
        cipher.cbc(data, last);
    }
}
