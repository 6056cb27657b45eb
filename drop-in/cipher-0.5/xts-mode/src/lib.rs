//! Stands in for `xts-mode` 0.6, on the kernels of widecipher.

#![no_std]

pub use cipher::array::{self, Array};
pub use widecipher_stand_in::cipher05::xts::{Xts128, get_tweak_default};
