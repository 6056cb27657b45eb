//! Reading headers from a source of any type, or from a part of one.

use crate::Error;
use std::io::{Read, Seek, SeekFrom};

pub(crate) trait ReadSeek: Read + Seek {}

impl<R: Read + Seek> ReadSeek for R {}

pub(crate) struct Source<'a> {
    reader: &'a mut dyn ReadSeek,
    /// Where offset 0 lies in the reader.
    pub start: u64,
    pub length: u64,
}

impl<'a> Source<'a> {
    pub fn new(reader: &'a mut dyn ReadSeek) -> Result<Self, Error> {
        Ok(Self { start: 0, length: reader.seek(SeekFrom::End(0))?, reader })
    }

    /// As much of the `length` bytes at `offset` as there is.
    pub fn part(&mut self, offset: u64, length: u64) -> Source<'_> {
        let offset = offset.min(self.length);
        Source { reader: self.reader, start: self.start + offset, length: length.min(self.length - offset) }
    }

    /// The caller bounds `count`.
    pub fn read_at(&mut self, offset: u64, count: usize) -> Result<Vec<u8>, Error> {
        require(self.length, offset, count as u64)?;
        let mut bytes = vec![0; count];
        self.reader.seek(SeekFrom::Start(self.start + offset))?;
        self.reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// The first `count` bytes, or all of fewer.
    pub fn read_start(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        self.read_at(0, self.length.min(count as u64) as usize)
    }

    pub fn has_at(&mut self, offset: u64, expected: &[u8]) -> Result<bool, Error> {
        match self.read_at(offset, expected.len()) {
            Err(Error::Truncated { .. }) => Ok(false),
            found => Ok(found? == expected),
        }
    }
}

/// That a source of `length` has `count` bytes at `offset`.
pub(crate) fn require(length: u64, offset: u64, count: u64) -> Result<(), Error> {
    match offset.checked_add(count) {
        Some(end) if end <= length => Ok(()),
        end => Err(Error::Truncated { length, needed: end.unwrap_or(u64::MAX) }),
    }
}
