//! Stands in for `ccm` 0.6, on the kernels of widecipher.

#![no_std]

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
pub use widecipher_stand_in::cipher05::ccm::{Ccm, Nonce, NonceSize, Tag, TagSize};
