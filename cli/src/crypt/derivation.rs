//! OpenSSL's two ways from a password to a key and IV.

use md5::Md5;
use std::num::NonZeroU32;
use widecipher::digest::Digest;
use widecipher::hash::{Ripemd160, Sha1, Sha224, Sha256, Sha384, Sha512, Whirlpool};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Hash {
    Md5,
    #[value(alias = "sha-1")]
    Sha1,
    #[value(aliases = ["sha-224", "sha2-224"])]
    Sha224,
    #[value(aliases = ["sha-256", "sha2-256"])]
    Sha256,
    #[value(aliases = ["sha-384", "sha2-384"])]
    Sha384,
    #[value(aliases = ["sha-512", "sha2-512"])]
    Sha512,
    #[value(aliases = ["ripemd-160", "rmd160"])]
    Ripemd160,
    Whirlpool,
}

pub struct Derivation {
    pub hash: Hash,
    /// PBKDF2's iterations, or `None` for `EVP_BytesToKey`.
    pub iterations: Option<NonZeroU32>,
}

type Pbkdf2 = fn(&[u8], &[u8], u32, &mut [u8]) -> Result<(), widecipher::Error>;
type BytesToKey = fn(&[u8], &[u8], &mut [u8]);

impl Derivation {
    pub fn fill(&self, password: &[u8], salt: &[u8], material: &mut [u8]) -> Result<(), widecipher::Error> {
        let (pbkdf2, bytes_to_key): (Pbkdf2, BytesToKey) = match self.hash {
            Hash::Md5 => (md5_pbkdf2, bytes_to_key::<Md5>),
            Hash::Sha1 => (Sha1::pbkdf2, bytes_to_key::<Sha1>),
            Hash::Sha224 => (Sha224::pbkdf2, bytes_to_key::<Sha224>),
            Hash::Sha256 => (Sha256::pbkdf2, bytes_to_key::<Sha256>),
            Hash::Sha384 => (Sha384::pbkdf2, bytes_to_key::<Sha384>),
            Hash::Sha512 => (Sha512::pbkdf2, bytes_to_key::<Sha512>),
            Hash::Ripemd160 => (Ripemd160::pbkdf2, bytes_to_key::<Ripemd160>),
            Hash::Whirlpool => (Whirlpool::pbkdf2, bytes_to_key::<Whirlpool>),
        };
        match self.iterations {
            Some(iterations) => pbkdf2(password, salt, iterations.get(), material)?,
            None => bytes_to_key(password, salt, material),
        }
        Ok(())
    }
}

fn md5_pbkdf2(password: &[u8], salt: &[u8], rounds: u32, material: &mut [u8]) -> Result<(), widecipher::Error> {
    pbkdf2::pbkdf2_hmac::<Md5>(password, salt, rounds, material);
    Ok(())
}

/// Each digest covers the one before it, the password and the salt.
fn bytes_to_key<D: Digest>(password: &[u8], salt: &[u8], material: &mut [u8]) {
    let mut previous: &[u8] = &[];
    for part in material.chunks_mut(<D as Digest>::output_size()) {
        let digest = D::new_with_prefix(previous).chain_update(password).chain_update(salt).finalize();
        part.copy_from_slice(&digest[..part.len()]);
        previous = part;
    }
}
