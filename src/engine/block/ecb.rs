//! The cipher itself, on any number of blocks.

use super::padding::run_padded;
use super::{CipherRef, EntryPoints};
use crate::kernel::Row;
use crate::util::blocks::{BlockLength, Blocks};
use cipher::{Array, InOut};

impl<N: BlockLength> CipherRef<'_, N> {
    #[inline(always)]
    pub(crate) fn process_block<const DECRYPT: bool>(&self, block: InOut<'_, '_, Array<u8, N>>) {
        let ((input, output), row) = (block.into_raw(), self.rungs.narrowest());
        // SAFETY: `InOut` holds one block at each pointer, the same or apart.
        unsafe { self.call::<DECRYPT>(row, !row.takes_any_count, output, input, 1) };
    }

    pub(crate) fn process<const DECRYPT: bool>(&self, blocks: Blocks<'_, '_, N>) {
        let total = blocks.len();
        let (input, output) = blocks.into_raw();
        for share in self.rungs.shares(total) {
            // SAFETY: `InOutBuf` holds `total` blocks at each pointer, the same or apart, and a share is within them.
            unsafe {
                let (output, input) = (output.add(share.start), input.add(share.start));
                self.call::<DECRYPT>(share.row, share.padding > 0, output, input, share.count);
            }
        }
    }

    /// # Safety
    /// `row` is one of this instance's, and takes this count unless it `is_padded`. Both pointers hold `blocks` blocks,
    /// at least one, and are the same or apart.
    #[inline(always)]
    unsafe fn call<const DECRYPT: bool>(
        &self,
        row: &Row<EntryPoints>,
        is_padded: bool,
        output: *mut Array<u8, N>,
        input: *const Array<u8, N>,
        blocks: usize,
    ) {
        let (function, output, input) = (row.functions.direction::<DECRYPT>(), output.cast(), input.cast());
        // SAFETY: the caller's promise. `check_widths` has shown that every batch fits.
        unsafe {
            if is_padded {
                run_padded::<N>(function, row, self.schedule, output, input, blocks);
            } else {
                function.invoke(self.schedule, output, input, blocks);
            }
        }
    }
}
