//! Whether a volume can write, and what then keeps each sector whole among threads and through failures.

use super::PIECE;
use crate::{ReadAt, WriteAt};
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError, RwLock, RwLockWriteGuard};

/// Enough that threads seldom wait for each other by chance.
const LOCKS: usize = 64;

/// [`ReadOnly`] or [`Writable`].
pub trait Access: sealed::Sealed + Send + Sync {}

mod sealed {
    pub trait Sealed {
        fn writable(&self) -> Option<&super::Writable>;
    }
}

/// Marks a [`Volume`](super::Volume) that cannot write to its source.
#[non_exhaustive]
pub struct ReadOnly;

/// Marks a [`Volume`](super::Volume) from [`OpenOptions::open_writable`](crate::OpenOptions::open_writable) or
/// [`CreateOptions`](crate::CreateOptions).
pub struct Writable {
    /// The plaintext under which a hidden volume lies.
    pub(super) protected: Range<u64>,
    /// Whether a write has come since the volume's buffer was filled.
    has_written: AtomicBool,
    /// Whether the source has ever failed to sync. The lock keeps a second caller from overtaking that news.
    pub(super) has_lost_writes: Mutex<bool>,
    /// The pieces of the source take these in turn.
    locks: Box<[RwLock<Option<Unfinished>>; LOCKS]>,
}

impl Access for ReadOnly {}
impl Access for Writable {}

impl sealed::Sealed for ReadOnly {
    fn writable(&self) -> Option<&Writable> {
        None
    }
}

impl sealed::Sealed for Writable {
    fn writable(&self) -> Option<&Writable> {
        Some(self)
    }
}

/// A write that failed. If it stopped within a sector, that decrypts to junk, even in bytes that were to stay.
struct Unfinished {
    offset: u64,
    ciphertext: Vec<u8>,
}

/// A piece that no other thread reads or writes, and whose sectors are whole in the source.
pub(super) struct Claim<'a>(RwLockWriteGuard<'a, Option<Unfinished>>);

/// The lesser of `count` and the bytes from `offset` to the end of its piece.
pub(super) fn within_piece(offset: u64, count: usize) -> usize {
    count.min(PIECE - (offset % PIECE as u64) as usize)
}

impl Writable {
    pub(crate) fn new(protected: Range<u64>) -> Self {
        let locks = Box::new([const { RwLock::new(None) }; LOCKS]);
        Self { protected, has_written: AtomicBool::new(false), has_lost_writes: Mutex::new(false), locks }
    }

    pub(super) fn take_has_written(&self) -> bool {
        self.has_written.swap(false, SeqCst)
    }

    fn lock(&self, offset: u64) -> &RwLock<Option<Unfinished>> {
        &self.locks[(offset / PIECE as u64) as usize % LOCKS]
    }

    /// Reads the ciphertext at `offset` in data that starts at `data_offset`, as it is once all writes have finished.
    pub(super) fn read(
        &self,
        source: &impl ReadAt,
        data_offset: u64,
        mut sectors: &mut [u8],
        mut offset: u64,
    ) -> io::Result<()> {
        while !sectors.is_empty() {
            let (part, start);
            (part, sectors) = sectors.split_at_mut(within_piece(offset, sectors.len()));
            let unfinished = self.lock(offset).read().unwrap_or_else(PoisonError::into_inner);
            (start, offset) = (data_offset + offset, offset + part.len() as u64);
            source.read_exact_at(part, start)?;
            unfinished.iter().for_each(|unfinished| unfinished.lay_over(part, start));
        }
        Ok(())
    }

    /// Claims the piece with this `offset` in the plaintext.
    pub(super) fn claim(&self, source: &impl WriteAt, offset: u64) -> io::Result<Claim<'_>> {
        let mut claim = Claim(self.lock(offset).write().unwrap_or_else(PoisonError::into_inner));
        self.has_written.store(true, SeqCst);
        claim.finish(source).map(|()| claim)
    }

    /// Tries every failed write again, and gives the first error.
    pub(super) fn finish_writes(&self, source: &impl WriteAt) -> io::Result<()> {
        let finish = |lock: &RwLock<_>| Claim(lock.write().unwrap_or_else(PoisonError::into_inner)).finish(source);
        self.locks.iter().map(finish).fold(Ok(()), Result::and)
    }
}

impl Claim<'_> {
    /// `offset` is in the source.
    pub fn write(mut self, source: &impl WriteAt, ciphertext: Vec<u8>, offset: u64) -> io::Result<()> {
        *self.0 = Some(Unfinished { offset, ciphertext });
        self.finish(source)
    }

    fn finish(&mut self, source: &impl WriteAt) -> io::Result<()> {
        if let Some(Unfinished { offset, ciphertext }) = &*self.0 {
            source.write_all_at(ciphertext, *offset)?;
        }
        *self.0 = None;
        Ok(())
    }
}

impl Unfinished {
    /// `read` has the source's bytes from `offset` on.
    fn lay_over(&self, read: &mut [u8], offset: u64) {
        let skipped = |from: u64, to: u64| usize::try_from(to.saturating_sub(from)).unwrap_or(usize::MAX);
        let read = read.iter_mut().skip(skipped(offset, self.offset));
        read.zip(self.ciphertext.iter().skip(skipped(self.offset, offset))).for_each(|(read, kept)| *read = *kept);
    }
}
