//! SHA-224, SHA-256, SHA-384, SHA-512 and Whirlpool, for one message or for many at once, and PBKDF2 over each.

#[cfg(feature = "aead")]
pub(crate) mod ghash;

use crate::adapter::families;
#[cfg(feature = "hash")]
pub use {crate::engine::hash::Pbkdf2Job, digest::Digest};

crate::list::hashes!(families);
