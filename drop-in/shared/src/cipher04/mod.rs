//! The stand-ins on `cipher` 0.4.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/mod.rs"]
mod common;
mod traits;

pub use common::*;
