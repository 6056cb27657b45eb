//! Calls to a kernel that decrypts GCM-SIV with POLYVAL between its rounds.

use super::GcmSivFn;
use crate::engine::block::CipherRef;
use crate::engine::universal::HashKey;
use crate::engine::universal::polyval::Polyval;
use crate::util::blocks::{Block, Blocks, block, remainder, take};
use cipher::consts::U16;

/// Fewer do not repay the powers of the key, which the rest of the text then makes again.
const LEAST_BATCHES: usize = 8;

/// A cipher that fuses GCM-SIV, with a hash key whose kernel has the same width.
#[derive(Clone, Copy)]
pub(crate) struct FusedGcmSiv<'a> {
    cipher: CipherRef<'a, U16>,
    function: GcmSivFn,
    key: &'a HashKey<Polyval>,
}

impl<'a> FusedGcmSiv<'a> {
    /// `None` too if two passes are quicker for this many blocks.
    #[inline(always)]
    pub fn new(cipher: CipherRef<'a, U16>, key: &'a HashKey<Polyval>, blocks: usize) -> Option<Self> {
        let (function, width) =
            (cipher.rungs.widest().functions.aead.as_ref()?.gcm_siv_decrypt?, cipher.kernel().width());
        (blocks >= LEAST_BATCHES * width && width == key.kernel().width()).then_some(Self { cipher, function, key })
    }

    /// Decrypts the whole batches, at least two, and adds their plaintext to `sum`. Gives their count of blocks.
    #[inline(always)]
    pub fn decrypt(&self, counter: u128, sum: &mut Block, mut blocks: Blocks<'_, '_>) -> usize {
        let width = self.cipher.kernel().width();
        let count = blocks.len() - remainder(blocks.len(), width);
        assert!(count >= 2 * width);
        let ((input, output), state) = (take(&mut blocks, count).into_raw(), [block(counter), self.key.expanded]);
        // SAFETY: a function of the widest row, two or more whole batches, and `InOutBuf`'s promise.
        unsafe { self.function.invoke(self.cipher.schedule, output.cast(), input.cast(), count, &state, sum) };
        count
    }
}
