//! Modes that keep the kernels full, even for short messages and small sectors.
//!
//! None of them authenticates, and none allocates. `C` is any cipher of this crate or, for CTR, CBC and CFB, a
//! reference to one. Generic code names it by [`BlockCipher`].

pub mod cbc;
pub mod cfb;
mod ctr;
#[cfg(feature = "stand-in")]
mod direct;
mod essiv;
mod lrw;
#[cfg(feature = "rayon")]
mod parallel;
mod sectors;
mod xts;

pub use crate::adapter::bounds::{BlockCipher, Decrypts, Encrypts, FromKey};
pub use ctr::{Ctr, Ctr32BE, Ctr32LE, Ctr64BE, Ctr64LE, Ctr128BE, Ctr128LE};
pub use essiv::{CbcEssiv, Essiv};
pub use lrw::Lrw;
pub use xts::Xts;
