//! `pbkdf2` 0.13, on `digest` 0.11.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common.rs"]
mod common;
#[cfg(feature = "pbkdf2-013-mcf")]
mod mcf;
#[cfg(feature = "pbkdf2-013-password-hash")]
mod parsing;
#[cfg(feature = "pbkdf2-013-phc")]
mod phc;
mod settings;

use super::{in_one_part as in_parts, is_same};
pub use common::{pbkdf2, pbkdf2_array, pbkdf2_hmac, pbkdf2_hmac_array};
use digest::block_api::{BlockSizeUser, EagerHash};
use digest::{self, Digest, FixedOutput, KeyInit};
pub use settings::{Algorithm, Params, Pbkdf2, pbkdf2_hmac_with_params};
pub use {hmac, sha2};

/// The crates whose hashes are recognised.
pub(super) mod originals {
    pub use {blake2, ripemd, sha1, sha2, streebog, whirlpool};
}

/// Any keyed function with output of a fixed size.
pub trait Prf: KeyInit + FixedOutput + Clone {}
impl<F: KeyInit + FixedOutput + Clone> Prf for F {}

#[inline(always)]
fn is_simple_hmac<PRF, D: Digest + BlockSizeUser>() -> bool {
    is_same::<PRF, hmac::SimpleHmac<D>>() || is_same::<PRF, hmac::SimpleHmacReset<D>>()
}

#[inline(always)]
fn is_any_hmac<PRF, D: EagerHash>() -> bool {
    is_same::<PRF, hmac::Hmac<D>>() || is_same::<PRF, hmac::HmacReset<D>>() || is_simple_hmac::<PRF, D>()
}
