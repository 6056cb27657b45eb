//! Calls into Poly1305's assembly, which takes only input that is long enough for its lanes.

use crate::cpu::multiplier_depends_on_mxcsr;
use crate::kernel::abi::entry_point;
use crate::util::blocks::Block;

/// No kernel has more lanes.
const FEWEST_BLOCKS: usize = 8;

entry_point! {
    /// Adds at least [`FEWEST_BLOCKS`] blocks to `sum`.
    pub(crate) struct LanesFn<Key, Sum> = fn(
        key: &Key, sum: &mut Sum, sets_mxcsr: bool, blocks: usize, text: *const Block,
    );
}

impl<Key, Sum> LanesFn<Key, Sum> {
    /// # Safety
    /// This CPU has the kernel's features.
    #[inline(always)]
    pub unsafe fn update(self, key: &Key, sum: &mut Sum, text: &[Block]) {
        assert!(text.len() >= FEWEST_BLOCKS);
        // SAFETY: the caller's promise, and the check above.
        unsafe { self.invoke(key, sum, multiplier_depends_on_mxcsr(), text.len(), text.as_ptr()) }
    }
}
