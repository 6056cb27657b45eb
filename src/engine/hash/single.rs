//! One message: the chaining value and its length.

use super::{Compressor, Hash, body_and_tail, has_counters};
use crate::cpu::clear_registers;
use crate::kernel::{Kernel, RUNGS, Selection};
use crate::util::wipe;

/// Laid out so that a move copies the state in the same pieces in which a kernel writes it.
#[repr(C, align(16))]
pub(crate) struct Hasher<H: Hash> {
    pub(super) state: H::State,
    pub(super) blocks: u64,
    compressor: Compressor<H>,
}

impl<H: Hash> Hasher<H> {
    /// On the last rung, which is the quickest for one message.
    #[inline]
    pub fn new(selection: Selection<H>, initial: &H::State) -> Self {
        Self { state: *initial, blocks: 0, compressor: Compressor::new(selection, RUNGS - 1) }
    }

    pub fn kernel(&self) -> Kernel {
        self.compressor.kernel()
    }

    #[cfg(test)]
    pub fn state(&self) -> H::State {
        self.state
    }

    pub fn reset(&mut self, initial: &H::State) {
        (self.state, self.blocks) = (*initial, 0);
    }

    #[inline]
    pub fn update(&mut self, whole_blocks: &[u8]) {
        self.blocks += (whole_blocks.len() / H::BLOCK) as u64;
        H::add_to_checksum(&mut self.state, whole_blocks);
        self.compressor.compress(&mut self.state, whole_blocks);
    }

    #[inline]
    pub fn finish(&mut self, tail: &[u8], digest: &mut [u8]) {
        let mut padding = [0; 256];
        let length = H::end(&mut self.state, tail, self.blocks, &mut padding);
        self.compressor.compress(&mut self.state, &padding[..length]);
        H::write_digest(&self.state, digest);
        wipe(&mut padding[..if has_counters::<H>() { length } else { H::BLOCK }]);
        clear_registers();
    }

    /// `rest` is all that is left of the message, and not empty if any came before it.
    #[inline]
    pub fn finish_with(&mut self, rest: &[u8], digest: &mut [u8]) {
        let (body, tail) = body_and_tail::<H>(rest);
        self.update(body);
        self.finish(tail, digest);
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
        wipe(self.state.as_mut());
        clear_registers();
    }
}
