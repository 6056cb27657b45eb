//! Keeps a writer of an image apart from its other users. Each lock lasts until its file is closed.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};

pub fn for_writing(file: &File) -> io::Result<()> {
    file.try_lock().map_err(in_use)
}

/// Where a file system has no locks, no writer can have one either.
pub fn unless_unsupported(attempt: Result<(), TryLockError>) -> io::Result<()> {
    match attempt {
        Err(TryLockError::Error(_)) => Ok(()),
        other => other.map_err(in_use),
    }
}

fn in_use(error: TryLockError) -> io::Error {
    match error {
        TryLockError::WouldBlock => {
            io::Error::new(ErrorKind::ResourceBusy, "it is mounted, or locked by another program")
        }
        TryLockError::Error(error) => error,
    }
}
