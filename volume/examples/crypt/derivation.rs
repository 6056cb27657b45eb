//! OpenSSL's two ways from a password to a key and IV.

use std::num::NonZeroU32;
use widecipher::digest::{Digest, block_api::EagerHash};
use widecipher::hash::{Sha224, Sha256, Sha384, Sha512, Whirlpool};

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

impl Derivation {
    pub fn fill(&self, password: &[u8], salt: &[u8], material: &mut [u8]) {
        let fill = match self.hash {
            Hash::Md5 => Self::fill_with::<md5::Md5>,
            Hash::Sha1 => Self::fill_with::<sha1::Sha1>,
            Hash::Sha224 => Self::fill_with::<Sha224>,
            Hash::Sha256 => Self::fill_with::<Sha256>,
            Hash::Sha384 => Self::fill_with::<Sha384>,
            Hash::Sha512 => Self::fill_with::<Sha512>,
            Hash::Ripemd160 => Self::fill_with::<ripemd::Ripemd160>,
            Hash::Whirlpool => Self::fill_with::<Whirlpool>,
        };
        fill(self, password, salt, material);
    }

    fn fill_with<D: EagerHash>(&self, password: &[u8], salt: &[u8], material: &mut [u8]) {
        match self.iterations {
            Some(iterations) => pbkdf2::<D>(password, salt, iterations, material),
            None => bytes_to_key::<D>(password, salt, material),
        }
    }
}

fn pbkdf2<D: EagerHash>(password: &[u8], salt: &[u8], iterations: NonZeroU32, material: &mut [u8]) {
    pbkdf2::pbkdf2_hmac::<D>(password, salt, iterations.get(), material);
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
