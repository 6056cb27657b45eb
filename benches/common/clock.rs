//! Timing in core cycles, where they can be had.
//!
//! The time-stamp counter ticks at a fixed rate, whatever the core's clock is doing. A chain of instructions
//! whose latency is known gives the rate of exchange.

use super::catalog::{Work, sample_data};
use std::hint::black_box;

#[cfg(target_arch = "x86_64")]
mod machine {
    pub const TICKS: &str = "TSC ticks";
    pub const PLAUSIBLE_RATES: std::ops::Range<f64> = 0.3..3.0;

    pub fn ticks() -> u64 {
        // SAFETY: every x86-64 CPU has these instructions.
        unsafe {
            std::arch::x86_64::_mm_lfence();
            let ticks = std::arch::x86_64::_rdtsc();
            std::arch::x86_64::_mm_lfence();
            ticks
        }
    }

    pub fn cycles_per_tick() -> Option<f64> {
        let (start, mut chain) = (ticks(), 3_u64);
        for _ in 0..100 {
            // SAFETY: it changes only its own register.
            unsafe {
                std::arch::asm!(".rept 100", "imul {0}, {0}", ".endr", inout(reg) chain, options(nomem, nostack))
            };
        }
        std::hint::black_box(chain);
        Some(30_000.0 / (ticks() - start) as f64)
    }

    #[allow(unused_unsafe, reason = "CPUID is safe in newer versions of Rust")]
    pub fn cpu_name() -> String {
        // SAFETY: every x86-64 CPU has these leaves.
        let leaf = |number: u32| unsafe { std::arch::x86_64::__cpuid(number) };
        let words = (0x8000_0002..=0x8000_0004).map(leaf).flat_map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]);
        let brand: String = words.flat_map(u32::to_le_bytes).take_while(|&byte| byte != 0).map(char::from).collect();
        let signature = leaf(1).eax;
        let (family, model) =
            ((signature >> 8 & 15) + (signature >> 20 & 255), signature >> 12 & 0xf0 | signature >> 4 & 15);
        format!("{} (family {family}, model {model})", brand.trim())
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod machine {
    pub const TICKS: &str = "nanoseconds";
    pub const PLAUSIBLE_RATES: std::ops::Range<f64> = 0.3..7.0;

    pub fn ticks() -> u64 {
        static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
        START.elapsed().as_nanos() as u64
    }

    /// A multiplication's latency varies among AArch64's cores, and an addition of registers takes one cycle on all.
    #[cfg(target_arch = "aarch64")]
    pub fn cycles_per_tick() -> Option<f64> {
        let (start, mut chain) = (ticks(), 3_u64);
        for _ in 0..300 {
            // SAFETY: it changes only its own register.
            unsafe {
                std::arch::asm!(".rept 100", "add {0}, {0}, {0}", ".endr", inout(reg) chain, options(nomem, nostack))
            };
        }
        std::hint::black_box(chain);
        Some(30_000.0 / (ticks() - start) as f64)
    }

    #[cfg(not(target_arch = "aarch64"))]
    pub fn cycles_per_tick() -> Option<f64> {
        None
    }

    pub fn cpu_name() -> String {
        if cfg!(target_os = "macos") {
            let answer =
                std::process::Command::new("/usr/sbin/sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
            return String::from_utf8_lossy(&answer.expect("macOS has sysctl").stdout).trim().into();
        }
        match (std::env::consts::ARCH, super::super::identity::Identity::detect()) {
            (arch, cpu) if cpu.family == 0 => arch.into(),
            (arch, cpu) => format!("{arch} (family {}, model {})", cpu.family, cpu.model),
        }
    }
}

pub use machine::{cpu_name, ticks};

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Among repeated medians, a low one: a busy neighbour only ever adds time.
pub fn lower_quartile(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 4]
}

pub struct Clock {
    counts_cycles: bool,
}

impl Clock {
    /// Pins this thread to a core. Falls back to plain ticks if the chain's time is unsteady or absurd.
    pub fn new() -> Self {
        if !core_affinity::get_core_ids()
            .and_then(|cores| cores.last().copied())
            .is_some_and(core_affinity::set_for_current)
        {
            eprintln!("cannot pin to a core, so the figures may wander");
        }
        let mut rates: Vec<f64> = (0..2000).filter_map(|_| machine::cycles_per_tick()).skip(1000).collect();
        rates.sort_by(f64::total_cmp);
        let is_steady =
            !rates.is_empty() && rates[750] < 1.1 * rates[250] && machine::PLAUSIBLE_RATES.contains(&rates[500]);
        if !is_steady {
            eprintln!("cannot count core cycles here; the figures are {}", machine::TICKS);
        }
        Self { counts_cycles: is_steady }
    }

    pub fn unit(&self) -> &'static str {
        if self.counts_cycles { "core cycles" } else { machine::TICKS }
    }

    /// After a pause in 512-bit work, an Ice Lake runs at a quarter of its speed for up to half a millisecond.
    pub fn warm_up(&self, work: &mut dyn FnMut()) {
        let start = std::time::Instant::now();
        while start.elapsed().as_micros() < 700 {
            work();
        }
    }

    /// The median of 15 runs, each of enough calls to dwarf the reading of the clock.
    pub fn median_of_15(&self, work: &mut dyn FnMut()) -> f64 {
        let mut run = |calls: u64| {
            let start = machine::ticks();
            (0..calls).for_each(|_| work());
            (machine::ticks() - start) as f64 / calls as f64
        };
        run(1);
        let calls = (20_000.0 / run(2).max(1.0)).ceil() as u64;
        let ticks = median((0..15).map(|_| run(calls)).collect());
        ticks
            * if self.counts_cycles { median((0..3).filter_map(|_| machine::cycles_per_tick()).collect()) } else { 1.0 }
    }

    /// The time per byte of each contender. They take turns, so that a busy neighbour slows all alike.
    pub fn race(&self, contenders: &mut [Work], length: usize) -> Vec<f64> {
        let (mut storage, mut samples) = (sample_data(length + 64), vec![Vec::new(); contenders.len()]);
        let data = aligned(&mut storage, length);
        let start = std::time::Instant::now();
        while samples[0].len() < 3 || start.elapsed().as_millis() < 500 {
            for (work, samples) in contenders.iter_mut().zip(&mut samples) {
                self.warm_up(&mut || work(black_box(data)));
                samples.push(self.median_of_15(&mut || work(black_box(data))) / length as f64);
            }
        }
        samples.into_iter().map(lower_quartile).collect()
    }
}

/// `length` bytes from the start of a cache line.
pub fn aligned(storage: &mut [u8], length: usize) -> &mut [u8] {
    let start = storage.as_ptr().align_offset(64);
    &mut storage[start..start + length]
}
