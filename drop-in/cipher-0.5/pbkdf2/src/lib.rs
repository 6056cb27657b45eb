//! Stands in for `pbkdf2` 0.13, on the kernels of widecipher.

#![no_std]

use widecipher_stand_in::pbkdf2::v013;

pub use v013::{pbkdf2, pbkdf2_array};

#[cfg(any(feature = "mcf", feature = "phc"))]
pub use password_hash::{self, PasswordHasher, PasswordVerifier};
#[cfg(feature = "sha2")]
pub use v013::{Algorithm, Params, Pbkdf2, pbkdf2_hmac_with_params, sha2};
#[cfg(feature = "hmac")]
pub use v013::{hmac, pbkdf2_hmac, pbkdf2_hmac_array};

/// Password hashes in the Modular Crypt Format, such as `$pbkdf2-sha256$ROUNDS$SALT$HASH`.
#[cfg(feature = "mcf")]
pub mod mcf {
    #[cfg(feature = "alloc")]
    pub use ::mcf::PasswordHash;
    pub use ::mcf::PasswordHashRef;
}

/// Password hashes in the PHC format, such as `$pbkdf2-sha256$i=ROUNDS,l=LENGTH$SALT$HASH`.
#[cfg(feature = "phc")]
pub mod phc {
    pub use password_hash::phc::PasswordHash;
}
