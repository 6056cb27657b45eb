//! PBKDF2 with its hash and its cost chosen at run time.

use super::pbkdf2_hmac;
use crate::pbkdf2::{DEFAULT_LENGTH, SHA256_ID, SHA256_ROUNDS, SHA512_ID, named_by};
use core::fmt;

/// The hash under HMAC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// SHA-256.
    #[default]
    Pbkdf2Sha256,
    /// SHA-512.
    Pbkdf2Sha512,
}

impl Algorithm {
    /// How a password hash names SHA-256.
    pub const PBKDF2_SHA256_ID: &'static str = SHA256_ID;
    /// How a password hash names SHA-512.
    pub const PBKDF2_SHA512_ID: &'static str = SHA512_ID;
    /// The default.
    pub const RECOMMENDED: Self = Self::Pbkdf2Sha256;

    /// Its name in a password hash.
    #[must_use]
    pub const fn to_str(self) -> &'static str {
        match self {
            Self::Pbkdf2Sha256 => SHA256_ID,
            Self::Pbkdf2Sha512 => SHA512_ID,
        }
    }
}

named_by!(to_str);

/// The cost and the length of a password hash. It is displayed as its rounds alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    pub(super) rounds: u32,
    pub(super) output_len: usize,
}

impl Params {
    /// The fewest bytes in a password hash.
    pub const MIN_OUTPUT_LENGTH: usize = 10;
    /// The most bytes in a password hash.
    pub const MAX_OUTPUT_LENGTH: usize = 64;
    /// The lowest cost.
    pub const MIN_ROUNDS: u32 = 1000;
    /// The default length, in bytes.
    pub const RECOMMENDED_OUTPUT_LENGTH: usize = DEFAULT_LENGTH;
    /// The default cost with SHA-256.
    pub const RECOMMENDED_ROUNDS: u32 = SHA256_ROUNDS;
    /// The default cost with SHA-512.
    pub const RECOMMENDED_SHA512_ROUNDS: u32 = 210_000;
    /// The defaults for the default algorithm.
    pub const RECOMMENDED: Self = Self::recommended_for(Algorithm::RECOMMENDED);

    /// The defaults for `algorithm`.
    #[must_use]
    pub const fn recommended_for(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Pbkdf2Sha256 => Self { rounds: SHA256_ROUNDS, output_len: DEFAULT_LENGTH },
            Algorithm::Pbkdf2Sha512 => Self { rounds: Self::RECOMMENDED_SHA512_ROUNDS, output_len: DEFAULT_LENGTH },
        }
    }

    /// How often HMAC runs for each block.
    #[must_use]
    pub const fn rounds(self) -> u32 {
        self.rounds
    }

    /// The length in bytes.
    #[must_use]
    pub const fn output_len(self) -> usize {
        self.output_len
    }
}

impl Default for Params {
    fn default() -> Self {
        Self::RECOMMENDED
    }
}

impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The caller's width and fill do not apply.
        f.write_fmt(format_args!("{}", self.rounds))
    }
}

/// Fills all of `out` with a key, whatever length `params` has.
#[inline]
pub fn pbkdf2_hmac_with_params(password: &[u8], salt: &[u8], algorithm: Algorithm, params: Params, out: &mut [u8]) {
    match algorithm {
        Algorithm::Pbkdf2Sha256 => pbkdf2_hmac::<sha2::Sha256>(password, salt, params.rounds, out),
        Algorithm::Pbkdf2Sha512 => pbkdf2_hmac::<sha2::Sha512>(password, salt, params.rounds, out),
    }
}

/// Derives keys, and makes and verifies password hashes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pbkdf2 {
    pub(super) algorithm: Algorithm,
    pub(super) params: Params,
}

impl Pbkdf2 {
    /// SHA-256, at its default cost.
    pub const SHA256: Self = Self::with_defaults(Algorithm::Pbkdf2Sha256);
    /// SHA-512, at its default cost.
    pub const SHA512: Self = Self::with_defaults(Algorithm::Pbkdf2Sha512);

    /// Uses these settings for keys and new password hashes. A stored hash has its own.
    #[must_use]
    pub const fn new(algorithm: Algorithm, params: Params) -> Self {
        Self { algorithm, params }
    }

    const fn with_defaults(algorithm: Algorithm) -> Self {
        Self::new(algorithm, Params::recommended_for(algorithm))
    }

    /// Fills all of `out` with a key.
    #[inline]
    pub fn hash_password_into(&self, password: &[u8], salt: &[u8], out: &mut [u8]) {
        let Self { algorithm, params } = *self;
        pbkdf2_hmac_with_params(password, salt, algorithm, params, out);
    }
}

impl From<Algorithm> for Pbkdf2 {
    fn from(algorithm: Algorithm) -> Self {
        Self::with_defaults(algorithm)
    }
}

impl From<Params> for Pbkdf2 {
    fn from(params: Params) -> Self {
        Self::new(Algorithm::RECOMMENDED, params)
    }
}

#[cfg(feature = "pbkdf2-013-kdf")]
impl kdf::Kdf for Pbkdf2 {
    fn derive_key(&self, password: &[u8], salt: &[u8], key: &mut [u8]) -> kdf::Result<()> {
        self.hash_password_into(password, salt, key);
        Ok(())
    }
}

#[cfg(feature = "pbkdf2-013-kdf")]
impl kdf::Pbkdf for Pbkdf2 {}
