//! Layer 4: the only callers of kernels. What this layer offers to later ones is safe, for any length.

#![allow(unsafe_code)]

#[cfg(feature = "argon2")]
pub(crate) mod argon2;
pub(crate) mod block;
#[cfg(feature = "hash")]
pub(crate) mod hash;
#[cfg(x86_64_kernels)]
pub(crate) mod key_rounds;
pub(crate) mod keystream;
#[cfg(all(aarch64_kernels, feature = "aead"))]
pub(crate) mod pmull;
#[cfg(any(feature = "blowfish", feature = "cast"))]
pub(crate) mod scan;
pub(crate) mod stream;
#[cfg(any(feature = "aead", feature = "poly1305"))]
pub(crate) mod universal;
