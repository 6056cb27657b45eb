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

    #[inline(always)]
    pub(crate) fn cfb_decrypt(self, blocks: Blocks<'_, '_, N>, previous: &mut Array<u8, N>) {
        self.cfb_decrypt_and(blocks, previous, false);
    }

    /// Either direction, after which `previous` becomes the keystream for the next block.
    #[inline(always)]
    pub(crate) fn cfb_ahead<const DECRYPT: bool>(self, blocks: Blocks<'_, '_, N>, previous: &mut Array<u8, N>) {
        if DECRYPT && !blocks.is_empty() {
            return self.cfb_decrypt_and(blocks, previous, true);
        }
        if !blocks.is_empty() {
            self.cfb_encrypt(blocks, previous);
        }
        self.process_block::<false>(previous.into());
    }

    /// The keystream `ahead` joins the last batch if that is partial, rather than costing a call of its own.
    fn cfb_decrypt_and(self, mut blocks: Blocks<'_, '_, N>, previous: &mut Array<u8, N>, ahead: bool) {
        if let Some(function) = self.rungs.widest().functions.cfb_decrypt {
            // SAFETY: a function of the widest row, and a count that it takes.
            unsafe { self.run_fused(function, self.unpadded(blocks.len()), &mut blocks, previous) };
        }
        let mut room = Room::uninit();
        let mut keystream = Scratch::new(&mut room);
        while !blocks.is_empty() {
            let chunk = take(&mut blocks, Scratch::chunk_blocks(self));
            let (length, is_short) = (chunk.len(), chunk.len() < Scratch::chunk_blocks(self));
            keystream.clear();
            keystream.extend_from(&[*previous]);
            keystream.extend_from(&chunk.get_in()[..length - usize::from(!(ahead && is_short))]);
            *previous = chunk.get_in()[length - 1];
            keystream.encrypt(&self);
            self.xor(chunk, keystream.blocks());
            if let Some(next) = keystream.blocks().get(length) {
                *previous = *next;
                return;
            }
        }
        if ahead {
            self.process_block::<false>(previous.into());
        }
    }
}
