//! CCM, NIST SP 800-38C.

use super::super::common::blocks::whole_blocks;
use super::super::common::modes::cbc_mac::CbcMac;
use super::*;
use widecipher::stand_in::Chaining;

/// A nonce of this many bytes.
pub type Nonce<NonceSize> = Block<NonceSize>;

/// A tag of this many bytes.
pub type Tag<TagSize> = Block<TagSize>;

/// The sizes that a nonce can have: 7 to 13 bytes.
pub trait NonceSize: sealed::NonceSize {}
impl<N: sealed::NonceSize> NonceSize for N {}

/// The sizes that a tag can have: an even number of bytes from 4 to 16.
pub trait TagSize: sealed::TagSize {}
impl<T: sealed::TagSize> TagSize for T {}

mod sealed {
    use super::cipher::{consts::*, typenum::Unsigned};

    macro_rules! sizes {
        ($Trait:ident: $($Size:ident)+) => {
            pub trait $Trait: Unsigned {}
            $(impl $Trait for $Size {})+
        };
    }

    sizes!(NonceSize: U7 U8 U9 U10 U11 U12 U13);
    sizes!(TagSize: U4 U6 U8 U10 U12 U14 U16);
}

/// CCM for any cipher with blocks of 16 bytes, with a tag of `M` bytes and a nonce of `N`.
#[derive(Clone)]
pub struct Ccm<C: Encrypt<BlockSize = U16>, M: Length + TagSize, N: Length + NonceSize> {
    cipher: C,
    sizes: PhantomData<(M, N)>,
}

impl<C: Encrypt<BlockSize = U16>, T: Length + TagSize, N: Length + NonceSize> From<C> for Ccm<C, T, N> {
    #[inline]
    fn from(cipher: C) -> Self {
        Self { cipher, sizes: PhantomData }
    }
}

impl<C: Encrypt<BlockSize = U16>, T: Length + TagSize, N: Length + NonceSize> Ccm<C, T, N> {
    #[inline(always)]
    fn seal(&self, nonce: &[u8], associated: &[u8], mut data: Bytes<'_, '_>) -> Option<widecipher::Block> {
        chaining(
            &self.cipher,
            #[inline(always)]
            |cipher| cipher.seal_ccm(nonce, associated, data.reborrow(), T::USIZE).ok(),
        )
    }

    #[inline(always)]
    fn open(&self, nonce: &[u8], associated: &[u8], mut data: Bytes<'_, '_>, tag: &[u8]) -> Option<()> {
        chaining(
            &self.cipher,
            #[inline(always)]
            |cipher| cipher.open_ccm(nonce, associated, data.reborrow(), tag).ok(),
        )
    }
}

/// `encrypting`, but another crate's cipher keeps its backend for a whole run of the MAC.
#[inline(always)]
fn chaining<C: Encrypt<BlockSize = U16>, R>(cipher: &C, mut work: impl FnMut(Direct<'_, false>) -> R) -> R {
    if may_be_ours(cipher) {
        return encrypting(cipher, work);
    }
    let encrypt = |bytes: &mut [u8]| cipher.encrypt_blocks(split_blocks(bytes).0);
    let mac = |bytes: &[u8], chain: &mut [u8]| {
        cipher.encrypt_with_backend(CbcMac { chain: &mut split_blocks(chain).0[0], blocks: whole_blocks(bytes) })
    };
    work(Direct::foreign_chaining(&Chaining(&encrypt, &mac)))
}

aead_traits! {
    keying: impl[T: Length + TagSize, N: Length + NonceSize] Ccm<C, T, N>,
    name: "Ccm", bounds: [Encrypt<BlockSize = U16>], declared: Encrypt<BlockSize = U16>
}

aead_traits! {
    messages: impl[T: Length + TagSize, N: Length + NonceSize] Ccm<C, T, N>,
    bounds: [Encrypt<BlockSize = U16>], declared: Encrypt<BlockSize = U16>
}
