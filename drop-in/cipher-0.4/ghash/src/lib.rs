//! Stands in for `ghash` 0.5, on the kernels of widecipher.

#![no_std]

pub use polyval::universal_hash;
pub use widecipher_stand_in::cipher04::universal::ghash::{Block, GHash, Key, Tag};
