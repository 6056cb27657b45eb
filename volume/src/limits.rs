//! How much work a header may ask for.

use crate::Error;

/// The most that one key derivation may ask for. A header names its own costs, and nothing vouches for them.
///
/// A key slot over a limit is skipped before any work on it. If all are, the error is [`Error::OverLimit`].
///
/// ```
/// let mut limits = widecipher_volume::Limits::default();
/// limits.argon2_memory_bytes = 256 << 20;
/// let options = widecipher_volume::OpenOptions::new().limits(limits);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// By default 200 million. cryptsetup chooses what takes two seconds, which is a few million today.
    pub pbkdf2_rounds: u64,
    /// By default 4 GiB. cryptsetup chooses up to 1 GiB, and can be told up to 4.
    pub argon2_memory_bytes: u64,
    /// Argon2's memory times its passes, by default 256 GiB. cryptsetup gives little memory many passes, so passes
    /// alone have no limit. A pass counts as at least 256 KiB.
    pub argon2_work_bytes: u64,
}

impl Limits {
    /// For headers that you trust. PBKDF2 still has at most 2^32 − 1 rounds, as in cryptsetup and VeraCrypt.
    pub const NONE: Self = Self { pbkdf2_rounds: u64::MAX, argon2_memory_bytes: u64::MAX, argon2_work_bytes: u64::MAX };
}

impl Default for Limits {
    fn default() -> Self {
        Self { pbkdf2_rounds: 200_000_000, argon2_memory_bytes: 4 << 30, argon2_work_bytes: 256 << 30 }
    }
}

pub(crate) fn within(field: &'static str, asked: u64, limit: u64) -> Result<(), Error> {
    if asked <= limit { Ok(()) } else { Err(Error::OverLimit { field, asked, limit }) }
}
