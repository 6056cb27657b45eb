//! Cipher feedback with whole blocks. `previous` is the ciphertext block before the first, and becomes the last.

use super::{CipherRef, Room, Scratch};
use crate::util::blocks::{BlockLength, Blocks, take};
use cipher::Array;

impl<N: BlockLength> CipherRef<'_, N> {
    /// Each block of keystream is E(the one before ^ its plaintext), which is CBC over the plaintext, one block late.
    pub(crate) fn cfb_encrypt(self, mut blocks: Blocks<'_, '_, N>, previous: &mut Array<u8, N>) {
        let mut room = Room::uninit();
        let mut keystream = Scratch::new(&mut room);
        while !blocks.is_empty() {
            let mut chunk = take(&mut blocks, Scratch::<N>::BLOCKS);
            let last = chunk.len() - 1;
            keystream.clear();
            keystream.extend_with(1, || 0);
            keystream.extend_from(&chunk.get_in()[..last]);
            self.cbc_encrypt(keystream.blocks().into(), previous);
            self.xor(chunk.reborrow(), keystream.blocks());
            *previous = chunk.get_out()[last];
        }
    }

    pub(crate) fn cfb_decrypt(self, mut blocks: Blocks<'_, '_, N>, previous: &mut Array<u8, N>) {
        if let Some(function) = self.rungs.widest().functions.cfb_decrypt {
            // SAFETY: a function of the widest row, and a count that it takes.
            unsafe { self.run_fused(function, self.unpadded(blocks.len()), &mut blocks, previous) };
        }
        let mut room = Room::uninit();
        let mut keystream = Scratch::new(&mut room);
        while !blocks.is_empty() {
            let chunk = take(&mut blocks, Scratch::chunk_blocks(self));
            let last = chunk.len() - 1;
            keystream.clear();
            keystream.extend_from(&[*previous]);
            keystream.extend_from(&chunk.get_in()[..last]);
            *previous = chunk.get_in()[last];
            keystream.encrypt(&self);
            self.xor(chunk, keystream.blocks());
        }
    }
}
