//! GHASH, NIST SP 800-38D.

use super::*;
use widecipher::stand_in::RawGhash;

/// A key of 16 bytes.
pub type Key = universal_hash::Key<GHash>;

/// A block of 16 bytes.
pub type Block = universal_hash::Block<GHash>;

/// A finished hash.
pub type Tag = Block;

/// The universal hash of GCM. It is a MAC only if its result is masked.
#[derive(Clone)]
pub struct GHash(RawGhash);

constructors!(GHash);
if_04!(universal_traits!(GHash(RawGhash), key_size: U16, debug: "GHash { ... }"););
if_05!(universal_traits!(GHash(RawGhash), key_size: U16, debug: "GHash(..)"););
