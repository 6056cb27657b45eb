//! Room on the stack for a mode's counters, tweaks or decrypted blocks. Only what a kernel will write is zeroed.

use super::CipherRef;
use super::padding::MAX_BATCH_BYTES;
use crate::util::blocks::{BlockLength, Blocks, remainder};
use crate::util::{Aligned, store_whole};
use cipher::Array;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

const BYTES: usize = 2048;

/// A list of blocks. With `zeroize`, dropping it wipes all that it ever held.
pub(crate) struct Scratch<'a, N> {
    room: &'a mut Room,
    length: usize,
    /// How many bytes of the room have been written, by this list or by those before a `clear`.
    initialised: usize,
    block_size: PhantomData<N>,
}

/// Apart from `Scratch`, so that moving that copies nothing. Past the list, there is room to pad its last batch.
pub(crate) type Room = MaybeUninit<Aligned<[u8; BYTES + MAX_BATCH_BYTES]>>;

/// The stack for a list, with what is spilled around it. Callers clear it where an entry gives away a key.
pub(crate) const LIST_FRAMES: usize = size_of::<Room>() + 768;

impl<'a, N: BlockLength> Scratch<'a, N> {
    pub const BLOCKS: usize = BYTES / N::USIZE;

    #[inline(always)]
    pub fn new(room: &'a mut Room) -> Self {
        Self { room, length: 0, initialised: 0, block_size: PhantomData }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn blocks(&mut self) -> &mut [Array<u8, N>] {
        // SAFETY: the first `length` blocks are written.
        unsafe { core::slice::from_raw_parts_mut(self.room.as_mut_ptr().cast(), self.length) }
    }

    /// The most blocks that fit and make whole batches.
    #[inline(always)]
    pub(super) fn chunk_blocks(cipher: CipherRef<'_, N>) -> usize {
        Self::BLOCKS - remainder(Self::BLOCKS, cipher.rungs.widest().kernel.width())
    }

    /// Where `count` more blocks would go.
    #[inline(always)]
    fn end(&mut self, count: usize) -> *mut Array<u8, N> {
        assert!(count <= Self::BLOCKS - self.length);
        // SAFETY: within the room.
        unsafe { self.room.as_mut_ptr().cast::<Array<u8, N>>().add(self.length) }
    }

    /// # Safety
    /// `count` blocks at `end(count)` are written.
    #[inline(always)]
    unsafe fn grow(&mut self, count: usize) {
        self.length += count;
        self.initialised = self.initialised.max(self.length * N::USIZE);
    }

    /// Zeroes what has never been written, up to `beyond` bytes past the list.
    ///
    /// A kernel gets only initialised memory. One in Rust makes references to it, and MemorySanitizer cannot see the
    /// writes of one in assembly.
    #[inline(always)]
    fn initialise(&mut self, beyond: usize) {
        let end = self.length * N::USIZE + beyond;
        if end > self.initialised {
            assert!(end <= size_of::<Room>());
            // SAFETY: within the room.
            unsafe { self.room.as_mut_ptr().cast::<u8>().add(self.initialised).write_bytes(0, end - self.initialised) };
            self.initialised = end;
        }
    }

    /// Appends `count` blocks of any value, for a kernel to fill. It may write `overrun` bytes past them.
    #[inline(always)]
    pub(super) fn extend_for_kernel(&mut self, count: usize, overrun: usize) -> *mut Array<u8, N> {
        self.initialise(count * N::USIZE + overrun);
        let blocks = self.end(count);
        self.length += count;
        blocks
    }

    #[inline(always)]
    pub(super) fn extend_with_zeros(&mut self, count: usize) {
        // SAFETY: within the room.
        unsafe {
            self.end(count).write_bytes(0, count);
            self.grow(count);
        }
    }

    /// Appends the first `N` little-endian bytes of `count` numbers.
    #[inline(always)]
    pub fn extend_with(&mut self, count: usize, mut next: impl FnMut() -> u128) {
        let (blocks, mut index) = (self.end(count), 0);
        // Without iterators, which would be slow in a debug build.
        while index < count {
            let number = next();
            // SAFETY: within the room, whose alignment suits both sizes of block.
            unsafe {
                match N::USIZE {
                    8 => *blocks.add(index).cast() = (number as u64).to_le(),
                    _ => store_whole(&mut *blocks.add(index).cast(), number),
                }
            }
            index += 1;
        }
        // SAFETY: just written.
        unsafe { self.grow(count) };
    }

    #[inline(always)]
    pub(super) fn extend_from(&mut self, blocks: &[Array<u8, N>]) {
        // SAFETY: within the room, and `blocks` cannot borrow from `self`.
        unsafe {
            self.end(blocks.len()).copy_from_nonoverlapping(blocks.as_ptr(), blocks.len());
            self.grow(blocks.len());
        }
    }

    #[inline(always)]
    pub(super) fn extend_decrypted(&mut self, cipher: CipherRef<'_, N>, blocks: &[Array<u8, N>]) {
        let output = self.extend_for_kernel(blocks.len(), 0);
        // SAFETY: both hold this many initialised blocks, and `blocks` cannot borrow from `self`.
        cipher.process::<true>(unsafe { Blocks::from_raw(blocks.as_ptr(), output, blocks.len()) });
    }

    /// Encrypts the list. A partial batch is padded where it lies, without a copy.
    pub fn encrypt(&mut self, cipher: &CipherRef<'_, N>) {
        for share in cipher.rungs.shares(self.length) {
            self.initialise(share.padding * N::USIZE);
            // SAFETY: a row of this cipher, and a count that it takes. Only the last share has padding, so all the
            // blocks are initialised.
            unsafe {
                let blocks = self.room.as_mut_ptr().cast::<u8>().add(share.start * N::USIZE);
                share.row.functions.encrypt.invoke(cipher.schedule, blocks, blocks, share.count + share.padding);
            }
        }
    }
}

#[cfg(feature = "zeroize")]
impl<N> Drop for Scratch<'_, N> {
    #[inline]
    fn drop(&mut self) {
        if self.initialised > 0 {
            crate::util::wipe_bytes(self.room, self.initialised);
            crate::cpu::clear_registers();
        }
    }
}
