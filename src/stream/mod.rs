//! The stream ciphers of eSTREAM's software portfolio, and their relatives.
//!
//! None of them authenticates. Never use one key and IV for two messages.

#[cfg(any(feature = "chacha20", feature = "salsa20"))]
pub(crate) mod matrix;

use crate::adapter::families;

crate::list::stream_ciphers!(families);
