//! The plaintext of an open volume.

mod access;
mod reading;
mod seeking;
mod writing;

pub use access::{Access, ReadOnly, Writable};

use crate::{Info, SectorCipher};
use std::fmt;
use std::io::{self, ErrorKind, Seek, SeekFrom};
use std::ops::Range;
use zeroize::Zeroizing;

/// The most that goes through the cipher at once, so that it stays in the second-level cache between that and the source.
const PIECE: usize = 128 << 10;

/// What a header and its passphrase yield.
pub(crate) struct Unlocked {
    pub cipher: SectorCipher,
    pub info: Info,
    /// The offset that the cipher gets for the first sector. Adding the size does not overflow.
    pub iv_offset: u64,
}

impl Unlocked {
    /// `offset` is that of the first sector in the plaintext.
    pub fn decrypt(&self, sectors: &mut [u8], offset: u64) {
        self.cipher.decrypt(sectors, self.iv_offset + offset).expect("they are whole sectors of the volume");
    }

    pub fn encrypt(&self, sectors: &mut [u8], offset: u64) {
        self.cipher.encrypt(sectors, self.iv_offset + offset).expect("they are whole sectors of the volume");
    }

    /// The lesser of `count` and the bytes from `offset` to the end.
    fn clamp(&self, offset: u64, count: usize) -> usize {
        self.info.size.saturating_sub(offset).min(count as u64) as usize
    }
}

/// The plaintext of an encrypted volume. It wipes its keys and its buffer on drop.
///
/// It buffers reads for itself, and reads ahead only while they are sequential. It seeks before each use of the source,
/// so others may move that in between. Only a `Volume<R, Writable>` can write:
///
/// ```no_run
/// # use std::{fs::File, io::Write};
/// # let file = File::options().read(true).write(true).open("disk.img")?;
/// widecipher_volume::OpenOptions::new().open_writable(file, b"passphrase")?.write_all(b"new")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// ```compile_fail,E0599
/// # use std::{fs::File, io::Write};
/// # let file = File::options().read(true).write(true).open("disk.img")?;
/// widecipher_volume::OpenOptions::new().open(file, b"passphrase")?.write_all(b"new")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Volume<R, A: Access = ReadOnly> {
    source: R,
    unlocked: Unlocked,
    access: A,
    position: u64,
    buffer: Zeroizing<Vec<u8>>,
    /// The plaintext that is at the start of the buffer.
    buffered: Range<u64>,
}

impl<R, A: Access> Volume<R, A> {
    pub(crate) fn new(source: R, unlocked: Unlocked, access: A) -> Self {
        Self { source, unlocked, access, position: 0, buffer: Zeroizing::new(vec![0; PIECE]), buffered: 0..0 }
    }

    /// Its format, cipher and size.
    pub fn info(&self) -> &Info {
        &self.unlocked.info
    }

    /// Wipes the keys, and gives the source back. It does not flush.
    pub fn into_inner(self) -> R {
        self.source
    }
}

impl<R, A: Access> Seek for Volume<R, A> {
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

impl<R, A: Access> fmt::Debug for Volume<R, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Volume").field("info", self.info()).field("position", &self.position).finish_non_exhaustive()
    }
}
