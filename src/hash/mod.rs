//! SHA-224, SHA-256, SHA-384, SHA-512 and Whirlpool, for one message or for many at once, and PBKDF2 over each.

#[cfg(feature = "aead")]
pub(crate) mod ghash;
mod sha2;
mod whirlpool;

pub use crate::engine::hash::Pbkdf2Job;
pub use digest::Digest;
pub use sha2::{Sha224, Sha224Core, Sha256, Sha256Core, Sha384, Sha384Core, Sha512, Sha512Core};
pub use whirlpool::{Whirlpool, WhirlpoolCore};
