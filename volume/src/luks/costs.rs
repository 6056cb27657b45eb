//! Chooses the costs of a new key slot by timing them, within cryptsetup's bounds.

use crate::error::allow;
use crate::hash::Hash;
use crate::threads::cores;
use crate::unlock::{Argon2, Kdf, Pbkdf2};
use crate::{CreateOptions, Error, Format, Limits};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};
use widecipher::hash::Argon2Variant;
use zeroize::Zeroizing;

pub(super) const LEAST_ROUNDS: u64 = 1000;
const LEAST_PASSES: u64 = 4;
const LEAST_KIBIBYTES: u64 = 64 << 10;
const MOST_LANES: usize = 4;

/// A derivation that comes this near the time is not worth doing again.
const NEAR_ENOUGH: f64 = 0.9;

/// A shorter run is mostly set-up and noise, so the next one only goes as far as a sound measurement.
const TELLING_SECONDS: f64 = 0.05;

/// Costs of one kind, for any amount of work. Work counts PBKDF2's rounds, or Argon2's KiB times its passes.
pub(super) struct Costs {
    function: Function,
    seconds: f64,
    limits: Limits,
}

enum Function {
    Pbkdf2(&'static Hash),
    Argon2 { variant: Argon2Variant, most_kibibytes: u64 },
}

impl Costs {
    pub fn new(options: &CreateOptions<'_>, hash: &'static Hash) -> Result<Self, Error> {
        let is_luks2 = options.format == Format::Luks2;
        let bytes = options.argon2_memory_bytes.unwrap_or(1 << 30);
        allow((32 << 10..=4 << 30).contains(&bytes), "Argon2 takes from 32 KiB to 4 GiB")?;
        let most_kibibytes = bytes.min(system_memory().map_or(bytes, |all| all / 2).max(LEAST_KIBIBYTES << 10)) >> 10;
        let function = match &options.pbkdf.unwrap_or(if is_luks2 { "argon2id" } else { "pbkdf2" }).to_lowercase()[..] {
            "pbkdf2" => {
                allow(options.argon2_memory_bytes.is_none(), "PBKDF2 has no cost in memory")?;
                Function::Pbkdf2(hash)
            }
            "argon2i" if is_luks2 => Function::Argon2 { variant: Argon2Variant::I, most_kibibytes },
            "argon2id" if is_luks2 => Function::Argon2 { variant: Argon2Variant::Id, most_kibibytes },
            other => return Err(Error::unsupported("key derivation for this format:", other)),
        };
        let seconds = options.unlock_time.unwrap_or(Duration::from_secs(2)).as_secs_f64();
        let costs = Self { function, seconds, limits: options.limits };
        // If even the floor is over a limit, that is known before any passphrase.
        costs.nearest(0, &[0; 32]).map(|_| costs)
    }

    /// The costs and their key.
    pub fn derive(&self, passphrase: &[u8], salt: &[u8], length: usize) -> Result<(Kdf, Zeroizing<Vec<u8>>), Error> {
        let timed = |kdf: &Kdf, length: usize, repeats: usize| {
            let start = Instant::now();
            kdf.derive(passphrase, length).map(|key| (key, repeats as f64 * start.elapsed().as_secs_f64()))
        };
        match self.function {
            // The last measurement is the derivation itself.
            Function::Argon2 { .. } => self.calibrate(salt, |kdf| timed(kdf, length, 1)),
            // Other programs derive a key's blocks one after another, and must open the volume too.
            Function::Pbkdf2(hash) => {
                let (kdf, _) = self.calibrate(salt, |kdf| timed(kdf, hash.size, length.div_ceil(hash.size)))?;
                kdf.derive(passphrase, length).map(|key| (kdf, key))
            }
        }
    }

    /// Costs only ever rise, so a stall in one run cannot undo what an earlier one showed.
    fn calibrate<T>(&self, salt: &[u8], run: impl Fn(&Kdf) -> Result<(T, f64), Error>) -> Result<(Kdf, T), Error> {
        let (mut kdf, mut work) = self.nearest(0, salt)?;
        loop {
            let (key, seconds) = run(&kdf)?;
            if seconds >= NEAR_ENOUGH * self.seconds {
                return Ok((kdf, key));
            }
            let aim = if seconds < TELLING_SECONDS { self.seconds.min(2.0 * TELLING_SECONDS) } else { self.seconds };
            match self.nearest((work as f64 * aim / seconds.max(1e-5)) as u64, salt)? {
                (_, next_work) if next_work <= work => return Ok((kdf, key)),
                next => (kdf, work) = next,
            }
        }
    }

    /// The valid costs that are nearest to so much work, and their own work. Argon2's memory grows before its passes.
    fn nearest(&self, work: u64, salt: &[u8]) -> Result<(Kdf, u64), Error> {
        match self.function {
            Function::Pbkdf2(hash) => {
                let rounds = work.max(LEAST_ROUNDS);
                Ok((Kdf::Pbkdf2(Pbkdf2::new(hash, rounds, salt, &self.limits)?), rounds))
            }
            Function::Argon2 { variant, most_kibibytes } => {
                let kibibytes = (work / LEAST_PASSES).max(LEAST_KIBIBYTES).min(most_kibibytes);
                let passes = (work.saturating_add(kibibytes / 2) / kibibytes).clamp(LEAST_PASSES, u32::MAX.into());
                let lanes = cores().min(MOST_LANES) as u32;
                let argon2 = Argon2::new(variant, kibibytes as u32, passes as u32, lanes, salt, &self.limits)?;
                Ok((Kdf::Argon2(argon2), kibibytes * passes))
            }
        }
    }
}

/// The bytes that the machine has, or its control group allows. Linux promises more, and then kills the program.
fn system_memory() -> Option<u64> {
    let field = |file: &str, name: &str| {
        fs::read_to_string(file).ok()?.lines().find_map(|line| Some(line.strip_prefix(name)?.trim().to_owned()))
    };
    let machine = field("/proc/meminfo", "MemTotal:")?.strip_suffix(" kB")?.parse::<u64>().ok()? << 10;
    let group = Path::new("/sys/fs/cgroup").join(field("/proc/self/cgroup", "0::/").unwrap_or_default());
    let limit = |group: &Path| fs::read_to_string(group.join("memory.max")).ok()?.trim().parse().ok();
    Some(group.ancestors().filter_map(limit).fold(machine, u64::min))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::SHA256;

    /// The memory and passes, or 0 and the rounds, on a machine that takes so long for a unit of work.
    fn chosen(options: CreateOptions<'_>, seconds_each: f64) -> (u32, u32) {
        let costs = |kdf: &Kdf| match kdf {
            Kdf::Pbkdf2(pbkdf2) => (0, pbkdf2.rounds),
            Kdf::Argon2(argon2) => (argon2.kibibytes, argon2.passes),
        };
        let run = |kdf: &Kdf| Ok((costs(kdf), f64::from(costs(kdf).0.max(1)) * f64::from(costs(kdf).1) * seconds_each));
        let (kdf, key) = Costs::new(&options, &SHA256).unwrap().calibrate(&[0; 32], run).unwrap();
        assert_eq!(costs(&kdf), key, "the key is that of the costs");
        key
    }

    #[test]
    fn costs_follow_the_clock_down_to_the_floors() {
        let (luks2, exponent) = (CreateOptions::new(), |exponent: i32| 2_f64.powi(exponent));
        assert_eq!(chosen(luks2.clone(), exponent(-18)), (128 << 10, 4));
        assert_eq!(chosen(luks2.clone().argon2_memory_bytes(128 << 20), exponent(-21)), (128 << 10, 32));
        assert_eq!(chosen(luks2.clone(), 1.0), (64 << 10, 4));
        assert_eq!(chosen(luks2.unlock_time(Duration::ZERO), exponent(-30)), (64 << 10, 4));
        assert!(chosen(CreateOptions::luks1(), exponent(-22)).1.abs_diff(1 << 23) <= 1);
        assert_eq!(chosen(CreateOptions::luks1(), 1.0), (0, 1000));
    }
}
