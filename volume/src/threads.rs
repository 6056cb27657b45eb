//! What all work on several cores needs.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Only a panic in the caller's code poisons a lock, and that reaches the caller by itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
