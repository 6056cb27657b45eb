//! Hashes, for one message or for many at once, and PBKDF2 over each. With their features, Argon2 and Poly1305 are here
//! too.

#[cfg(feature = "argon2")]
mod argon2;
#[cfg(feature = "aead")]
pub(crate) mod ghash;
#[cfg(feature = "poly1305")]
pub(crate) mod poly1305;

use crate::adapter::families;
#[cfg(feature = "argon2")]
pub use argon2::{Argon2, Argon2Variant};
#[cfg(feature = "poly1305")]
pub use poly1305::Poly1305;
#[cfg(feature = "hash")]
pub use {crate::engine::hash::Pbkdf2Job, digest::Digest};

crate::list::hashes!(families);
