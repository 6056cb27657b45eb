//! CFB8 decryption in batches. The `cfb8` crate takes one block at a time, though all its inputs are known.

use widecipher::cipher::{Block, BlockCipherEncrypt};

/// The bytes in one call to the cipher, each of which takes a block. They fit the first-level cache.
const RUN: usize = 512;

pub struct Cfb8Decryptor<C: BlockCipherEncrypt> {
    cipher: C,
    /// Between runs, the last block's worth of ciphertext.
    ciphertext: Vec<u8>,
    keystream: Vec<Block<C>>,
}

impl<C: BlockCipherEncrypt> Cfb8Decryptor<C> {
    pub fn new(cipher: C, iv: &Block<C>) -> Self {
        Self { cipher, ciphertext: iv.to_vec(), keystream: vec![Block::<C>::default(); RUN] }
    }

    pub fn decrypt(&mut self, data: &mut [u8]) {
        for run in data.chunks_mut(RUN) {
            let keystream = &mut self.keystream[..run.len()];
            self.ciphertext.extend_from_slice(run);
            for (block, before) in keystream.iter_mut().zip(self.ciphertext.windows(C::block_size())) {
                block.copy_from_slice(before);
            }
            self.ciphertext.drain(..run.len());
            self.cipher.encrypt_blocks(keystream);
            run.iter_mut().zip(keystream).for_each(|(byte, block)| *byte ^= block[0]);
        }
    }
}
