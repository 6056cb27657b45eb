//! Stands in for `cmac` 0.7, on the kernels of widecipher.

#![no_std]

pub use digest::{self, Mac};
pub use widecipher_stand_in::cipher04::cmac::{Cmac, CmacCore};
