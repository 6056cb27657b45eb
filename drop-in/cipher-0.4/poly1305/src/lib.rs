//! Stands in for `poly1305` 0.8, on the kernels of widecipher.

#![no_std]

pub use universal_hash;
pub use widecipher_stand_in::cipher04::universal::poly1305::{BLOCK_SIZE, Block, KEY_SIZE, Key, Poly1305, Tag};
