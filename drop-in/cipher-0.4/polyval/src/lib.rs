//! Stands in for `polyval` 0.6, on the kernels of widecipher.

#![no_std]

pub use universal_hash;
pub use widecipher_stand_in::cipher04::universal::polyval::{BLOCK_SIZE, Block, KEY_SIZE, Key, Polyval, Tag, mulx};
