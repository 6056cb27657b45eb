//! CCM, NIST SP 800-38C.

pub(super) mod message;

use super::Encrypts;
use super::authentication::shortened;
use crate::adapter::aead_traits;
use crate::adapter::keying::{Held, Parts};
use crate::kernel::{Choice, Error};
use cipher::array::ArraySize;
use cipher::consts::{U12, U16};
use cipher::{Array, InOutBuf};
use core::marker::PhantomData;

/// Authenticated encryption in CCM, for this crate's ciphers with 16-byte blocks, byte for byte as in `ccm`. **The
/// sizes come in the order of [`Gcm`](super::Gcm)'s**, whereas `ccm::Ccm` has the tag's first.
///
/// **Never use one key and nonce for two messages.** That reveals their XOR.
///
/// A nonce has 7 to 13 bytes, and a tag 4, 6, 8, 10, 12, 14 or 16. With a nonce of `n` bytes, the text must have fewer
/// than 256<sup>15 − `n`</sup>: under 16 MiB for 12 bytes, and under 64 KiB for 13. When a tag is wrong, a buffer in
/// place holds the ciphertext again, and a separate output holds zeros.
///
/// Its MAC takes one block at a time, so it is about as slow as CBC encryption. Prefer GCM or OCB where there is a
/// choice.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs the feature `aead`. `alloc` adds the methods of [`aead::Aead`](https://docs.rs/aead/0.6), and `zeroize`
/// wipes it on drop.
///
/// ```
/// use widecipher::aead::{AeadInOut, KeyInit, consts::{U8, U13}};
/// use widecipher::{Aes128, modes::Ccm};
///
/// let ccm = Ccm::<Aes128, U13, U8>::new(&[1; 16].into());
/// let (nonce, mut data) = ([2; 13].into(), [0; 1500]);
/// let tag = ccm.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// assert!(ccm.decrypt_inout_detached(&nonce, b"another", data.as_mut_slice().into(), &tag).is_err());
/// ccm.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(data, [0; 1500]);
/// # Ok::<(), widecipher::aead::Error>(())
/// ```
///
/// Another size of nonce or tag does not build:
///
/// ```compile_fail
/// use widecipher::aead::{KeyInit, consts::{U8, U13}};
///
/// widecipher::modes::Ccm::<widecipher::Aes128, U8, U13>::new(&[1; 16].into());
/// ```
pub struct Ccm<C, NonceSize = U12, TagSize = U16> {
    held: Held<Parts<C, PhantomData<(NonceSize, TagSize)>>>,
}

aead_traits!(mode: Ccm, name: "Ccm", bounds: [Encrypts<BlockSize = U16>]);

impl<C: Encrypts<BlockSize = U16>, NonceSize: ArraySize, TagSize: ArraySize> Ccm<C, NonceSize, TagSize> {
    #[inline(always)]
    fn derive(_: &C, _: Choice<'_>) -> PhantomData<(NonceSize, TagSize)> {
        const { assert!(matches!(NonceSize::USIZE, 7..=13), "a nonce of CCM has 7 to 13 bytes") };
        const { assert!(matches!(TagSize::USIZE, 4 | 6 | 8 | 10 | 12 | 14 | 16), "a tag of CCM has 4, 6, ... or 16 bytes") };
        PhantomData
    }

    #[inline(always)]
    fn seal(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>) -> Result<Array<u8, TagSize>, Error> {
        message::seal(self.held.cipher.cipher_ref(), nonce, associated, data, TagSize::USIZE).map(shortened)
    }

    #[inline(always)]
    fn open(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> Result<(), Error> {
        message::open(self.held.cipher.cipher_ref(), nonce, associated, data, tag)
    }
}
