//! The call to a kernel that makes CCM's keystream between the rounds of its MAC.

use crate::engine::block::CipherRef;
use crate::util::blocks::{Block, Blocks};
use cipher::consts::U16;

impl CipherRef<'_, U16> {
    /// Encrypts or decrypts `blocks`, chains their plaintext into `mac`, and replaces their first `counter` by the
    /// keystream that follows them. It does nothing, and says so, without a block or a kernel for this.
    #[inline(always)]
    pub(crate) fn try_fused_ccm<const DECRYPT: bool>(
        &self,
        blocks: Blocks<'_, '_>,
        mac: &mut Block,
        counter: &mut Block,
    ) -> bool {
        let (count, (input, output)) = (blocks.len(), blocks.into_raw());
        let (Some(functions), 1..) = (&self.rungs.widest().functions.aead, count) else { return false };
        let function = if DECRYPT { functions.ccm_decrypt } else { functions.ccm_encrypt };
        // SAFETY: a function of the widest row, at least one block, and `InOutBuf`'s promise.
        unsafe { function.invoke(self.schedule, output.cast(), input.cast(), count, mac, counter) };
        true
    }
}
