//! GCM's counter, and whole batches for a kernel that hashes between its rounds.

use super::GcmFn;
use crate::engine::block::CipherRef;
use crate::engine::ghash::{Hash, HashKey, Powers};
use crate::util::blocks::{Block, Blocks, block, remainder};
use crate::util::{Aligned, wipe, wipe_bytes};
use cipher::consts::U16;
use core::mem::MaybeUninit;
use core::slice::from_mut;

/// A counter block as a big-endian number, whose low 32 bits count and wrap.
#[derive(Clone, Copy)]
pub(crate) struct GcmCounter {
    pub value: u128,
    /// One that comes from GHASH depends on the key. A branch on its carries would leak the hash key bit by bit.
    pub is_secret: bool,
}

impl GcmCounter {
    #[inline(always)]
    pub fn after(self, blocks: usize) -> Self {
        let count = (self.value as u32).wrapping_add(blocks as u32);
        Self { value: self.value >> 32 << 32 | u128::from(count), ..self }
    }
}

/// What a [`GcmFn`] reads beside its blocks. It writes only the hash.
#[repr(C)]
#[allow(dead_code, reason = "some targets have no kernel that reads it")]
pub(crate) struct GcmRun {
    /// The first counter block. It comes first, where CTR has it.
    pub counter: Block,
    pub hash: Hash,
    pub text: *const Block,
    pub powers: *const Powers,
    /// All ones if the counter is secret, and otherwise zero.
    pub secrecy: u8,
}

/// The counters whose first two rounds a kernel keeps.
const CACHED: usize = 256;

/// A cipher that fuses GCM, with a hash key that its kernel can read.
#[derive(Clone, Copy)]
pub(crate) struct FusedGcm<'a> {
    cipher: CipherRef<'a, U16>,
    function: GcmFn,
    key: &'a HashKey,
}

impl CipherRef<'_, U16> {
    #[inline(always)]
    pub(crate) fn fuses_gcm(&self) -> bool {
        self.rungs.widest().functions.aead.is_some()
    }

    /// As `ctr`, but with no branch on the counter, which may wrap.
    #[inline(never)]
    pub(crate) fn ctr_in_secret(&self, first: GcmCounter, blocks: Blocks<'_, '_>, next: Option<&mut Block>) {
        let (fixed, mut count) = ((first.value >> 32 << 32).swap_bytes(), first.value as u32);
        self.ctr_from_list(&mut { blocks }, next, |list, length| {
            list.extend_with(length, || {
                let current = count;
                count = count.wrapping_add(1);
                fixed | u128::from(current.swap_bytes()) << 96
            });
        });
    }
}

impl<'a> FusedGcm<'a> {
    #[inline(always)]
    pub fn new(cipher: CipherRef<'a, U16>, key: &'a HashKey) -> Option<Self> {
        let function = cipher.rungs.widest().functions.aead?.gcm;
        (cipher.kernel().width() == key.kernel().width()).then_some(Self { cipher, function, key })
    }

    /// Decrypts and hashes whole batches. Or, with the first batch already encrypted, encrypts the others and hashes all
    /// but the last. `counter` is that of the first block that it writes.
    #[inline(never)]
    pub fn process<const DECRYPT: bool>(&self, counter: GcmCounter, hash: &mut Hash, blocks: Blocks<'_, '_>) {
        let width = self.key.kernel().width();
        let skipped = if DECRYPT { 0 } else { width };
        assert!(blocks.len() > skipped && remainder(blocks.len(), width) == 0);
        let (count, (input, output)) = (blocks.len() - skipped, blocks.into_raw());
        let text = if DECRYPT { input } else { output };
        let secrecy = if counter.is_secret { u8::MAX } else { 0 };
        let counter = block(counter.value.swap_bytes());
        let mut run = GcmRun { counter, hash: *hash, text, powers: &self.key.powers, secrecy };
        let mut table = MaybeUninit::<Aligned<[Block; CACHED]>>::uninit();
        // SAFETY: a function of the widest row, with powers for its width, and whole batches within both buffers.
        unsafe {
            let (output, input) = (output.add(skipped).cast(), input.add(skipped).cast());
            self.function.invoke(self.cipher.schedule, output, input, count, &mut run, table.as_mut_ptr().cast());
        }
        *hash = run.hash;
        // The table puts these too deep for the caller's sweep of the stack.
        wipe(from_mut(&mut run.hash));
        wipe(from_mut(&mut run.counter));
        if count > CACHED {
            wipe_bytes(&mut table, 16 * CACHED);
        }
    }
}
