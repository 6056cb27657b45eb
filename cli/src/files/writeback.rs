//! Sends a growing file to the disk in the background. The system would leave most of it for the final flush.

use crate::platform;
use std::fs::File;
use std::io;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// A small output is flushed only once, and needs no thread.
const STEP_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Writeback {
    unflushed_bytes: usize,
    flusher: Option<(SyncSender<()>, JoinHandle<io::Result<()>>)>,
}

impl Writeback {
    /// Takes note that `file` got so many more bytes. It never waits, and fails if a flush has.
    pub fn advance(&mut self, file: &File, bytes: usize) -> io::Result<()> {
        self.unflushed_bytes += bytes;
        if self.unflushed_bytes < STEP_BYTES {
            return Ok(());
        }
        self.unflushed_bytes = 0;
        let (wake, flusher) = match &self.flusher {
            Some(running) => running,
            None => {
                let (file, (wake, wakes)) = (file.try_clone()?, sync_channel(1));
                let flush = move |()| file.sync_data().map(|()| platform::release_cache(&file));
                let flusher = thread::Builder::new().spawn(move || wakes.iter().try_for_each(flush))?;
                self.flusher.insert((wake, flusher))
            }
        };
        // If a flush is waiting already, it covers these bytes too.
        let _ = wake.try_send(());
        if flusher.is_finished() { self.finish(file) } else { Ok(()) }
    }

    /// Returns once all of `file` is on the disk. The system reports a failure only once, perhaps to the thread.
    pub fn finish(&mut self, file: &File) -> io::Result<()> {
        if let Some((wake, flusher)) = self.flusher.take() {
            drop(wake);
            flusher.join().expect("a flush does not panic")?;
        }
        file.sync_all()
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_failure_in_the_background_is_not_lost() {
        let (unflushable, sound) = (File::open("/dev/null").unwrap(), tempfile::tempfile().unwrap());
        let mut writeback = Writeback::default();
        writeback.advance(&sound, STEP_BYTES).and_then(|()| writeback.finish(&sound)).unwrap();
        assert!(writeback.advance(&unflushable, STEP_BYTES).and_then(|()| writeback.finish(&sound)).is_err());
    }
}
