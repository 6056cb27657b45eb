//! The stand-ins on `cipher` 0.4.

#[cfg(feature = "cipher04-aead")]
#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/aead/mod.rs"]
mod aead;
#[cfg(feature = "chacha20")]
pub mod chacha20;
#[cfg(feature = "cipher04-cmac")]
#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/cmac.rs"]
pub mod cmac;
#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/mod.rs"]
mod common;
mod traits;
#[cfg(feature = "cipher04-universal")]
#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/universal/mod.rs"]
pub mod universal;

#[cfg(feature = "cipher04-aead")]
pub use aead::*;
pub use common::*;
