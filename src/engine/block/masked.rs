//! What XTS and LRW share: each block is XORed with its mask before and after the cipher.

use super::{CipherRef, Room, Scratch};
use crate::util::blocks::Block;
use cipher::consts::U16;

impl CipherRef<'_, U16> {
    /// `next_masks(masks, count)` appends that many masks.
    #[inline(always)]
    pub(crate) fn masked<const DECRYPT: bool>(
        self,
        blocks: &mut [Block],
        mut next_masks: impl FnMut(&mut Scratch<'_, U16>, usize),
    ) {
        let mut room = Room::uninit();
        let mut masks = Scratch::new(&mut room);
        for chunk in blocks.chunks_mut(Scratch::chunk_blocks(self)) {
            masks.clear();
            next_masks(&mut masks, chunk.len());
            self.xor(chunk.into(), masks.blocks());
            self.process::<DECRYPT>(chunk.into());
            self.xor(chunk.into(), masks.blocks());
        }
    }
}
