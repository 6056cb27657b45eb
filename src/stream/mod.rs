//! The stream ciphers of eSTREAM's software portfolio, and their relatives.
//!
//! None of them authenticates. Never use one key and IV for two messages.

mod hc128;
mod rabbit;
pub(crate) mod salsa;
mod sosemanuk;

pub use hc128::Hc128;
pub use rabbit::{Rabbit, RabbitKey};
pub use salsa::{Salsa8, Salsa12, Salsa20, XSalsa20};
pub use sosemanuk::Sosemanuk;
