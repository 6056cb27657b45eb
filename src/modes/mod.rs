//! Modes that keep the kernels full, even for short messages and small sectors.
//!
//! Only `Gcm` and `Ocb` authenticate, and they need the feature `aead`. No mode allocates. `C` is any cipher of this
//! crate or, for CTR, CBC, CFB, GCM and OCB, a reference to one. Generic code names it by [`BlockCipher`].

#[cfg(feature = "aead")]
mod authentication;
pub mod cbc;
mod cbc_sectors;
pub mod cfb;
mod ctr;
#[cfg(feature = "stand-in")]
mod direct;
#[cfg(all(feature = "aead", feature = "stand-in"))]
pub(crate) mod direct_aead;
mod essiv;
#[cfg(feature = "aead")]
pub mod gcm;
mod lrw;
mod numbering;
#[cfg(feature = "aead")]
pub mod ocb;
#[cfg(feature = "rayon")]
mod parallel;
mod sectors;
mod xts;

pub use crate::adapter::bounds::{BlockCipher, Decrypts, Encrypts, FromKey};
pub use ctr::{Ctr, Ctr32BE, Ctr32LE, Ctr64BE, Ctr64LE, Ctr128BE, Ctr128LE};
pub use essiv::{CbcEssiv, Essiv};
#[cfg(feature = "aead")]
pub use gcm::Gcm;
pub use lrw::Lrw;
pub use numbering::Numbering;
#[cfg(feature = "aead")]
pub use ocb::Ocb;
pub use xts::Xts;
