//! The plaintext of an open volume.

use crate::{Error, Info, OpenOptions, ReadAt, SectorCipher};
use std::fmt;
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use zeroize::Zeroizing;

/// The most that is read and then decrypted, so that it is still in the second-level cache in between.
const PIECE: usize = 128 << 10;

/// A read of this much goes straight to the caller's buffer. Below it, the calls to the source cost more than a copy.
const DIRECT: usize = 32 << 10;

/// The least that is decrypted. It is a multiple of every sector size.
const PAGE: usize = 4096;

/// What a header and its passphrase yield.
pub(crate) struct Unlocked {
    pub cipher: SectorCipher,
    pub info: Info,
    /// The offset that the cipher gets for the first sector. Adding the size does not overflow.
    pub iv_offset: u64,
}

impl Unlocked {
    /// `offset` is that of the first sector in the plaintext.
    pub fn decrypt(&self, sectors: &mut [u8], offset: u64) -> io::Result<()> {
        self.cipher.decrypt(sectors, self.iv_offset + offset).map_err(io::Error::other)
    }
}

/// The plaintext of an encrypted volume. It wipes its keys and its buffer on drop.
///
/// It buffers for itself, and reads ahead only while reads are sequential. It seeks before each read of the source, so
/// others may move that in between.
pub struct Volume<R> {
    source: R,
    unlocked: Unlocked,
    position: u64,
    buffer: Zeroizing<Vec<u8>>,
    /// The plaintext that is at the start of the buffer.
    buffered: Range<u64>,
}

impl<R: Read + Seek> Volume<R> {
    /// Opens a volume of any format, with the defaults of [`OpenOptions`].
    pub fn open(source: R, passphrase: &[u8]) -> Result<Self, Error> {
        OpenOptions::new().open(source, passphrase)
    }

    /// Fills `sectors`, which lie within the volume.
    fn read_sectors(source: &mut R, unlocked: &Unlocked, offset: u64, sectors: &mut [u8]) -> io::Result<()> {
        source.seek(SeekFrom::Start(unlocked.info.data_offset + offset))?;
        source.read_exact(sectors)?;
        unlocked.decrypt(sectors, offset)
    }

    /// The plaintext at the position. If the buffer lacks it, at least `wanted` bytes are decrypted, as far as they fit.
    fn buffered(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.position >= self.unlocked.info.size {
            return Ok(&[]);
        }
        if !self.buffered.contains(&self.position) {
            let start = self.position - self.position % self.unlocked.info.sector_size as u64;
            let ahead =
                if start == self.buffered.end { 2 * (self.buffered.end - self.buffered.start) as usize } else { 0 };
            let needed = (self.position - start) as usize + wanted.clamp(1, PIECE);
            let fit = |count: usize, unit: usize| self.clamp(start, count.next_multiple_of(unit).min(PIECE));
            let (mut length, least) = (fit(needed.max(ahead), PAGE), fit(needed, self.unlocked.info.sector_size));
            // A failed read leaves ciphertext in the buffer.
            self.buffered = 0..0;
            while let Err(error) =
                Self::read_sectors(&mut self.source, &self.unlocked, start, &mut self.buffer[..length])
            {
                // A bad sector that nobody asked for must not hide those before it.
                if std::mem::replace(&mut length, least) == least {
                    return Err(error);
                }
            }
            self.buffered = start..start + length as u64;
        }
        let in_buffer = |offset: u64| (offset - self.buffered.start) as usize;
        Ok(&self.buffer[in_buffer(self.position)..in_buffer(self.buffered.end)])
    }

    /// Reads at most a piece.
    fn read_some(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let sector_size = self.unlocked.info.sector_size;
        let mut count = self.clamp(self.position, output.len().min(PIECE) / sector_size * sector_size);
        if count >= DIRECT
            && self.position.is_multiple_of(sector_size as u64)
            && !self.buffered.contains(&self.position)
        {
            Self::read_sectors(&mut self.source, &self.unlocked, self.position, &mut output[..count])?;
        } else {
            let buffered = self.buffered(output.len())?;
            count = buffered.len().min(output.len());
            output[..count].copy_from_slice(&buffered[..count]);
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl<R> Volume<R> {
    pub(crate) fn new(source: R, unlocked: Unlocked) -> Self {
        Self { source, unlocked, position: 0, buffer: Zeroizing::new(vec![0; PIECE]), buffered: 0..0 }
    }

    /// Its format, cipher and size.
    pub fn info(&self) -> &Info {
        &self.unlocked.info
    }

    /// Wipes the keys, and gives the source back.
    pub fn into_inner(self) -> R {
        self.source
    }

    /// The lesser of `count` and the bytes from `offset` to the end.
    fn clamp(&self, offset: u64, count: usize) -> usize {
        self.unlocked.info.size.saturating_sub(offset).min(count as u64) as usize
    }
}

impl<R: ReadAt> Volume<R> {
    /// Fills `output` from `offset` on, unless the volume ends or the source fails, and gives the count of bytes.
    ///
    /// It takes no lock and leaves the position alone, so threads can share one volume.
    pub fn read_at(&self, output: &mut [u8], offset: u64) -> io::Result<usize> {
        let (&Info { sector_size, data_offset, .. }, length) = (self.info(), self.clamp(offset, output.len()));
        let read_sectors = |sectors: &mut [u8], offset: u64| {
            self.source.read_exact_at(sectors, data_offset + offset)?;
            self.unlocked.decrypt(sectors, offset)
        };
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

impl<R: Read + Seek> Read for Volume<R> {
    /// Fills `output`, unless the volume ends or the source fails.
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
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

impl<R: Read + Seek> BufRead for Volume<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.buffered(1)
    }

    fn consume(&mut self, count: usize) {
        self.position += self.clamp(self.position, count) as u64;
    }
}

impl<R> Seek for Volume<R> {
    /// As in a file, a position past the end is allowed, and reads nothing.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(change) => self.position.checked_add_signed(change),
            SeekFrom::End(change) => self.unlocked.info.size.checked_add_signed(change),
        };
        self.position =
            position.ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, "a seek before the start, or past 2^64"))?;
        Ok(self.position)
    }
}

impl<R> fmt::Debug for Volume<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume").field("info", self.info()).field("position", &self.position).finish_non_exhaustive()
    }
}
