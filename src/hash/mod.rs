//! SHA-224, SHA-256, SHA-384, SHA-512 and Whirlpool, for one message or for many at once, and PBKDF2 over each.
//! With its feature, Poly1305 is here too.

#[cfg(feature = "aead")]
pub(crate) mod ghash;
#[cfg(feature = "poly1305")]
pub(crate) mod poly1305;

use crate::adapter::families;
#[cfg(feature = "poly1305")]
pub use poly1305::Poly1305;
#[cfg(feature = "hash")]
pub use {crate::engine::hash::Pbkdf2Job, digest::Digest};

crate::list::hashes!(families);
