//! Ends the program on one signal, whatever it is waiting for, and cleans up after it.

use crate::{platform, report};
use anyhow::{Context, Result, ensure};
use signal_hook::low_level::exit;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

/// Polling works on Windows too, where a signal cannot wake a thread.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Standard error may itself be a full pipe.
const TIME_TO_REPORT: Duration = Duration::from_millis(500);

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

type Action = dyn Fn() + Send + Sync;

static CLEANUPS: Mutex<Vec<Weak<Action>>> = Mutex::new(Vec::new());

/// What to do if a signal ends the program while this lives.
pub struct Cleanup {
    _action: Arc<Action>,
}

impl Cleanup {
    pub fn new(action: impl Fn() + Send + Sync + 'static) -> Self {
        let action: Arc<Action> = Arc::new(action);
        lock(&CLEANUPS).push(Arc::downgrade(&action));
        Self { _action: action }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds off the end while it lives.
pub fn delay() -> MutexGuard<'static, ()> {
    static ENDING: Mutex<()> = Mutex::new(());
    lock(&ENDING)
}

/// Takes the step that completes the run, unless a signal came first.
pub fn commit(step: impl FnOnce() -> io::Result<()>) -> Result<()> {
    let _delay = delay();
    check()?;
    step()?;
    // A signal during the step came too late to fail the run.
    SIGNALLED.store(false, Ordering::SeqCst);
    Ok(())
}

/// While this lives, signals end nothing, and are the owner's to act on.
#[cfg(target_os = "linux")]
pub struct Signals {
    _delay: MutexGuard<'static, ()>,
}

#[cfg(target_os = "linux")]
impl Signals {
    /// Fails if one has come already.
    pub fn take_over() -> Result<Self> {
        let _delay = delay();
        check().map(|()| Self { _delay })
    }

    /// Waits for a signal or until `is_done`, and says whether the signal came first.
    pub fn arrive_before(&self, is_done: impl Fn() -> bool) -> bool {
        while !is_done() {
            if SIGNALLED.swap(false, Ordering::SeqCst) {
                return true;
            }
            thread::sleep(POLL_INTERVAL);
        }
        false
    }
}

#[cfg(target_os = "linux")]
impl Drop for Signals {
    /// A last signal must not hide how the owner's work has ended.
    fn drop(&mut self) {
        SIGNALLED.store(false, Ordering::SeqCst);
    }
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
            let _ending = delay();
            if let Err(error) = check() {
                lock(&CLEANUPS).iter().filter_map(Weak::upgrade).for_each(|action| action());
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
