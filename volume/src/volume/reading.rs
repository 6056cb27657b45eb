//! Reading the plaintext: in order, at an offset, or all at once.

use super::seeking::Seeking;
use super::{Access, PIECE, Unlocked, Volume};
use crate::{Error, OpenOptions, ReadAt, pipeline};
use std::io::{self, BufRead, Read, Seek, Write};
use std::mem;
use zeroize::Zeroizing;

/// A read of this much goes straight to the caller's buffer. Below it, the calls to the source cost more than a copy.
const DIRECT: usize = 32 << 10;

/// The least that is decrypted. It is a multiple of every sector size.
const PAGE: usize = 4096;

/// Fills `sectors`, which lie within the volume.
fn read_sectors(
    source: &impl ReadAt,
    unlocked: &Unlocked,
    access: &impl Access,
    sectors: &mut [u8],
    offset: u64,
) -> io::Result<()> {
    read_ciphertext(source, unlocked, access, sectors, offset).map(|()| unlocked.decrypt(sectors, offset))
}

fn read_ciphertext(
    source: &impl ReadAt,
    Unlocked { info, .. }: &Unlocked,
    access: &impl Access,
    sectors: &mut [u8],
    offset: u64,
) -> io::Result<()> {
    match access.writable() {
        Some(writable) => writable.read(source, info.data_offset, sectors, offset),
        None => source.read_exact_at(sectors, info.data_offset + offset),
    }
}

impl<R: Read + Seek> Volume<R> {
    /// Opens a volume of any format, with the defaults of [`OpenOptions`].
    pub fn open(source: R, passphrase: &[u8]) -> Result<Self, Error> {
        OpenOptions::new().open(source, passphrase)
    }
}

impl<R: Read + Seek, A: Access> Volume<R, A> {
    /// Writes the whole plaintext to `output`, and flushes that. It leaves the position alone.
    ///
    /// Reading, the cipher on all cores, and writing overlap. A failure of `output` gives [`Error::Write`].
    pub fn decrypt_to(&mut self, mut output: impl Write) -> Result<(), Error>
    where
        R: Send,
    {
        let Self { source, unlocked, access, .. } = self;
        let (unlocked, access) = (&*unlocked, &*access);
        let read = |piece: &mut [u8], offset: u64| {
            let count = unlocked.clamp(offset, piece.len());
            read_ciphertext(&Seeking::new(source), unlocked, access, &mut piece[..count], offset)?;
            Ok(count)
        };
        pipeline::run(read, &|sectors, offset| unlocked.decrypt(sectors, offset), &mut output)?;
        output.flush().map_err(Error::Write)
    }

    fn forget_buffer_after_writes(&mut self) {
        if self.access.writable().is_some_and(|writable| writable.take_has_written()) {
            self.buffered = 0..0;
        }
    }

    /// The plaintext at the position. If the buffer lacks it, at least `wanted` bytes are decrypted, as far as they fit.
    fn buffered(&mut self, wanted: usize) -> io::Result<&[u8]> {
        let Self { source, unlocked, access, position, buffer, buffered } = self;
        let (position, sector_size) = (*position, unlocked.info.sector_size);
        if position >= unlocked.info.size {
            return Ok(&[]);
        }
        if !buffered.contains(&position) {
            let start = position - position % sector_size as u64;
            let ahead = if start == buffered.end { 2 * (buffered.end - buffered.start) as usize } else { 0 };
            let needed = (position - start) as usize + wanted.clamp(1, PIECE);
            let fit = |count: usize, unit: usize| unlocked.clamp(start, count.next_multiple_of(unit).min(PIECE));
            let (mut length, least) = (fit(needed.max(ahead), PAGE), fit(needed, sector_size));
            // A failed read leaves ciphertext in the buffer.
            *buffered = 0..0;
            while let Err(error) = read_sectors(&Seeking::new(source), unlocked, access, &mut buffer[..length], start) {
                // A bad sector that nobody asked for must not hide those before it.
                if mem::replace(&mut length, least) == least {
                    return Err(error);
                }
            }
            *buffered = start..start + length as u64;
        }
        let in_buffer = |offset: u64| (offset - buffered.start) as usize;
        Ok(&buffer[in_buffer(position)..in_buffer(buffered.end)])
    }

    /// Reads at most a piece.
    fn read_some(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let (position, sector_size) = (self.position, self.unlocked.info.sector_size);
        let mut count = self.unlocked.clamp(position, output.len().min(PIECE) / sector_size * sector_size);
        if count >= DIRECT && position.is_multiple_of(sector_size as u64) && !self.buffered.contains(&position) {
            read_sectors(
                &Seeking::new(&mut self.source),
                &self.unlocked,
                &self.access,
                &mut output[..count],
                position,
            )?;
        } else {
            let buffered = self.buffered(output.len())?;
            count = buffered.len().min(output.len());
            output[..count].copy_from_slice(&buffered[..count]);
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl<R: ReadAt, A: Access> Volume<R, A> {
    /// Fills `output` from `offset` on, unless the volume ends or the source fails, and gives the count of bytes.
    ///
    /// It leaves the position alone, so threads can share one volume. It waits only for writes.
    pub fn read_at(&self, output: &mut [u8], offset: u64) -> io::Result<usize> {
        let (sector_size, length) = (self.info().sector_size, self.unlocked.clamp(offset, output.len()));
        let read_sectors =
            |sectors: &mut [u8], offset: u64| read_sectors(&self.source, &self.unlocked, &self.access, sectors, offset);
        fill(&mut output[..length], |rest, done| {
            let at = offset + done as u64;
            let (skipped, whole) =
                ((at % sector_size as u64) as usize, rest.len().min(PIECE) / sector_size * sector_size);
            if skipped == 0 && whole > 0 {
                return read_sectors(&mut rest[..whole], at).map(|()| whole);
            }
            let (mut sector, count) = (Zeroizing::new(vec![0; sector_size]), rest.len().min(sector_size - skipped));
            read_sectors(&mut sector, at - skipped as u64)?;
            rest[..count].copy_from_slice(&sector[skipped..][..count]);
            Ok(count)
        })
    }
}

impl<R: Read + Seek, A: Access> Read for Volume<R, A> {
    /// Fills `output`, unless the volume ends or the source fails.
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        self.forget_buffer_after_writes();
        fill(output, |rest, _| self.read_some(rest))
    }
}

/// Calls `read_some` with the rest of `output` and the bytes so far, until that is full or no more come.
fn fill(output: &mut [u8], mut read_some: impl FnMut(&mut [u8], usize) -> io::Result<usize>) -> io::Result<usize> {
    let mut done = 0;
    while done < output.len() {
        match read_some(&mut output[done..], done) {
            Ok(0) => break,
            Ok(count) => done += count,
            Err(error) if done == 0 => return Err(error),
            // The next call meets it again.
            Err(_) => break,
        }
    }
    Ok(done)
}

impl<R: Read + Seek, A: Access> BufRead for Volume<R, A> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.forget_buffer_after_writes();
        self.buffered(1)
    }

    fn consume(&mut self, count: usize) {
        self.position += self.unlocked.clamp(self.position, count) as u64;
    }
}
