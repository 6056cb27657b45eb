//! Stands in for `twofish` 0.7, on the kernels of widecipher.

#![no_std]

pub use cipher;
pub use widecipher_stand_in::cipher04::twofish::*;
