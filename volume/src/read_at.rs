//! Sources that several threads can read at once.

use std::io::{self, BufReader, Cursor, Read};
use std::ops::Deref;
use std::sync::Arc;

/// A source for [`Volume::read_at`](crate::Volume::read_at), which can be read at an offset through a shared reference.
pub trait ReadAt {
    /// Fills `buffer` with the bytes from `offset` on, or fails. It may move the source's position.
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()>;
}

#[cfg(unix)]
impl ReadAt for std::fs::File {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, buffer, offset)
    }
}

#[cfg(windows)]
impl ReadAt for std::fs::File {
    fn read_exact_at(&self, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
        while !buffer.is_empty() {
            match std::os::windows::fs::FileExt::seek_read(self, buffer, offset)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => (buffer, offset) = (&mut buffer[count..], offset + count as u64),
            }
        }
        Ok(())
    }
}

impl<T: AsRef<[u8]>> ReadAt for Cursor<T> {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut own = Cursor::new(self.get_ref().as_ref());
        own.set_position(offset);
        own.read_exact(buffer)
    }
}

macro_rules! through {
    ($($Wrapper:ty => $inner:path),*) => {$(
        impl<T: ReadAt + ?Sized> ReadAt for $Wrapper {
            fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
                T::read_exact_at($inner(self), buffer, offset)
            }
        }
    )*};
}

through!(&T => Deref::deref, &mut T => Deref::deref, Box<T> => Deref::deref, Arc<T> => Deref::deref);
through!(BufReader<T> => BufReader::get_ref);
