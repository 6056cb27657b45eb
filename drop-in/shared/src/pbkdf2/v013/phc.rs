//! Password hashes in the PHC format. `password-hash` verifies one by making it again.

use super::{Algorithm, Params, Pbkdf2};
use password_hash::phc::{Decimal, Ident, Output, ParamsString, PasswordHash, Salt};
use password_hash::{CustomizedPasswordHasher, Error, PasswordHasher, Result, Version};

const ROUNDS: &str = "i";
const LENGTH: &str = "l";

impl From<Algorithm> for Ident {
    fn from(algorithm: Algorithm) -> Self {
        Self::new_unwrap(algorithm.to_str())
    }
}

impl TryFrom<&ParamsString> for Params {
    type Error = Error;

    fn try_from(text: &ParamsString) -> Result<Self> {
        let Self { mut rounds, mut output_len } = Self::RECOMMENDED;
        for (name, value) in text.iter() {
            match (name.as_str(), value.decimal()) {
                (ROUNDS, Ok(number @ Self::MIN_ROUNDS..)) => rounds = number,
                (ROUNDS, _) => return Err(Error::ParamInvalid { name: ROUNDS }),
                // A length that is too short gets the error of the constructor.
                (LENGTH, Ok(number)) if number <= Self::MAX_OUTPUT_LENGTH as Decimal => output_len = number as usize,
                (LENGTH, _) => return Err(Error::ParamInvalid { name: LENGTH }),
                _ => return Err(Error::ParamsInvalid),
            }
        }
        Self::new_with_output_len(rounds, output_len)
    }
}

impl TryFrom<&PasswordHash> for Params {
    type Error = Error;

    fn try_from(stored: &PasswordHash) -> Result<Self> {
        let None = stored.version else { return Err(Error::Version) };
        let params = Self::try_from(&stored.params)?;
        let fits = stored.hash.as_ref().is_none_or(|hash| hash.len() == params.output_len);
        fits.then_some(params).ok_or(Error::OutputSize)
    }
}

impl TryFrom<&Params> for ParamsString {
    type Error = Error;

    fn try_from(params: &Params) -> Result<Self> {
        let mut text = Self::new();
        text.add_decimal(ROUNDS, params.rounds)?;
        text.add_decimal(LENGTH, params.output_len as Decimal)?;
        Ok(text)
    }
}

impl TryFrom<Params> for ParamsString {
    type Error = Error;

    fn try_from(params: Params) -> Result<Self> {
        (&params).try_into()
    }
}

impl CustomizedPasswordHasher<PasswordHash> for Pbkdf2 {
    type Params = Params;

    fn hash_password_customized(
        &self,
        password: &[u8],
        salt: &[u8],
        name: Option<&str>,
        version: Option<Version>,
        params: Params,
    ) -> Result<PasswordHash> {
        self.customized(name, version, params)?.hash_password_with_salt(password, salt)
    }
}

impl PasswordHasher<PasswordHash> for Pbkdf2 {
    fn hash_password_with_salt(&self, password: &[u8], salt: &[u8]) -> Result<PasswordHash> {
        let checked_salt = Salt::new(salt)?;
        let hash = &mut [0; Params::MAX_OUTPUT_LENGTH][..self.params.output_len];
        self.hash_password_into(password, salt, hash);
        Ok(PasswordHash {
            algorithm: self.algorithm.into(),
            version: None,
            params: self.params.try_into()?,
            salt: Some(checked_salt),
            hash: Some(Output::new(hash)?),
        })
    }
}
