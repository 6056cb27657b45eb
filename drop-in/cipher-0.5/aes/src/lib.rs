//! Stands in for `aes` 0.9, on the kernels of widecipher.

#![no_std]

pub use cipher;
#[cfg(feature = "hazmat")]
pub use widecipher_stand_in::cipher05::aes::hazmat;
pub use widecipher_stand_in::cipher05::aes::{
    Aes128, Aes128Dec, Aes128Enc, Aes192, Aes192Dec, Aes192Enc, Aes256, Aes256Dec, Aes256Enc, Block,
    hardware_accelerated,
};
