//! The code of the stand-ins. Each crate in `drop-in/cipher-0.4` and `drop-in/cipher-0.5` re-exports one module.
//!
//! `common/` is written once and compiled for each version of `cipher`, whose `traits.rs` evens out the differences.
//! So the two stand-ins of one name have distinct types, as their originals do.

#![no_std]
#![deny(unsafe_code)]
// Only a build with every stand-in can tell which of their shared helpers are unused.
#![cfg_attr(not(feature = "every-stand-in"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "cipher04")]
pub mod cipher04;
#[cfg(feature = "cipher05")]
pub mod cipher05;
#[cfg(feature = "pbkdf2")]
pub mod pbkdf2;
