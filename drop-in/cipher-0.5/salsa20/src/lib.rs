//! Stands in for `salsa20` 0.11, on the kernels of widecipher.

#![no_std]

pub use cipher;
pub use widecipher_stand_in::cipher05::salsa20::*;
