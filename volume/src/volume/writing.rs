//! Writing the plaintext. Nothing is buffered, so each write goes to the source before it returns.

use super::access::within_piece;
use super::seeking::Seeking;
use super::{Unlocked, Volume, Writable};
use crate::threads::lock;
use crate::{Durable, WriteAt};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::mem;
use zeroize::Zeroizing;

impl<R: WriteAt> Volume<R, Writable> {
    /// Writes `input` at `offset`, as far as the volume goes, and gives the count of bytes.
    ///
    /// It leaves the position alone, so threads can share one volume, and even one sector.
    ///
    /// # Errors
    /// A write that starts at or past the end gives `StorageFull`, and one that touches a protected hidden volume gives
    /// `PermissionDenied`. Neither changes anything.
    ///
    /// If the source fails, any part of `input` may have been written. The volume keeps the sectors that may be half
    /// written, so that they never read as junk, and writes them again at the next flush, if not before.
    pub fn write_at(&self, input: &[u8], offset: u64) -> io::Result<usize> {
        write(&self.source, &self.unlocked, &self.access, input, offset)
    }

    /// What `flush` does, through a shared reference.
    pub fn sync(&self) -> io::Result<()>
    where
        R: Durable,
    {
        self.access.finish_writes(&self.source).and(sync(&self.source, &self.access))
    }
}

impl<R: Read + Write + Seek + Durable> Write for Volume<R, Writable> {
    /// As [`write_at`](Volume::write_at), at the position. After an error, that has not moved.
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        let count = write(&Seeking::new(&mut self.source), &self.unlocked, &self.access, input, self.position)?;
        self.position += count as u64;
        Ok(count)
    }

    /// Returns once every earlier write is on the disk. If the disk has ever reported a loss, it fails from then on.
    fn flush(&mut self) -> io::Result<()> {
        let finished = self.access.finish_writes(&Seeking::new(&mut self.source));
        finished.and(sync(&self.source, &self.access))
    }
}

/// Linux reports a failure once, and then takes the lost pages for written.
fn sync(source: &impl Durable, writable: &Writable) -> io::Result<()> {
    let mut has_lost_writes = lock(&writable.has_lost_writes);
    source.sync().inspect_err(|_| *has_lost_writes = true)?;
    if *has_lost_writes {
        Err(io::Error::other("an earlier flush failed, so writes may have been lost"))
    } else {
        Ok(())
    }
}

fn write(
    source: &impl WriteAt,
    unlocked: &Unlocked,
    writable: &Writable,
    input: &[u8],
    offset: u64,
) -> io::Result<usize> {
    let (length, protected) = (unlocked.clamp(offset, input.len()), &writable.protected);
    if length == 0 && !input.is_empty() {
        return Err(io::Error::new(ErrorKind::StorageFull, "a write past the end of the volume"));
    }
    if offset.max(protected.start) < (offset + length as u64).min(protected.end) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "a write that would damage the hidden volume"));
    }
    let mut done = 0;
    while done < length {
        let at = offset + done as u64;
        done += write_some(source, unlocked, writable, &input[done..][..within_piece(at, length - done)], at)?;
    }
    Ok(length)
}

/// Writes whole sectors or a part of one, from the start of `input`, which lies within a piece.
fn write_some(
    source: &impl WriteAt,
    unlocked: &Unlocked,
    writable: &Writable,
    input: &[u8],
    offset: u64,
) -> io::Result<usize> {
    let sector_size = unlocked.info.sector_size;
    let (skipped, whole) = ((offset % sector_size as u64) as usize, input.len() / sector_size * sector_size);
    let start = offset - skipped as u64;
    let in_source = unlocked.info.data_offset + start;
    if skipped == 0 && whole > 0 {
        let mut sectors = input[..whole].to_vec();
        unlocked.encrypt(&mut sectors, start);
        return writable.claim(source, start)?.write(source, sectors, in_source).map(|()| whole);
    }
    let (mut sector, count) = (Zeroizing::new(vec![0; sector_size]), input.len().min(sector_size - skipped));
    let claim = writable.claim(source, start)?;
    source.read_exact_at(&mut sector, in_source)?;
    unlocked.decrypt(&mut sector, start);
    sector[skipped..][..count].copy_from_slice(&input[..count]);
    unlocked.encrypt(&mut sector, start);
    claim.write(source, mem::take(&mut sector), in_source).map(|()| count)
}
