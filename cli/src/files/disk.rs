//! A disk as an output. It cannot be replaced in one step, so its start is written last.

use super::writeback::Writeback;
use crate::{interrupt, platform};
use anyhow::Result;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

/// It covers the headers of every volume, and the superblocks of file systems.
const START_BYTES: usize = 128 << 10;

pub struct Disk {
    file: File,
    writeback: Writeback,
    pub size: u64,
    /// Zeros stand in its place, so that nothing takes a part of the output for the whole.
    start: Vec<u8>,
}

impl Disk {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut file = platform::claiming_disks(File::options().write(true)).open(path)?;
        let size = file.seek(SeekFrom::End(0))?;
        file.rewind().map(|()| Self { file, writeback: Writeback::default(), size, start: Vec::new() })
    }

    /// Whether they have 512 bytes, as far as the system tells.
    pub fn has_small_sectors(&self) -> bool {
        platform::sector_size(&self.file).is_none_or(|size| size == 512)
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (held, rest) = bytes.split_at(bytes.len().min(START_BYTES - self.start.len()));
        self.start.extend(held);
        self.file.write_all(&vec![0; held.len()])?;
        self.file.write_all(rest)?;
        self.writeback.advance(&self.file, bytes.len())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.writeback.finish(&self.file)?;
        self.file.rewind()?;
        interrupt::commit(|| self.file.write_all(&self.start).and_then(|()| self.file.sync_all()))
    }
}
