//! Stands in for `xts-mode` 0.5, on the kernels of widecipher.

#![no_std]

pub use widecipher_stand_in::cipher04::xts::{Xts128, get_tweak_default};
