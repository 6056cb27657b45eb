//! Keeps a writer of an image apart from its other users. Each lock lasts until its file is closed.

use crate::platform;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::thread;
use std::time::Duration;

#[cfg(target_os = "linux")]
pub fn for_writing(file: &File) -> io::Result<()> {
    patiently(file, File::try_lock).map_err(in_use)
}

/// Where a file system has no locks, no writer can have one either.
pub fn for_reading(file: &File) -> io::Result<()> {
    match patiently(file, File::try_lock_shared) {
        Err(TryLockError::Error(_)) => Ok(()),
        other => other.map_err(in_use),
    }
}

/// udev locks a disk for a moment whenever that appears or was written.
fn patiently(file: &File, lock: fn(&File) -> Result<(), TryLockError>) -> Result<(), TryLockError> {
    let waits = if file.metadata().is_ok_and(|metadata| platform::is_disk(&metadata)) { 30 } else { 0 };
    for _ in 0..waits {
        match lock(file) {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
            outcome => return outcome,
        }
    }
    lock(file)
}

fn in_use(error: TryLockError) -> io::Error {
    match error {
        TryLockError::WouldBlock => {
            io::Error::new(ErrorKind::ResourceBusy, "it is mounted, or locked by another program")
        }
        TryLockError::Error(error) => error,
    }
}
