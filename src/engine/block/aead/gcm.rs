//! GCM's counter, and calls to a kernel that hashes between its rounds.

use super::{FusedAead, GcmFn};
use crate::cpu::without_residue;
use crate::engine::block::{CipherRef, LIST_FRAMES, Room, Scratch};
use crate::engine::keystream::xor_bytes;
use crate::engine::universal::ghash::{HashKey, Powers};
use crate::util::blocks::{Block, Blocks, number, remainder, take};
use crate::util::{Aligned, wipe_bytes};
use cipher::InOutBuf;
use cipher::consts::U16;
use core::mem::MaybeUninit;

/// A counter block, whose last four bytes count and wrap.
#[derive(Clone, Copy)]
pub(crate) struct GcmCounter {
    /// The other bytes, as a little-endian number.
    pub nonce: u128,
    pub count: u32,
    /// One that comes from GHASH depends on the key. A branch on its carries would leak the hash key bit by bit.
    pub is_secret: bool,
}

impl GcmCounter {
    /// That of the tag's mask, which comes just before those of the text.
    #[inline(always)]
    pub fn first(key: &HashKey, nonce: &[u8]) -> Self {
        if nonce.len() == 12 {
            return Self { nonce: number(nonce), count: 1, is_secret: false };
        }
        let block = key.of_message(&[], nonce);
        Self { nonce: block << 32 >> 32, count: block.swap_bytes() as u32, is_secret: true }
    }

    #[inline(always)]
    pub fn after(self, blocks: usize) -> Self {
        Self { count: self.count.wrapping_add(blocks as u32), ..self }
    }

    /// Follows work on a list of these counters, whose spills lie below the list. A secret one gives away the hash key.
    #[inline(always)]
    pub fn sweep_after_list(self) {
        if self.is_secret {
            without_residue::<LIST_FRAMES>(|| {});
        }
    }

    /// Its block, as a little-endian number.
    #[inline(always)]
    pub fn value(self) -> u128 {
        self.nonce | u128::from(self.count.swap_bytes()) << 96
    }

    /// Gives the [`value`](Self::value) of each counter from this one on.
    #[inline(always)]
    fn values(mut self) -> impl FnMut() -> u128 {
        move || {
            let value = self.value();
            self = self.after(1);
            value
        }
    }
}

/// What a [`GcmFn`] reads beside its text. It writes only what `hash` points at.
#[repr(C)]
#[allow(dead_code, reason = "some targets have no kernel that reads it")]
pub(crate) struct GcmRun {
    /// That of the first block, or of the tag's mask in a whole message.
    pub counter: GcmCounter,
    /// Only a whole message has a header, and needs the length of its text here too.
    pub header: *const u8,
    pub header_bytes: usize,
    pub text_bytes: usize,
    /// The hash so far. A whole message does not read it, and leaves its tag there.
    pub hash: *mut Block,
    pub powers: *const Powers,
    pub is_whole: bool,
}

/// Room for the first two rounds of 256 counters.
type Table = MaybeUninit<Aligned<[Block; 256]>>;

/// A cipher that fuses GCM, with a hash key that its kernel can read.
#[derive(Clone, Copy)]
pub(crate) struct FusedGcm<'a> {
    cipher: CipherRef<'a, U16>,
    functions: &'static FusedAead,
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
        let mut counters = first.values();
        self.ctr_from_list(&mut { blocks }, next, |list, length| list.extend_with(length, &mut counters));
    }

    /// How many bytes at the end of a text should share their batches with the tag's mask. None do if it would start
    /// another batch, or if single blocks are cheap.
    #[inline(always)]
    pub(crate) fn bytes_beside_mask(&self, bytes: usize) -> usize {
        let (row, last) = (self.rungs.widest(), bytes % (16 * Scratch::<U16>::BLOCKS));
        let blocks = last.div_ceil(16);
        let has_spare_lane = remainder(blocks, row.kernel.width()) > 0 && blocks < Scratch::<U16>::BLOCKS;
        if has_spare_lane && !row.has_own_tails { last } else { 0 }
    }

    /// Encrypts the counter `mask` in one list with those of `text`, which start at `first`. Shows that block to
    /// `goes_on`, XORs the others into the text if that says so, and gives its answer.
    ///
    /// The list would put its caller's secrets too deep for a sweep of the stack.
    #[inline(never)]
    pub(crate) fn ctr_beside_mask(
        &self,
        mask: GcmCounter,
        first: GcmCounter,
        text: InOutBuf<'_, '_, u8>,
        goes_on: impl FnOnce(u128) -> bool,
    ) -> bool {
        let (mut room, count) = (Room::uninit(), text.len().div_ceil(16));
        let mut list = Scratch::new(&mut room);
        list.extend_with(count, first.values());
        list.extend_with(1, mask.values());
        list.encrypt(self);
        let (keystream, (blocks, tail)) = (list.blocks(), text.into_chunks());
        let goes_on = goes_on(number(&keystream[count]));
        if goes_on {
            xor_bytes(tail, &keystream[blocks.len()]);
            self.xor(blocks, keystream);
        }
        goes_on
    }
}

impl<'a> FusedGcm<'a> {
    #[inline(always)]
    pub fn new(cipher: CipherRef<'a, U16>, key: &'a HashKey) -> Option<Self> {
        let functions = cipher.rungs.widest().functions.aead.as_ref()?;
        (cipher.kernel().width() == key.kernel().width()).then_some(Self { cipher, functions, key })
    }

    /// Only one of these can do a [`message`](Self::message).
    #[inline(always)]
    pub fn for_messages(cipher: CipherRef<'a, U16>, key: &'a HashKey) -> Option<Self> {
        Self::new(cipher, key).filter(|fused| fused.functions.takes_whole_gcm)
    }

    /// Whether [`batches`](Self::batches) is quicker than two passes over this many blocks.
    #[inline(always)]
    pub fn is_worth(&self, blocks: usize) -> bool {
        blocks >= 2 * self.key.kernel().width()
    }

    /// Takes the whole batches, at least one, off the front. Encrypts or decrypts them, hashes their ciphertext, and
    /// gives their count of blocks.
    #[inline(always)]
    pub fn batches<const DECRYPT: bool>(
        &self,
        first: GcmCounter,
        hash: &mut Block,
        blocks: &mut Blocks<'_, '_>,
    ) -> usize {
        let count = blocks.len() - remainder(blocks.len(), self.key.kernel().width());
        assert!(count > 0);
        let ((input, output), hash, powers) = (take(blocks, count).into_raw(), &raw mut *hash, &self.key.expanded);
        let run = GcmRun {
            counter: first,
            header: core::ptr::null(),
            header_bytes: 0,
            text_bytes: 0,
            hash,
            powers,
            is_whole: false,
        };
        // SAFETY: whole batches, and `InOutBuf`'s promise.
        unsafe { self.call::<DECRYPT>(output.cast(), input.cast(), 16 * count, &run) };
        count
    }

    /// Encrypts or decrypts a whole message, and writes its tag. `first` is the counter of the tag's mask.
    #[inline(always)]
    pub fn message<const DECRYPT: bool>(
        &self,
        first: GcmCounter,
        header: &[u8],
        text: InOutBuf<'_, '_, u8>,
        tag: &mut Block,
    ) {
        assert!(self.functions.takes_whole_gcm);
        let (bytes, (input, output)) = (text.len(), text.into_raw());
        let run = GcmRun {
            counter: first,
            header: header.as_ptr(),
            header_bytes: header.len(),
            text_bytes: bytes,
            hash: tag,
            powers: &self.key.expanded,
            is_whole: true,
        };
        // SAFETY: the kernel takes a whole message, whose length is in the run, and `InOutBuf`'s promise.
        unsafe { self.call::<DECRYPT>(output, input, bytes, &run) };
    }

    /// # Safety
    /// The buffers and the run keep the contract of [`GcmFn`].
    #[inline(always)]
    unsafe fn call<const DECRYPT: bool>(&self, output: *mut u8, input: *const u8, bytes: usize, run: &GcmRun) {
        let function = if DECRYPT { self.functions.gcm_decrypt } else { self.functions.gcm_encrypt };
        // SAFETY: a function of the widest row, with powers for its width, and the caller's promise.
        unsafe {
            if bytes <= size_of::<Table>() || run.counter.is_secret {
                function.invoke(self.cipher.schedule, output, input, bytes, run, core::ptr::null_mut());
            } else {
                call_with_table(self.cipher.schedule, output, input, bytes, run, function);
            }
        }
    }
}

/// The table is too deep for the caller's sweep of the stack, and too large for the frame of a short call.
///
/// # Safety
/// As for `function` itself, with a counter that is no secret.
#[inline(never)]
unsafe fn call_with_table(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    bytes: usize,
    run: &GcmRun,
    function: GcmFn,
) {
    let mut table = Table::uninit();
    // SAFETY: the caller's promise.
    unsafe { function.invoke(schedule, output, input, bytes, run, table.as_mut_ptr().cast()) };
    wipe_bytes(&mut table, size_of::<Table>());
}
