//! Cipher block chaining. `chain` is the ciphertext block before the first, and becomes the last.

use super::{CipherRef, Room, Scratch};
use crate::cpu::clear_registers;
use crate::util::blocks::{BlockLength, Blocks, take, xor};
use cipher::Array;

impl<N: BlockLength> CipherRef<'_, N> {
    pub(crate) fn cbc_encrypt(self, mut blocks: Blocks<'_, '_, N>, chain: &mut Array<u8, N>) {
        if let Some(function) = self.rungs.narrowest().functions.cbc_encrypt {
            // SAFETY: this function takes any count.
            return unsafe { self.run_fused(function, blocks.len(), &mut blocks, chain) };
        }
        for mut block in blocks {
            *chain = xor(chain, block.get_in());
            self.process_block::<false>(chain.into());
            *block.get_out() = *chain;
        }
        clear_registers();
    }

    /// CBC encryption that keeps only the chain.
    #[inline(always)]
    pub(crate) fn cbc_mac(&self, blocks: &[Array<u8, N>], chain: &mut Array<u8, N>) {
        if blocks.is_empty() {
            return;
        }
        let Some(function) = self.rungs.narrowest().functions.cbc_mac else {
            return self.cbc_mac_by_encrypting(blocks, chain);
        };
        let (output, input) = (core::ptr::null_mut(), blocks.as_ptr().cast());
        // SAFETY: this function takes any count but zero, and no output.
        unsafe { function.invoke(self.schedule, output, input, blocks.len(), chain.as_mut_ptr()) };
    }

    #[inline(never)]
    fn cbc_mac_by_encrypting(self, blocks: &[Array<u8, N>], chain: &mut Array<u8, N>) {
        let mut room = Room::uninit();
        let mut discarded = Scratch::new(&mut room);
        for chunk in blocks.chunks(Scratch::<N>::BLOCKS) {
            discarded.clear();
            discarded.extend_from(chunk);
            self.cbc_encrypt(discarded.blocks().into(), chain);
        }
    }

    pub(crate) fn cbc_decrypt(self, mut blocks: Blocks<'_, '_, N>, chain: &mut Array<u8, N>) {
        if let Some(function) = self.rungs.widest().functions.cbc_decrypt {
            // SAFETY: a function of the widest row, and a count that it takes.
            unsafe { self.run_fused(function, self.unpadded(blocks.len()), &mut blocks, chain) };
        }
        let mut room = Room::uninit();
        let mut decrypted = Scratch::new(&mut room);
        while !blocks.is_empty() {
            let mut chunk = take(&mut blocks, Scratch::chunk_blocks(self));
            decrypted.clear();
            decrypted.extend_decrypted(self, chunk.get_in());
            let before = core::mem::replace(chain, chunk.get_in()[chunk.len() - 1]);
            self.xor_with_previous(chunk.reborrow(), decrypted.blocks());
            chunk.get_out()[0] = xor(&decrypted.blocks()[0], &before);
        }
    }
}
