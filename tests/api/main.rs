//! What the public API gives, on every kernel. CI runs this on every target, and on emulated CPUs.

mod blocks;
#[path = "../common/mod.rs"]
mod common;
mod hashes;
mod modes;
mod streams;
