//! Stands in for `cast5` 0.11, on the kernels of widecipher.

#![no_std]

pub use cipher;
pub use widecipher_stand_in::cipher04::cast5::*;
