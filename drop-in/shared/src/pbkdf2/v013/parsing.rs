//! The ways to make settings that can fail, whose errors are those of `password-hash`.

use super::{Algorithm, Params, Pbkdf2};
use core::str::FromStr;
use password_hash::{Error, Result, Version};

impl Algorithm {
    /// Finds the algorithm with this name.
    pub fn new(id: impl AsRef<str>) -> Result<Self> {
        Self::try_from(id.as_ref())
    }
}

impl TryFrom<&str> for Algorithm {
    type Error = Error;

    fn try_from(name: &str) -> Result<Self> {
        [Self::Pbkdf2Sha256, Self::Pbkdf2Sha512]
            .into_iter()
            .find(|known| known.to_str() == name)
            .ok_or(Error::Algorithm)
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::new(name)
    }
}

impl Params {
    /// Takes the default length. Fails on too few rounds.
    pub const fn new(rounds: u32) -> Result<Self> {
        Self::new_with_output_len(rounds, Self::RECOMMENDED.output_len)
    }

    /// Fails on too few rounds, or a length outside the limits.
    pub const fn new_with_output_len(rounds: u32, output_len: usize) -> Result<Self> {
        match (rounds, output_len) {
            (Self::MIN_ROUNDS.., Self::MIN_OUTPUT_LENGTH..=Self::MAX_OUTPUT_LENGTH) => Ok(Self { rounds, output_len }),
            _ => Err(Error::ParamsInvalid),
        }
    }
}

impl TryFrom<u32> for Params {
    type Error = Error;

    fn try_from(rounds: u32) -> Result<Self> {
        Self::new(rounds)
    }
}

impl FromStr for Params {
    type Err = Error;

    fn from_str(rounds: &str) -> Result<Self> {
        Self::new(rounds.parse().or(Err(Error::EncodingInvalid))?)
    }
}

impl Pbkdf2 {
    /// The settings that a call of `hash_password_customized` asks for. PBKDF2 has no versions.
    pub(super) fn customized(&self, name: Option<&str>, version: Option<Version>, params: Params) -> Result<Self> {
        let algorithm = name.map_or(Ok(self.algorithm), Algorithm::new)?;
        version.map_or(Ok(Self::new(algorithm, params)), |_| Err(Error::Version))
    }
}
