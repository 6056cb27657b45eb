//! Password hashes in the PHC format.

use super::originals::*;
use super::pbkdf2_hmac;
use crate::pbkdf2::{DEFAULT_LENGTH, SHA256_ID, SHA256_ROUNDS, SHA512_ID, named_by};
use core::str::FromStr;
use password_hash05::errors::InvalidValue;
use password_hash05::{Decimal, Error, Ident, Output, ParamsString, PasswordHash, PasswordHasher, Result, Salt};

/// The hash under HMAC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// SHA-1.
    #[cfg(feature = "pbkdf2-012-sha1")]
    Pbkdf2Sha1,
    /// SHA-256.
    #[default]
    Pbkdf2Sha256,
    /// SHA-512.
    Pbkdf2Sha512,
}

impl Algorithm {
    /// How a PHC string names SHA-1.
    #[cfg(feature = "pbkdf2-012-sha1")]
    pub const PBKDF2_SHA1_IDENT: Ident<'static> = Ident::new_unwrap("pbkdf2");
    /// How a PHC string names SHA-256.
    pub const PBKDF2_SHA256_IDENT: Ident<'static> = Ident::new_unwrap(SHA256_ID);
    /// How a PHC string names SHA-512.
    pub const PBKDF2_SHA512_IDENT: Ident<'static> = Ident::new_unwrap(SHA512_ID);

    const ALL: &[Self] = &[
        #[cfg(feature = "pbkdf2-012-sha1")]
        Self::Pbkdf2Sha1,
        Self::Pbkdf2Sha256,
        Self::Pbkdf2Sha512,
    ];

    /// Finds the algorithm with this name.
    pub fn new(id: impl AsRef<str>) -> Result<Self> {
        Self::from_str(id.as_ref())
    }

    /// Its name in a PHC string.
    pub fn ident(&self) -> Ident<'static> {
        match self {
            #[cfg(feature = "pbkdf2-012-sha1")]
            Self::Pbkdf2Sha1 => Self::PBKDF2_SHA1_IDENT,
            Self::Pbkdf2Sha256 => Self::PBKDF2_SHA256_IDENT,
            Self::Pbkdf2Sha512 => Self::PBKDF2_SHA512_IDENT,
        }
    }

    /// That name as text.
    pub fn as_str(&self) -> &str {
        Ident::from(*self).as_str()
    }

    fn derive(self, password: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]) {
        match self {
            #[cfg(feature = "pbkdf2-012-sha1")]
            Self::Pbkdf2Sha1 => pbkdf2_hmac::<sha1::Sha1>(password, salt, rounds, key),
            Self::Pbkdf2Sha256 => pbkdf2_hmac::<sha2::Sha256>(password, salt, rounds, key),
            Self::Pbkdf2Sha512 => pbkdf2_hmac::<sha2::Sha512>(password, salt, rounds, key),
        }
    }
}

named_by!(as_str);

impl From<Algorithm> for Ident<'static> {
    fn from(algorithm: Algorithm) -> Self {
        algorithm.ident()
    }
}

impl TryFrom<Ident<'_>> for Algorithm {
    type Error = Error;

    fn try_from(name: Ident<'_>) -> Result<Self> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.ident() == name).ok_or(Error::Algorithm)
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ident::new(name).and_then(Self::try_from)
    }
}

/// The cost and the length of a password hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// How often HMAC runs for each block.
    pub rounds: u32,
    /// In bytes.
    pub output_length: usize,
}

impl Params {
    /// The default cost.
    pub const RECOMMENDED_ROUNDS: usize = SHA256_ROUNDS as usize;
}

impl Default for Params {
    fn default() -> Self {
        Self { rounds: SHA256_ROUNDS, output_length: DEFAULT_LENGTH }
    }
}

impl<'a> TryFrom<&'a PasswordHash<'a>> for Params {
    type Error = Error;

    fn try_from(stored: &'a PasswordHash<'a>) -> Result<Self> {
        let None = stored.version else { return Err(Error::Version) };
        let (mut rounds, mut stated_length) = (SHA256_ROUNDS, None);
        for (name, value) in stored.params.iter() {
            match name.as_str() {
                "i" => rounds = value.decimal()?,
                "l" => stated_length = Some(value.decimal()? as usize),
                _ => return Err(Error::ParamNameInvalid),
            }
        }
        match stated_length.zip(stored.hash) {
            Some((stated, hash)) if hash.len() < stated => Err(InvalidValue::TooShort.param_error()),
            Some((stated, hash)) if hash.len() > stated => Err(InvalidValue::TooLong.param_error()),
            _ => Ok(Self { rounds, output_length: stated_length.unwrap_or(DEFAULT_LENGTH) }),
        }
    }
}

impl TryFrom<Params> for ParamsString {
    type Error = Error;

    fn try_from(Params { rounds, output_length }: Params) -> Result<Self> {
        let mut text = Self::new();
        for (name, value) in [("i", rounds), ("l", output_length as Decimal)] {
            text.add_decimal(name, value)?;
        }
        Ok(text)
    }
}

/// Makes and verifies password hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pbkdf2;

impl PasswordHasher for Pbkdf2 {
    type Params = Params;

    fn hash_password_customized<'a>(
        &self,
        password: &[u8],
        name: Option<Ident<'a>>,
        version: Option<Decimal>,
        params: Params,
        salt: impl Into<Salt<'a>>,
    ) -> Result<PasswordHash<'a>> {
        let algorithm = name.map_or(Ok(Algorithm::default()), Algorithm::try_from)?;
        let None = version else { return Err(Error::Version) };
        let (salt, mut buffer) = (salt.into(), [0; Salt::MAX_LENGTH]);
        let decoded_salt = salt.decode_b64(&mut buffer)?;
        let hash = Output::init_with(params.output_length, |hash| {
            algorithm.derive(password, decoded_salt, params.rounds, hash);
            Ok(())
        })?;
        let params = ParamsString::try_from(params)?;
        Ok(PasswordHash { algorithm: algorithm.into(), version, params, salt: Some(salt), hash: Some(hash) })
    }
}
