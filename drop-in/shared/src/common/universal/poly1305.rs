//! Poly1305, RFC 8439.

use super::*;
use widecipher::stand_in::RawPoly1305;

/// The bytes of a key.
pub const KEY_SIZE: usize = 32;

/// The bytes of a block.
pub const BLOCK_SIZE: usize = 16;

/// A key, which may serve only one message.
pub type Key = universal_hash::Key<Poly1305>;

/// A block of 16 bytes.
pub type Block = universal_hash::Block<Poly1305>;

/// A finished tag.
pub type Tag = Block;

/// The one-time authenticator.
#[derive(Clone)]
pub struct Poly1305(RawPoly1305);

impl Poly1305 {
    /// Adds the end of the message, which may have any length, and gives the tag.
    #[inline]
    #[must_use]
    pub fn compute_unpadded(mut self, data: &[u8]) -> Tag {
        self.0.finish_unpadded(data).0.into()
    }
}

if_04!(universal_traits!(Poly1305(RawPoly1305), key_size: U32, debug: "Poly1305 { ... }"););
if_05!(universal_traits!(Poly1305(RawPoly1305), key_size: U32, debug: "Poly1305 { .. }"););
