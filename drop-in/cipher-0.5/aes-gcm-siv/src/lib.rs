//! Stands in for `aes-gcm-siv` 0.12, on the kernels of widecipher.

#![no_std]

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser};
#[cfg(feature = "aes")]
pub use aes;
pub use widecipher_stand_in::cipher05::gcm_siv::{A_MAX, AesGcmSiv, C_MAX, Nonce, P_MAX, Tag};

/// GCM-SIV over AES with a 128-bit key.
#[cfg(feature = "aes")]
pub type Aes128GcmSiv = AesGcmSiv<aes::Aes128>;

/// The same with a 256-bit key.
#[cfg(feature = "aes")]
pub type Aes256GcmSiv = AesGcmSiv<aes::Aes256>;
