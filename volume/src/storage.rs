//! What a source can do beyond `Read`, `Write` and `Seek`.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::Deref;
use std::sync::Arc;

/// A source for [`Volume::read_at`](crate::Volume::read_at), which can be read at an offset through a shared reference.
pub trait ReadAt {
    /// Fills `buffer` with the bytes from `offset` on, or fails. It may move the source's position.
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()>;
}

/// A source for [`Volume::write_at`](crate::Volume::write_at), which can also be written in that way.
pub trait WriteAt: ReadAt {
    /// Writes all of `bytes` at `offset`, or fails. It may move the source's position.
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()>;
}

/// A source whose writes can be made to outlast a crash, which `Write::flush` does not do for a file.
pub trait Durable {
    /// Returns once all that was written and flushed is on the disk. Memory has nothing to do.
    fn sync(&self) -> io::Result<()>;
}

#[cfg(unix)]
impl ReadAt for File {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, buffer, offset)
    }
}

#[cfg(unix)]
impl WriteAt for File {
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::write_all_at(self, bytes, offset)
    }
}

#[cfg(windows)]
impl ReadAt for File {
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

#[cfg(windows)]
impl WriteAt for File {
    fn write_all_at(&self, mut bytes: &[u8], mut offset: u64) -> io::Result<()> {
        while !bytes.is_empty() {
            match std::os::windows::fs::FileExt::seek_write(self, bytes, offset)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                count => (bytes, offset) = (&bytes[count..], offset + count as u64),
            }
        }
        Ok(())
    }
}

impl Durable for File {
    fn sync(&self) -> io::Result<()> {
        self.sync_data()
    }
}

impl<T: AsRef<[u8]>> ReadAt for Cursor<T> {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut own = Cursor::new(self.get_ref().as_ref());
        own.set_position(offset);
        own.read_exact(buffer)
    }
}

impl<T> Durable for Cursor<T> {
    fn sync(&self) -> io::Result<()> {
        Ok(())
    }
}

macro_rules! through {
    ($($Wrapper:ty => $inner:path),*) => {$(
        impl<T: ReadAt + ?Sized> ReadAt for $Wrapper {
            fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
                T::read_exact_at($inner(self), buffer, offset)
            }
        }

        impl<T: WriteAt + ?Sized> WriteAt for $Wrapper {
            fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
                T::write_all_at($inner(self), bytes, offset)
            }
        }

        impl<T: Durable + ?Sized> Durable for $Wrapper {
            fn sync(&self) -> io::Result<()> {
                T::sync($inner(self))
            }
        }
    )*};
}

through!(&T => Deref::deref, &mut T => Deref::deref, Box<T> => Deref::deref, Arc<T> => Deref::deref);

/// It is not `WriteAt`, since its buffer would go stale.
impl<T: ReadAt + ?Sized> ReadAt for BufReader<T> {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.get_ref().read_exact_at(buffer, offset)
    }
}
