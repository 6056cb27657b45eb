//! Stands in for `cmac` 0.8, on the kernels of widecipher.

#![no_std]

pub use digest::{self, KeyInit, Mac};
pub use widecipher_stand_in::cipher05::cmac::Cmac;

/// CMAC on whole blocks.
pub mod block_api {
    pub use widecipher_stand_in::cipher05::cmac::{CmacCipher, CmacCore};
}
