//! The bounds of the modes. Other crates can name the public ones, but cannot implement the sealed ones beneath.

use crate::kernel::KernelSelect;
use cipher::{AlgorithmName, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use core::fmt::Debug;

#[allow(unsafe_code)]
pub(crate) mod sealed {
    use crate::engine::block::CipherRef;
    use crate::kernel::{Choice, Error, Kernel};
    use crate::util::blocks::BlockLength;
    use core::mem::MaybeUninit;

    /// # Safety
    /// A copy of its bytes is a clone.
    pub unsafe trait Cipher: cipher::BlockSizeUser<BlockSize: BlockLength> + Clone {
        fn cipher_ref(&self) -> CipherRef<'_, Self::BlockSize>;
    }

    // SAFETY: a reference is `Copy`.
    unsafe impl<C: Cipher> Cipher for &C {
        #[inline(always)]
        fn cipher_ref(&self) -> CipherRef<'_, Self::BlockSize> {
            C::cipher_ref(self)
        }
    }

    /// Keying in two steps, since a `Result` around each schedule would multiply the stack that a mode's set-up takes.
    ///
    /// # Safety
    /// `key_in_place` and `rekey_in_place` initialise the place.
    pub unsafe trait Keying: Sized {
        /// In words.
        const KEY_LENGTHS: &'static str;

        fn takes_key(key: &[u8]) -> bool;

        /// The kernel for long input, with a 128-bit key.
        fn kernel_for(choice: Choice<'_>) -> Result<Kernel, Error>;

        fn check_keying(key: &[u8], choice: Choice<'_>) -> Result<(), Error>;

        /// Panics where `check_keying` fails.
        fn key_in_place(place: &mut MaybeUninit<Self>, key: &[u8], choice: Choice<'_>);

        /// The same on this instance's kernels. Panics unless it `takes_key`.
        fn rekey_in_place(&self, place: &mut MaybeUninit<Self>, key: &[u8]);
    }

    /// A cipher whose family has a member, with the same kernels, that encrypts under a key of 32 bytes.
    pub trait Family: Cipher {
        type With256BitKey: super::FromKey + super::Encrypts<BlockSize = Self::BlockSize> + Send + Sync;
    }
}

/// A block cipher of this crate that encrypts, or a reference to one. CTR, CFB and CBC encryption need no more.
pub trait Encrypts: BlockCipherEncrypt + sealed::Cipher {}

/// A block cipher of this crate that decrypts, or a reference to one. CBC decryption needs no more.
pub trait Decrypts: BlockCipherDecrypt + sealed::Cipher {}

impl<C: Encrypts> Encrypts for &C {}
impl<C: Decrypts> Decrypts for &C {}

/// A block cipher of this crate, which a mode can key for itself.
pub trait FromKey: KeyInit + KernelSelect + sealed::Keying {}

/// Any block cipher of this crate that works in both directions. It is the one bound that generic code needs.
///
/// ```
/// use widecipher::cipher::{KeyIvInit, StreamCipher, consts::U16};
/// use widecipher::modes::{BlockCipher, Ctr128BE, Xts};
///
/// fn seal<C: BlockCipher<BlockSize = U16>>(keys: &[u8], sectors: &mut [u8]) -> Result<(), widecipher::Error> {
///     Xts::<C>::new_from_slice(keys)?.encrypt_area(sectors, 512, 0)
/// }
///
/// fn mask<C: BlockCipher<BlockSize = U16>>(key: &widecipher::cipher::Key<C>, data: &mut [u8]) {
///     Ctr128BE::<C>::new(key, &[2; 16].into()).apply_keystream(data);
/// }
///
/// seal::<widecipher::Serpent>(&[1; 64], &mut [0; 1024])?;
/// mask::<widecipher::Camellia128>(&[1; 16].into(), &mut [0; 100]);
/// # Ok::<(), widecipher::Error>(())
/// ```
///
/// Other crates cannot implement it, since the modes call a cipher's kernels directly.
pub trait BlockCipher: Encrypts + Decrypts + FromKey + AlgorithmName + Debug + Send + Sync + 'static {}

impl<C: Encrypts + Decrypts + FromKey + AlgorithmName + Debug + Send + Sync + 'static> BlockCipher for C {}
