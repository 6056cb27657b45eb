//! SHA-256, SHA-512 and Whirlpool, for one message or for many at once.

mod sha2;
mod whirlpool;

pub use sha2::{Sha256, Sha256Core, Sha512, Sha512Core};
pub use whirlpool::{Whirlpool, WhirlpoolCore};
