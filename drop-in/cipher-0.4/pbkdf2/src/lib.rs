//! Stands in for `pbkdf2` 0.12, on the kernels of widecipher.

#![no_std]

use widecipher_stand_in::pbkdf2::v012;

pub use v012::{pbkdf2, pbkdf2_array};

#[cfg(feature = "hmac")]
pub use v012::{hmac, pbkdf2_hmac, pbkdf2_hmac_array};
#[cfg(feature = "simple")]
pub use {
    password_hash,
    v012::phc::{Algorithm, Params, Pbkdf2},
};
