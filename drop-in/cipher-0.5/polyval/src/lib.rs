//! Stands in for `polyval` 0.7, on the kernels of widecipher.

#![no_std]

pub use universal_hash;
pub use widecipher_stand_in::cipher05::universal::polyval::{
    BLOCK_SIZE, Block, KEY_SIZE, Key, ParBlocks, Polyval, Tag,
};

/// Arithmetic in POLYVAL's field. Alone, it authenticates nothing.
#[cfg(feature = "hazmat")]
pub mod hazmat {
    pub use widecipher_stand_in::cipher05::universal::field_element::FieldElement;
}
