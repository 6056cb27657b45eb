//! The stream ciphers of eSTREAM's software portfolio, and their relatives.
//!
//! None of them authenticates. Never use one key and IV for two messages.

use crate::adapter::families;

crate::list::stream_ciphers!(families);
