//! Layer 1: words, blocks, wiping, alignment, finite fields and bit-slicing. Nothing here knows of a CPU or a kernel.

pub(crate) mod bitslice;
pub(crate) mod blocks;
pub(crate) mod gf128;
pub(crate) mod gf256;
#[cfg(any(feature = "kuznyechik", feature = "streebog"))]
pub(crate) mod gost_sbox;
pub(crate) mod lanes;
mod loops;
#[cfg(aarch64_kernels)]
pub(crate) mod neon;
#[cfg(x86_64_kernels)]
pub(crate) mod nibble_inversion;
#[cfg(any(feature = "aead", feature = "cmac", feature = "poly1305"))]
pub(crate) mod partial;
pub(crate) mod phrase;
mod secret;
pub(crate) mod sliced_words;
#[cfg(x86_64_kernels)]
pub(crate) mod spread;
#[cfg(all(feature = "aead", feature = "chacha20", feature = "poly1305"))]
pub(crate) mod staging;
mod store;
pub(crate) mod word_tables;
pub(crate) mod words;

pub(crate) use loops::{linear_table, short_loop, table, unrolled};
pub(crate) use secret::{Secret, wipe, wipe_bytes, zeroed};
pub use store::store_whole;
pub(crate) use store::xor_whole;

/// Starts a cache line, so that no vector access splits two.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Aligned<T>(pub T);
