//! Blowfish, in both byte orders.

use super::*;
use byteorder::{BE, ByteOrder, LE};
use cipher::consts::{U8, U56};
use cipher::{InvalidLength, KeyInit};
use core::marker::PhantomData;

/// Blowfish with a key of 4 to 56 bytes. It reads the words of a block in the order `T`.
#[derive(Clone)]
pub struct Blowfish<T: ByteOrder = BE>(EitherOrder, PhantomData<T>);

/// [`Blowfish`] as some programs got it wrong, with little-endian words.
pub type BlowfishLE = Blowfish<LE>;

/// An enum, since `ByteOrder` cannot name a type of ours.
#[derive(Clone)]
enum EitherOrder {
    Big(widecipher::Blowfish),
    Little(widecipher::BlowfishLE),
}

impl EitherOrder {
    #[inline(always)]
    fn encrypt_with_backend(&self, f: impl EncryptClosure<BlockSize = U8>) {
        match self {
            Self::Big(cipher) => cipher.encrypt_with_backend(f),
            Self::Little(cipher) => cipher.encrypt_with_backend(f),
        }
    }

    #[inline(always)]
    fn decrypt_with_backend(&self, f: impl DecryptClosure<BlockSize = U8>) {
        match self {
            Self::Big(cipher) => cipher.decrypt_with_backend(f),
            Self::Little(cipher) => cipher.decrypt_with_backend(f),
        }
    }
}

cipher_traits!(impl[T: ByteOrder] Blowfish<T>, block_size: U8, traits: [encrypt, decrypt, backends]);
named!(Blowfish<BE>, "Blowfish<BE>", "...");
named!(Blowfish<LE>, "Blowfish<LE>", "...");

impl<T: ByteOrder> cipher::KeySizeUser for Blowfish<T> {
    type KeySize = U56;
}

impl<T: ByteOrder> KeyInit for Blowfish<T> {
    fn new(key: &cipher::Key<Self>) -> Self {
        Self::new_from_slice(key).expect("56 bytes are a key")
    }

    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        // widecipher takes up to 72 bytes.
        if key.len() > 56 {
            return Err(InvalidLength);
        }
        let cipher = match T::read_u16(&[0, 1]) {
            1 => EitherOrder::Big(KeyInit::new_from_slice(key)?),
            _ => EitherOrder::Little(KeyInit::new_from_slice(key)?),
        };
        Ok(Self(cipher, PhantomData))
    }
}

/// The steps of bcrypt.
#[cfg(feature = "bcrypt")]
impl Blowfish<BE> {
    /// The state before any key.
    pub fn bc_init_state() -> Self {
        Self(EitherOrder::Big(widecipher::Blowfish::bc_init_state()), PhantomData)
    }

    /// Mixes a key and a salt into the state.
    pub fn salted_expand_key(&mut self, salt: &[u8], key: &[u8]) {
        let EitherOrder::Big(cipher) = &mut self.0 else { unreachable!() };
        cipher.salted_expand_key(salt, key);
    }

    /// Mixes a key into the state.
    pub fn bc_expand_key(&mut self, key: &[u8]) {
        let EitherOrder::Big(cipher) = &mut self.0 else { unreachable!() };
        cipher.bc_expand_key(key);
    }

    /// Encrypts one block, given as two words.
    pub fn bc_encrypt(&self, lr: [u32; 2]) -> [u32; 2] {
        let EitherOrder::Big(cipher) = &self.0 else { unreachable!() };
        cipher.bc_encrypt(lr)
    }
}
