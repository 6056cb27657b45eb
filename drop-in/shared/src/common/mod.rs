//! Every stand-in, over the version of `cipher` that `traits` gives.

pub(super) mod blocks;
mod ciphers;
pub(super) mod keystream;
#[cfg(any(feature = "chacha20", feature = "salsa20"))]
pub(super) mod matrix;
pub(super) mod modes;
#[cfg(feature = "salsa20")]
pub mod salsa20;

use super::traits;
pub use {ciphers::*, modes::*};
