//! Stands in for `chacha20` 0.10, on the kernels of widecipher.

#![no_std]

use widecipher_stand_in::cipher05::chacha20;

pub use chacha20::{ChaChaCore, R8, R12, R20, Rounds};

#[cfg(feature = "xchacha")]
pub use chacha20::ciphers::{XChaCha8, XChaCha12, XChaCha20, XNonce, hchacha};
#[cfg(feature = "legacy")]
pub use chacha20::{
    ChaCha20LegacyCore,
    ciphers::{ChaCha20Legacy, LegacyNonce},
};
#[cfg(feature = "cipher")]
pub use {
    chacha20::ciphers::{ChaCha8, ChaCha12, ChaCha20, Key, Nonce},
    cipher::{self, KeyIvInit},
};
#[cfg(feature = "rng")]
pub use {
    chacha20::rng::{ChaCha8Rng, ChaCha12Rng, ChaCha20Rng, Seed, SerializedRngState},
    rand_core,
};

pub use chacha20::variants;
