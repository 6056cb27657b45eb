//! Stands in for `chacha20poly1305` 0.11, on the kernels of widecipher.

#![no_std]

pub use aead::{self, AeadCore, AeadInOut, Error, KeyInit, KeySizeUser, consts};
#[cfg(feature = "reduced-round")]
pub use ours::{ChaCha8Poly1305, ChaCha12Poly1305, XChaCha8Poly1305, XChaCha12Poly1305};
pub use ours::{ChaCha20Poly1305, ChaChaPoly1305, Key, Nonce, Tag, XChaCha20Poly1305, XNonce};
use widecipher_stand_in::cipher05::chacha20poly1305 as ours;
