//! Many cipher blocks at once, behind the RustCrypto traits: in x86-64 assembly, AArch64 intrinsics or portable Rust.
//!
//! The block ciphers are at the root, under the names of the RustCrypto types that they replace, and work with the
//! stock mode crates. [`modes`] has quicker modes, [`stream`] the stream ciphers and [`hash`] the hashes and key
//! derivation. Each picks the fastest constant-time [`Kernel`] for the CPU, and [`KernelSelect`] picks one by name.
//! [`CipherName`] picks a cipher at run time.
//!
//! The [`manual`] explains the modes, the security and the speed, and how to put these ciphers in place of the
//! RustCrypto crates without changing any source.
//!
//! ```
//! use widecipher::cipher::{KeyIvInit, StreamCipher};
//!
//! let mut data = [0; 1500];
//! ctr::Ctr128BE::<widecipher::Twofish>::new(&[1; 32].into(), &[2; 16].into()).apply_keystream(&mut data);
//! ```
//!
//! **The code is unaudited, and only the AEADs and the MACs authenticate.**
//!
//! Everything is constant-time on every CPU, except HC-128, Sosemanuk, Argon2d, Argon2id and the steps of bcrypt.
//! Tables leak through the cache, but are quicker for single blocks of Camellia, Twofish, Blowfish and CAST. To ask for
//! them, use [`VariableTime`] or [`KernelSelect::new_variable_time`], or build with `RUSTFLAGS="--cfg
//! widecipher_variable_time"`.
//!
//! # Features
//!
//! Each family of algorithms has a feature, and these are on by default: `aes`, `blowfish`, `camellia`, `cast`,
//! `serpent`, `twofish`, `hc128`, `rabbit`, `salsa20`, `sosemanuk`, `sha2` and `whirlpool`. A program builds sooner with
//! `default-features = false` and only those that it uses. The other features are off by default.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `aead` | `Gcm`, `GcmSiv`, `Ocb` and `Ccm` in `modes`, with the traits of `aead` 0.6 |
//! | `aria`, `sm4`, `kuznyechik` | `Aria128`, `Aria192`, `Aria256`, `Sm4` and `Kuznyechik` |
//! | `des` | `Des`, `TdesEde3` and the other forms of Triple DES, for reading old data |
//! | `sha1`, `ripemd`, `streebog` | `Sha1` for old formats, `Ripemd160`, `Streebog256` and `Streebog512`, in `hash` |
//! | `blake2` | `hash::Blake2s256`, `hash::Blake2b512` and its shorter forms |
//! | `argon2` | `hash::Argon2`, with `blake2` |
//! | `chacha20` | `stream::ChaCha20` and its kin |
//! | `poly1305` | `hash::Poly1305`. With `aead` and `chacha20`, also `ChaCha20Poly1305` and `XChaCha20Poly1305` |
//! | `cmac` | `modes::Cmac`, with the traits of `digest` 0.11 |
//! | `zeroize` | Wiping of keys and keystream |
//! | `block-padding`, `alloc` | The padded and allocating methods of `cipher`, `digest` and `aead` |
//! | `cipher04` | The traits of `cipher` 0.4 on the block ciphers, beside those of 0.5 |
//! | `bcrypt` | The steps of bcrypt on [`Blowfish`] |
//! | `rayon` | `par_` forms of the modes and of Argon2 |

#![no_std]
#![deny(unsafe_code)]
// The lower layers have helpers for every feature, so only a build with them all can tell what is unused.
#![cfg_attr(
    not(all(
        feature = "default",
        feature = "aead",
        feature = "argon2",
        feature = "aria",
        feature = "chacha20",
        feature = "des",
        feature = "kuznyechik",
        feature = "poly1305",
        feature = "ripemd",
        feature = "sha1",
        feature = "sm4",
        feature = "stand-in",
        feature = "streebog"
    )),
    allow(dead_code, unused_imports, unused_macros)
)]
#![cfg_attr(docsrs, feature(doc_cfg))]

// The layers, from the lowest. Each may use only those before it.
mod list;

mod util;

mod cpu;

mod kernel;

mod engine;

mod adapter;

mod block;

pub mod stream;

pub mod hash;

#[forbid(unsafe_code)]
pub mod modes;

pub use adapter::lenient::LenientKey;
pub use adapter::timing::{ConstantTime, VariableTime};
#[cfg(feature = "aead")]
pub use aead;
pub use block::*;
pub use cipher;
#[cfg(feature = "cipher04")]
pub use cipher04;
#[cfg(any(feature = "cmac", feature = "hash"))]
pub use digest;
pub use kernel::{Error, Kernel, KernelSelect};
#[cfg(all(feature = "aead", feature = "chacha20", feature = "poly1305"))]
#[doc(no_inline)]
pub use modes::{ChaCha20Poly1305, XChaCha20Poly1305};
#[cfg(feature = "poly1305")]
pub use universal_hash;
pub use util::blocks::Block;

/// What the crates in `drop-in/` need from inside this one. It changes with them, so no other crate may use it.
#[cfg(feature = "stand-in")]
#[doc(hidden)]
pub mod stand_in {
    pub use crate::adapter::direct::{Direct, IfOurs, OneBlock};
    #[cfg(feature = "aes")]
    pub mod aes {
        pub use crate::block::aes::rounds::*;
    }
    #[cfg(feature = "aead")]
    pub use crate::engine::block::aead::foreign::Chaining;
    #[cfg(feature = "poly1305")]
    pub use crate::hash::poly1305::RawPoly1305;
    #[cfg(all(feature = "aead", feature = "chacha20", feature = "poly1305"))]
    pub use crate::modes::chacha20poly1305::any_stream::AnyStream;
    #[cfg(feature = "aead")]
    pub use crate::modes::direct_aead::{GcmKey, GcmSivKeys, OcbKey};
    pub use crate::modes::stealing::steal;
    #[cfg(feature = "chacha20")]
    pub use crate::stream::chacha::portable::ChaCha;
    #[cfg(any(feature = "chacha20", feature = "salsa20"))]
    pub use crate::stream::matrix::{Rounds, raw::RawStream};
    #[cfg(feature = "salsa20")]
    pub use crate::stream::salsa::portable::Salsa;
    pub use crate::util::gf128::double;
    pub use crate::util::store_whole;
    #[cfg(feature = "aead")]
    pub use crate::{engine::universal::polyval::times_x, hash::ghash::raw::*};
}

pub mod manual;
