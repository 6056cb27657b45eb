//! Password hashes in the Modular Crypt Format. Making one needs an allocator, but verifying one does not.

use super::{Algorithm, Params, Pbkdf2};
use ctutils::CtEq;
use mcf::{Base64, PasswordHashRef};
use password_hash::{Error, PasswordVerifier, Result};

const LONGEST_SALT: usize = 64;

impl PasswordVerifier<PasswordHashRef> for Pbkdf2 {
    fn verify_password(&self, password: &[u8], stored: &PasswordHashRef) -> Result<()> {
        let algorithm = Algorithm::new(stored.id())?;
        let mut fields = stored.fields().peekable();
        // The rounds are optional, so a first field that is no valid count is the salt.
        let params = fields.peek().and_then(|field| field.as_str().parse::<Params>().ok());
        let mut fields = fields.skip(params.is_some().into());
        let [Some(salt), Some(hash), None] = core::array::from_fn(|_| fields.next()) else {
            return Err(Error::EncodingInvalid);
        };
        let (mut salt_buffer, mut hash_buffer) = ([0; LONGEST_SALT], [0; Params::MAX_OUTPUT_LENGTH]);
        let salt = salt.decode_base64_into(Base64::Pbkdf2, &mut salt_buffer).or(Err(Error::EncodingInvalid))?;
        let hash = hash.decode_base64_into(Base64::Pbkdf2, &mut hash_buffer).or(Err(Error::EncodingInvalid))?;

        let derived = &mut [0; Params::MAX_OUTPUT_LENGTH][..hash.len()];
        let settings = params.map_or(algorithm.into(), |params| Self::new(algorithm, params));
        settings.hash_password_into(password, salt, derived);
        derived.ct_eq(hash).to_bool().then_some(()).ok_or(Error::PasswordInvalid)
    }
}

#[cfg(feature = "pbkdf2-013-alloc")]
mod owned {
    use super::*;
    use mcf::PasswordHash;
    use password_hash::{CustomizedPasswordHasher, PasswordHasher, Version};

    impl PasswordVerifier<PasswordHash> for Pbkdf2 {
        fn verify_password(&self, password: &[u8], stored: &PasswordHash) -> Result<()> {
            PasswordVerifier::<PasswordHashRef>::verify_password(self, password, stored)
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
            let hash = &mut [0; Params::MAX_OUTPUT_LENGTH][..self.params.output_len];
            self.hash_password_into(password, salt, hash);
            let mut text = PasswordHash::from_id(self.algorithm.to_str()).or(Err(Error::EncodingInvalid))?;
            text.push_displayable(self.params).or(Err(Error::EncodingInvalid))?;
            for field in [salt, hash] {
                text.push_base64(field, Base64::Pbkdf2);
            }
            Ok(text)
        }
    }
}
