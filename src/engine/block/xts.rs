//! XTS over sectors of whole blocks.

use super::CipherRef;
use crate::util::blocks::{Block, block, number};
use crate::util::gf128::double;
use cipher::consts::U16;

impl CipherRef<'_, U16> {
    /// `blocks` is one sector of `sector_blocks` for each tweak, which is already encrypted.
    pub(crate) fn xts<const DECRYPT: bool>(self, blocks: &mut [Block], sector_blocks: usize, tweaks: &[Block]) {
        assert_eq!(Some(blocks.len()), sector_blocks.checked_mul(tweaks.len()));
        let functions = &self.rungs.widest().functions;
        let fused = if DECRYPT { functions.xts_decrypt } else { functions.xts_encrypt };
        if let Some(function) = fused.filter(|_| !blocks.is_empty() && self.unpadded(sector_blocks) == sector_blocks) {
            let (data, sectors) = (blocks.as_mut_ptr().cast(), tweaks.len());
            // SAFETY: a function of the widest row, for at least one sector of a size that it takes.
            return unsafe {
                function.invoke(self.schedule, data, data, sector_blocks, tweaks.as_ptr().cast(), sectors)
            };
        }
        let (mut tweaks, mut next_mask, mut left_in_sector) = (tweaks.iter(), Block::default(), 0);
        self.masked::<DECRYPT>(blocks, |masks, count| {
            while masks.len() < count {
                if left_in_sector == 0 {
                    (next_mask, left_in_sector) = (*tweaks.next().expect("each sector has a tweak"), sector_blocks);
                }
                let run = left_in_sector.min(count - masks.len());
                masks.extend_doubling(self, run, &next_mask);
                left_in_sector -= run;
            }
            if left_in_sector > 0 {
                next_mask = block(double(number(&masks.blocks()[count - 1])));
            }
        });
        crate::util::wipe(&mut next_mask);
    }
}
