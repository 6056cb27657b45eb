//! A statistical test of constant time: do fixed secrets and random ones take the same time on this CPU?

#![allow(clippy::duplicate_mod, reason = "both harnesses load the list of algorithms")]

#[allow(dead_code, reason = "this runs no check")]
#[path = "../../tests/machine/authenticated.rs"]
mod authenticated;
#[path = "../common/mod.rs"]
mod bench_common;
#[path = "../../tests/common/mod.rs"]
mod common;
mod statistics;
#[allow(dead_code, reason = "this runs no check")]
#[path = "../../tests/machine/subjects.rs"]
mod subjects;

use bench_common::clock::{self, Clock, aligned};
use statistics::{CLASSES, Difference, clearest_difference};
use std::hint::black_box;
use std::time::{Duration, Instant};
use subjects::{KEY_BYTES, Subject};

/// Times everything that claims constant time, on three fixed secrets and on random ones, and compares them by Welch's
/// t-test. Table kernels go through the same test, and must fail it.
#[derive(clap::Parser)]
struct Arguments {
    /// Parts of the names to test, such as twofish or avx2-pshufb; by default, all
    filter: Vec<String>,
    /// How long each test takes
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..=60))]
    seconds: u64,
    /// Leave the caches warm between measurements, which is quicker and resolves less than a tick, but hides most misses
    #[arg(long)]
    warm: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Each class, as the random bits that a byte keeps and the bits that it gets. One fixed secret is not enough: with
/// tables, its time can happen to be the mean.
const SECRETS: [(u8, u8); CLASSES] = [(0xff, 0), (0, 0), (0, 0xff), (0, 0x5a)];

/// How many secrets are made at a time, ahead of their measurements.
const BATCH: usize = 1000;

/// From this t on, a difference is beyond chance.
const THRESHOLD: f64 = 10.0;

/// Twice the second-level cache.
fn eviction_bytes() -> usize {
    #[cfg(target_arch = "x86_64")]
    #[allow(unused_unsafe, reason = "CPUID is safe in newer versions of Rust")]
    // SAFETY: every x86-64 CPU has this leaf.
    let kibibytes = unsafe { std::arch::x86_64::__cpuid(0x8000_0006) }.ecx as usize >> 16;
    #[cfg(not(target_arch = "x86_64"))]
    let kibibytes = 2048;
    2 * 1024 * kibibytes
}

struct Bench {
    duration: Duration,
    /// Reading it pushes everything else out of the first two caches.
    eviction: Vec<u8>,
}

impl Bench {
    /// The ticks of `work` on each secret. It must not know their classes: on a Zen 3, a class number that is made just
    /// before the call, and kept through it, shifts the time by a tick or two.
    fn time_each(&self, secrets: &[u8], buffer: &mut [u8], work: &mut dyn FnMut(&mut [u8])) -> Vec<u64> {
        let times = secrets.chunks_exact(buffer.len()).map(|secret| {
            buffer.copy_from_slice(secret);
            black_box(self.eviction.iter().step_by(64).fold(0, |sum, byte| sum ^ byte));
            let start = clock::ticks();
            work(black_box(&mut *buffer));
            clock::ticks() - start
        });
        times.collect()
    }

    fn measure(&self, length: usize, work: &mut dyn FnMut(&mut [u8])) -> Difference {
        let (mut storage, mut secrets) = (vec![0; length + 64], vec![0; BATCH * length]);
        let buffer = aligned(&mut storage, length);
        let (mut samples, end) = (Vec::new(), Instant::now() + self.duration);
        while samples.is_empty() || Instant::now() < end {
            let classes: [usize; BATCH] = std::array::from_fn(|_| fastrand::usize(..CLASSES));
            fastrand::fill(&mut secrets);
            for (secret, class) in secrets.chunks_exact_mut(length).zip(classes) {
                let (mask, fixed) = SECRETS[class];
                secret.iter_mut().for_each(|byte| *byte = *byte & mask | fixed);
            }
            samples.extend(classes.into_iter().zip(self.time_each(&secrets, buffer, work)));
        }
        clearest_difference(samples)
    }

    /// Prints a line, and tells whether the times differ. A difference counts only if it repeats itself.
    fn differs(&self, name: &str, length: usize, work: &mut dyn FnMut(&mut [u8])) -> bool {
        let first = self.measure(length, work);
        let found = if first.t < THRESHOLD { first } else { self.measure(length, work) };
        let differs = found.t >= THRESHOLD;
        println!("{:<7} {:>7.1} {:>9.2}  {name}", if differs { "DIFFERS" } else { "same" }, found.t, found.ticks);
        differs
    }

    /// Tests the first operation on its shortest and its longest input, and the set-up. Tells whether any differs.
    fn leaks(&self, subject: &Subject) -> bool {
        let mut storage = vec![0; subject.size + 64];
        let (place, operation) = (aligned(&mut storage, subject.size).as_mut_ptr(), &subject.operations[0]);
        let set_up = &mut |key: &mut [u8]| (subject.set_up)(key, place);
        set_up(&mut common::random_bytes(1, KEY_BYTES));
        let longest = *subject.lengths(operation).last().expect("an operation has a length");
        let in_use = [operation.minimum.max(operation.unit), longest].map(|length| {
            let name = format!("{}: {}, {length} bytes", subject.name, operation.name);
            self.differs(&name, length, &mut |data| (operation.run)(place, data.into()))
        });
        self.differs(&format!("{}: set-up", subject.name), KEY_BYTES, set_up) || in_use.contains(&true)
    }
}

fn main() -> anyhow::Result<()> {
    let arguments: Arguments = clap::Parser::parse();
    let is_wanted = |subject: &Subject| {
        let name = subject.name.to_lowercase();
        arguments.filter.is_empty() || arguments.filter.iter().any(|word| name.contains(&word.to_lowercase()))
    };
    let is_control = |subject: &Subject| subject.name.ends_with("x64-table-1") && !subject.name.starts_with("XTS");
    let (controls, mut claims): (Vec<_>, Vec<_>) = subjects::all().into_iter().partition(is_control);
    claims.retain(|subject| subject.is_constant_time && is_wanted(subject));
    anyhow::ensure!(!claims.is_empty(), "nothing constant-time on this CPU matches {:?}", arguments.filter);
    anyhow::ensure!(!controls.is_empty(), "the controls are x86-64 kernels, which this build lacks");

    // This pins the thread to a core.
    Clock::new();
    let bench = Bench {
        duration: Duration::from_secs(arguments.seconds),
        eviction: vec![1; if arguments.warm { 0 } else { eviction_bytes() }],
    };
    println!("{}\n{:<7} {:>7} {:>9}", clock::cpu_name(), "", "t", "ticks");
    println!("Controls, each of which must differ somewhere:");
    let silent = controls.iter().filter(|subject| !bench.leaks(subject)).count();
    println!("Constant time:");
    let differing = claims.iter().filter(|subject| bench.leaks(subject)).count();
    anyhow::ensure!(differing == 0, "{differing} of {} differ in time", claims.len());
    // With warm tables, some ciphers give no signal.
    let tolerated = if arguments.warm { controls.len() - 1 } else { 0 };
    anyhow::ensure!(silent <= tolerated, "{silent} controls did not fire; try more --seconds, or a quieter machine");
    Ok(())
}
