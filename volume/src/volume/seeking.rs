//! Lets `Read` and `Write` share the code of `read_at` and `write_at`.

use crate::{ReadAt, WriteAt};
use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};

pub(super) struct Seeking<'a, R>(RefCell<&'a mut R>);

impl<'a, R> Seeking<'a, R> {
    pub fn new(source: &'a mut R) -> Self {
        Self(RefCell::new(source))
    }
}

impl<R: Read + Seek> ReadAt for Seeking<'_, R> {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut source = self.0.borrow_mut();
        source.seek(SeekFrom::Start(offset))?;
        source.read_exact(buffer)
    }
}

impl<R: Read + Write + Seek> WriteAt for Seeking<'_, R> {
    /// It flushes, so that a source with a buffer reports a failure while these bytes can still be written again.
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        let mut source = self.0.borrow_mut();
        source.seek(SeekFrom::Start(offset))?;
        source.write_all(bytes)?;
        source.flush()
    }
}
