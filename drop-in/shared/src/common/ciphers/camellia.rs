//! Camellia, RFC 3713.

use super::super::traits::Length;
use super::*;
use cipher::consts::{U16, U24, U32};
use core::marker::PhantomData;

/// Camellia with a key of `KeySize` bytes, and `RK` subkeys. Only the three aliases can be made.
#[derive(Clone)]
pub struct Camellia<KeySize: Length, const RK: usize>(widecipher::Camellia256, PhantomData<KeySize>);

/// Camellia with a 128-bit key.
pub type Camellia128 = Camellia<U16, 26>;
/// Camellia with a 192-bit key.
pub type Camellia192 = Camellia<U24, 34>;
/// Camellia with a 256-bit key.
pub type Camellia256 = Camellia<U32, 34>;

cipher_traits! {
    impl[KeySize: Length, const RK: usize] Camellia<KeySize, RK>, block_size: U16, traits: [encrypt, decrypt, backends]
}

impl<KeySize: Length, const RK: usize> cipher::KeySizeUser for Camellia<KeySize, RK> {
    type KeySize = KeySize;
}

macro_rules! key_sizes {
    ($($Name:ident),+) => {$(
        named!($Name, stringify!($Name), "...");

        impl cipher::KeyInit for $Name {
            #[inline]
            fn new(key: &cipher::Key<Self>) -> Self {
                Self(widecipher::Camellia256::with_any_key(key), PhantomData)
            }
        }
    )+};
}

key_sizes!(Camellia128, Camellia192, Camellia256);
