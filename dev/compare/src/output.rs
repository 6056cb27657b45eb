//! Inputs that are the same in every build, and lines that can be compared.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

thread_local! {
    pub static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Numbers of blocks on both sides of every kernel's width, and of the modes' batches.
pub const COUNTS: [usize; 14] = [0, 1, 2, 3, 7, 8, 9, 16, 31, 33, 63, 64, 65, 150];

pub fn bytes(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(length as u64).fill(&mut bytes);
    bytes
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// `None` if `work` panics.
pub fn outcome<T>(work: impl FnOnce() -> T) -> Option<T> {
    EXPECTS_PANIC.set(true);
    let result = catch_unwind(AssertUnwindSafe(work)).ok();
    EXPECTS_PANIC.set(false);
    result
}

/// Prints the least time of a call, over many short runs.
pub fn time(label: &str, mut work: impl FnMut()) {
    let mut run = |calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| work());
        start.elapsed()
    };
    let calls = (0..).map(|power| 1 << power).find(|&calls| run(calls).as_micros() >= 100).expect("time passes");
    let least = (0..100).map(|_| run(calls)).min().expect("there are runs");
    println!("{label}\t{:.1}", least.as_nanos() as f64 / f64::from(calls));
}
