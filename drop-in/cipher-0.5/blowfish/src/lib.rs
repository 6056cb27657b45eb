//! Stands in for `blowfish` 0.10, on the kernels of widecipher.

#![no_std]

pub use cipher;
pub use widecipher_stand_in::cipher05::blowfish::*;
