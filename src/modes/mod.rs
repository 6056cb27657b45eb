//! Modes that keep the kernels full, even for short messages and small sectors.
//!
//! Only the AEADs, with the feature `aead`, and `Cmac`, with `cmac`, authenticate. No mode allocates. `C` is any cipher
//! of this crate or, for CTR, CBC, CFB, GCM, OCB, CCM and CMAC, a reference to one. Generic code names it by
//! [`BlockCipher`].

pub mod cbc;
mod cbc_sectors;
pub mod cfb;
#[cfg(feature = "cmac")]
mod cmac;
mod ctr;
#[cfg(feature = "stand-in")]
mod direct;
#[cfg(feature = "sha2")]
mod essiv;
mod lrw;
mod numbering;
#[cfg(feature = "rayon")]
mod parallel;
mod sectors;
pub(crate) mod stealing;
mod xts;

cfg_if::cfg_if! {
    if #[cfg(feature = "aead")] {
        mod authentication;
        mod ccm;
        #[cfg(all(feature = "chacha20", feature = "poly1305"))]
        pub(crate) mod chacha20poly1305;
        #[cfg(all(feature = "chacha20", feature = "poly1305"))]
        pub use chacha20poly1305::{ChaCha20Poly1305, XChaCha20Poly1305};
        #[cfg(feature = "stand-in")]
        pub(crate) mod direct_aead;
        pub mod gcm;
        mod gcm_siv;
        pub mod ocb;
        pub use {ccm::Ccm, gcm::Gcm, gcm_siv::GcmSiv, ocb::Ocb};
    }
}

pub use crate::adapter::bounds::{BlockCipher, Decrypts, Encrypts, FromKey};
#[cfg(feature = "cmac")]
pub use cmac::Cmac;
pub use ctr::{Ctr, Ctr32BE, Ctr32LE, Ctr64BE, Ctr64LE, Ctr128BE, Ctr128LE};
#[cfg(feature = "sha2")]
pub use essiv::{CbcEssiv, Essiv};
pub use lrw::Lrw;
pub use numbering::Numbering;
pub use xts::Xts;
