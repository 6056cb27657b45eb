//! Stands in for `twofish` 0.8, on the kernels of widecipher.

#![no_std]

pub use cipher;
pub use widecipher_stand_in::cipher05::twofish::*;
