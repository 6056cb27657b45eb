//! Stands in for `ghash` 0.6, on the kernels of widecipher.

#![no_std]

pub use polyval::universal_hash;
pub use widecipher_stand_in::cipher05::universal::ghash::{Block, GHash, Key, Tag};
