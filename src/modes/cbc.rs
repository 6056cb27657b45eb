//! Cipher block chaining. Decryption is as wide as the kernel; encryption is serial by nature.

use super::{Decrypts, Encrypts};
use crate::adapter::block_mode;

pub use super::cbc_sectors::{decrypt_area_with, encrypt_area_with};

block_mode! {
    /// CBC encryption of whole blocks, byte for byte as in the `cbc` crate.
    ///
    /// **Is it constant-time?** When its cipher is, as it is by default.
    ///
    /// It needs no feature. `block-padding` adds the padded methods.
    ///
    /// ```
    /// use widecipher::{Camellia128, cipher::*, modes::cbc};
    ///
    /// let mut blocks = [[7; 16].into(); 40];
    /// cbc::Encryptor::<Camellia128>::new(&[1; 16].into(), &[2; 16].into()).encrypt_blocks(&mut blocks);
    /// assert_ne!(blocks[0], blocks[1]);
    /// ```
    pub struct Encryptor<C: Encrypts>;
    name: "cbc::Encryptor", direction: encrypt, engine: cbc_encrypt,
}

block_mode! {
    /// CBC decryption of whole blocks, byte for byte as in the `cbc` crate.
    ///
    /// **Is it constant-time?** When its cipher is, as it is by default.
    ///
    /// It needs no feature. `block-padding` adds the padded methods, and `rayon` adds `par_decrypt_blocks`.
    ///
    /// ```
    /// use widecipher::{Twofish, cipher::*, modes::cbc};
    ///
    /// let (cipher, iv) = (Twofish::new(&[1; 32].into()), [2; 16].into());
    /// let mut blocks = [[7; 16].into(); 40];
    /// cbc::Encryptor::inner_iv_init(&cipher, &iv).encrypt_blocks(&mut blocks);
    /// cbc::Decryptor::inner_iv_init(&cipher, &iv).decrypt_blocks(&mut blocks);
    /// assert_eq!(blocks, [[7; 16]; 40]);
    /// ```
    pub struct Decryptor<C: Decrypts>;
    name: "cbc::Decryptor", direction: decrypt, engine: cbc_decrypt,
}
