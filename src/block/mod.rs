//! Layer 6: the block ciphers. Each has its schedule and types in `mod.rs`, its specification in `portable.rs`, and
//! a file of rows for each architecture.

pub(crate) mod aes;
pub(crate) mod blowfish;
pub(crate) mod camellia;
pub(crate) mod cast;
pub(crate) mod serpent;
pub(crate) mod twofish;
