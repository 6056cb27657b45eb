//! `pbkdf2` 0.12, on `digest` 0.10.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common.rs"]
mod common;
#[cfg(feature = "pbkdf2-012-simple")]
pub mod phc;

#[cfg(not(feature = "pbkdf2-012-parallel"))]
use super::in_one_part as in_parts;
#[cfg(feature = "pbkdf2-012-parallel")]
use super::in_parallel_parts as in_parts;
use super::is_same;
pub use common::{pbkdf2, pbkdf2_array, pbkdf2_hmac, pbkdf2_hmac_array};
use digest::block_buffer::Eager;
use digest::core_api::{BlockSizeUser, BufferKindUser, CoreProxy, FixedOutputCore};
use digest::typenum::{IsLess, NonZero, U256};
use digest::{Digest, FixedOutput, HashMarker, KeyInit};
use digest010 as digest;
pub use hmac012 as hmac;

/// The crates whose hashes are recognised.
pub(super) mod originals {
    pub use {blake2_010 as blake2, ripemd01 as ripemd, sha1_010 as sha1, sha2_010 as sha2};
    pub use {streebog010 as streebog, whirlpool010 as whirlpool};
}

/// Any keyed function with output of a fixed size.
pub trait Prf: KeyInit + FixedOutput + Clone + Sync {}
impl<F: KeyInit + FixedOutput + Clone + Sync> Prf for F {}

/// Any hash that `Hmac` takes.
pub trait EagerHash: CoreProxy<Core: EagerCore> {}
impl<D: CoreProxy<Core: EagerCore>> EagerHash for D {}

/// The state of such a hash between blocks.
pub trait EagerCore:
    HashMarker
    + FixedOutputCore<BlockSize: IsLess<U256, Output: NonZero>>
    + BufferKindUser<BufferKind = Eager>
    + Default
    + Clone
    + Sync
{
}
impl<C> EagerCore for C
where
    C: HashMarker + FixedOutputCore + BufferKindUser<BufferKind = Eager> + Default + Clone + Sync,
    C::BlockSize: IsLess<U256, Output: NonZero>,
{
}

#[inline(always)]
fn is_simple_hmac<PRF, D: Digest + BlockSizeUser>() -> bool {
    is_same::<PRF, hmac::SimpleHmac<D>>()
}

#[inline(always)]
fn is_any_hmac<PRF, D: Digest + BlockSizeUser + EagerHash>() -> bool {
    is_same::<PRF, hmac::Hmac<D>>() || is_simple_hmac::<PRF, D>()
}
