//! One message: the chaining value and its length.

use super::padding::pad;
use super::{Compressor, Hash};
use crate::cpu::clear_registers;
use crate::kernel::{Kernel, RUNGS, Selection};
use crate::util::wipe;

/// Laid out so that a move copies the state in the same pieces in which a kernel writes it.
#[repr(C, align(16))]
pub(crate) struct Hasher<H: Hash> {
    pub(super) state: [H::Word; 8],
    pub(super) blocks: u64,
    compressor: Compressor<H>,
}

impl<H: Hash> Hasher<H> {
    /// On the last rung, which is the quickest for one message.
    #[inline]
    pub fn new(selection: Selection<H>, initial: &[H::Word; 8]) -> Self {
        Self { state: *initial, blocks: 0, compressor: Compressor::new(selection, RUNGS - 1) }
    }

    pub fn kernel(&self) -> Kernel {
        self.compressor.kernel()
    }

    pub fn reset(&mut self, initial: &[H::Word; 8]) {
        (self.state, self.blocks) = (*initial, 0);
    }

    #[inline]
    pub fn update(&mut self, whole_blocks: &[u8]) {
        self.blocks += (whole_blocks.len() / H::BLOCK) as u64;
        self.compressor.compress(&mut self.state, whole_blocks);
    }

    #[inline]
    pub fn finish(&mut self, tail: &[u8], digest: &mut [u8]) {
        let mut padding = [0; 256];
        let length = pad::<H>(tail, self.blocks, &mut padding);
        self.compressor.compress(&mut self.state, &padding[..length]);
        H::write_digest(&self.state, digest);
        wipe(&mut padding[..H::BLOCK]);
        clear_registers();
    }
}

impl<H: Hash> Clone for Hasher<H> {
    #[inline]
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

#[cfg(feature = "zeroize")]
impl<H: Hash> Drop for Hasher<H> {
    fn drop(&mut self) {
        wipe(&mut self.state);
        clear_registers();
    }
}
