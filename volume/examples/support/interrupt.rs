//! Ends the program on one signal, whatever it is waiting for, and takes its temporary file with it.

use super::{platform, report};
use anyhow::{Context, Result, ensure};
use signal_hook::low_level::exit;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;
use tempfile::{NamedTempFile, TempPath};

/// Polling works on Windows too, where a signal cannot wake a thread.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Standard error may itself be a full pipe.
const TIME_TO_REPORT: Duration = Duration::from_millis(500);

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The temporary file's name. Dropping it removes the file.
fn unfinished() -> MutexGuard<'static, Option<TempPath>> {
    static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn check() -> Result<()> {
    ensure!(!SIGNALLED.load(Ordering::SeqCst), "interrupted");
    Ok(())
}

/// Starts the thread that acts on a signal, since the main one may be blocked or deriving a key.
pub fn watch() -> Result<()> {
    platform::flag_fatal_signals(&SIGNALLED).context("cannot handle signals")?;
    let watcher = || {
        loop {
            thread::sleep(POLL_INTERVAL);
            // The lock is held until the exit, so that no file is made or renamed meanwhile.
            let mut unfinished = unfinished();
            if let Err(error) = check() {
                *unfinished = None;
                report_and_exit(error);
            }
        }
    };
    thread::Builder::new().spawn(watcher).context("cannot start a thread")?;
    Ok(())
}

fn report_and_exit(error: anyhow::Error) -> ! {
    let reporter = thread::Builder::new().spawn(move || {
        // The cursor may be at the end of a progress bar.
        if io::stderr().is_terminal() {
            drop(writeln!(io::stderr()));
        }
        report::failure(&format!("error: {error}"));
        exit(1)
    });
    if reporter.is_ok() {
        thread::sleep(TIME_TO_REPORT);
    }
    exit(1)
}

/// A file that is removed on a drop or a signal, unless it is published first. There is one at a time.
pub struct Temporary {
    file: File,
    target: PathBuf,
}

impl Temporary {
    /// `target` is absolute.
    pub fn beside(target: PathBuf) -> io::Result<Self> {
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut unfinished = unfinished();
        // The whole error would name a file that the user never asked for.
        let (file, path) = NamedTempFile::new_in(folder).map_err(|error| error.kind())?.into_parts();
        *unfinished = Some(path);
        Ok(Self { file, target })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Renames the file to its target.
    pub fn publish(self) -> Result<()> {
        self.file.sync_all()?;
        let mut unfinished = unfinished();
        check()?;
        let path = unfinished.take().context("the temporary file is gone")?;
        path.persist(&self.target).map_err(|failure| failure.error)?;
        // A signal during the rename came too late to fail the run.
        SIGNALLED.store(false, Ordering::SeqCst);
        Ok(())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        *unfinished() = None;
    }
}
