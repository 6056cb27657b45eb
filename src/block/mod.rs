//! Layer 6: the block ciphers. Each has its schedule and types in `mod.rs`, its specification in `portable.rs`, and
//! a file of rows for each architecture.

mod by_name;

use crate::adapter::families;
pub use by_name::{AnyCipher, CipherName};

crate::list::block_ciphers!(families);
