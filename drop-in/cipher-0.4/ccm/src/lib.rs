//! Stands in for `ccm` 0.5, on the kernels of widecipher.

#![no_std]

pub use aead::{self, AeadCore, AeadInPlace, Error, Key, KeyInit, KeySizeUser, consts};
pub use widecipher_stand_in::cipher04::ccm::{Ccm, Nonce, NonceSize, Tag, TagSize};
