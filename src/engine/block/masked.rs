//! What XTS, LRW and OCB share: each block is XORed with its mask before and after the cipher.

use super::{CipherRef, Room, Scratch};
use crate::util::blocks::{Block, Blocks, take};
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
            self.process_masked::<DECRYPT>(chunk.into(), masks.blocks());
        }
    }

    pub(super) fn process_masked<const DECRYPT: bool>(&self, mut blocks: Blocks<'_, '_>, mut masks: &[Block]) {
        let (functions, count) = (&self.rungs.widest().functions, self.unpadded(blocks.len()));
        let fused = if DECRYPT { functions.masked_decrypt } else { functions.masked_encrypt };
        if let Some(function) = fused.filter(|_| count > 0) {
            let ((input, output), first_masks) = (take(&mut blocks, count).into_raw(), masks[..count].as_ptr());
            // SAFETY: a function of the widest row, and a count that it takes, of blocks and of masks.
            unsafe { function.invoke(self.schedule, output.cast(), input.cast(), count, first_masks.cast()) };
            masks = &masks[count..];
        }
        if !blocks.is_empty() {
            self.xor(blocks.reborrow(), masks);
            self.process::<DECRYPT>(blocks.get_out().into());
            self.xor(blocks.into_out().into(), masks);
        }
    }
}
