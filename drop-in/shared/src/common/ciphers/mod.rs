//! The block ciphers. They wrap widecipher's, which have the traits of both versions and another `Debug` text.

pub mod aes;
pub mod blowfish;
pub mod camellia;
mod cipher_type;

use super::blocks::{self, as_run, block_methods};
use super::modes::driver;
use super::traits::{Decrypt, DecryptClosure, Encrypt, EncryptClosure, cipher, if_04, if_05};
use cipher_type::{block_cipher, cipher_traits, named, process};

/// CAST-128.
pub mod cast5 {
    use super::*;

    block_cipher! {
        /// CAST-128 (RFC 2144), with a key of 5 to 16 bytes.
        pub struct Cast5;
        block_size: U8, dots: "...", traits: [encrypt, decrypt, backends],
    }
}

/// CAST-256.
pub mod cast6 {
    use super::*;

    block_cipher! {
        /// CAST-256 (RFC 2612), with a key of 16, 20, 24, 28 or 32 bytes.
        pub struct Cast6;
        block_size: U16, dots: "...", traits: [encrypt, decrypt, backends],
    }
}

/// Serpent.
pub mod serpent {
    use super::*;

    block_cipher! {
        /// Serpent, with a key of 16 to 32 bytes.
        pub struct Serpent;
        block_size: U16, dots: "...", traits: [encrypt, decrypt, backends],
    }
}

/// Twofish.
pub mod twofish {
    use super::*;

    block_cipher! {
        /// Twofish, with a key of 16, 24 or 32 bytes.
        pub struct Twofish;
        block_size: U16, dots: "...", traits: [encrypt, decrypt, backends],
    }
}
