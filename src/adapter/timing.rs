//! Block ciphers whose `new` ignores `--cfg widecipher_variable_time`: one type refuses tables, and one asks for them.

use super::bounds::{Decrypts, Encrypts, FromKey, sealed};
use super::keying::keyed;
use super::lenient::{KeyRoom, sealed::Regularise};
use crate::cpu::{copy_secret, make_secret};
use crate::engine::block::CipherRef;
use crate::kernel::{Choice, Error, Kernel, KernelSelect};
use cipher::inout::NotEqualError;
use cipher::{Block, InOut, InOutBuf};
use core::fmt;
use core::mem::MaybeUninit;

/// The block cipher `C` of this crate, constant-time even in a program that is built with `--cfg widecipher_variable_time`.
///
/// Without that cfg, `C::new` is constant-time already. This type is for a library that must insist.
///
/// It has all of `C`'s traits and gives the same bytes, so it fits wherever code makes the cipher itself: in the stock
/// mode and AEAD crates, and in [`modes`](crate::modes). Its `kernels` are `C`'s constant-time ones. `new_variable_time`
/// chooses among those alone, and `with_kernel` refuses the others.
///
/// ```
/// use widecipher::cipher::{KeyIvInit, StreamCipher};
/// use widecipher::{ConstantTime, KernelSelect, Twofish, modes::Xts};
///
/// let mut data = [0; 1500];
/// ctr::Ctr128BE::<ConstantTime<Twofish>>::new(&[1; 32].into(), &[2; 16].into()).apply_keystream(&mut data);
/// assert!(Xts::<ConstantTime<Twofish>>::new_from_slice(&[3; 64])?.is_constant_time());
/// # Ok::<(), widecipher::Error>(())
/// ```
#[repr(transparent)]
pub struct ConstantTime<C>(C);

impl<C> ConstantTime<C> {
    /// The choice that `C` gets.
    #[inline(always)]
    fn instead_of(choice: Choice<'_>) -> Choice<'_> {
        if let Choice::Named(_) = choice { choice } else { Choice::ConstantTime }
    }

    #[inline(always)]
    fn allows(kernel: Kernel) -> bool {
        kernel.is_constant_time()
    }
}

/// The block cipher `C` of this crate, made by `new` as [`KernelSelect::new_variable_time`] makes it.
///
/// **It may look up tables by secret indices, which leaks the key and the data through the cache.** That is quicker for
/// single blocks and key set-up of Camellia, Twofish, Blowfish and CAST.
///
/// It has all of `C`'s traits and gives the same bytes, so it fits wherever code makes the cipher itself: in the stock
/// mode and AEAD crates, and in [`modes`](crate::modes). To ask for tables throughout a program, build it with
/// `RUSTFLAGS="--cfg widecipher_variable_time"`.
///
/// ```
/// use widecipher::cipher::{BlockModeEncrypt, KeyIvInit};
/// use widecipher::{Cast5, VariableTime};
///
/// let mut blocks = [[0; 8].into(); 100];
/// cbc::Encryptor::<VariableTime<Cast5>>::new(&[1; 16].into(), &[2; 8].into()).encrypt_blocks(&mut blocks);
/// ```
#[repr(transparent)]
pub struct VariableTime<C>(C);

impl<C> VariableTime<C> {
    /// The choice that `C` gets.
    #[inline(always)]
    fn instead_of(choice: Choice<'_>) -> Choice<'_> {
        if let Choice::Default = choice { Choice::VariableTime } else { choice }
    }

    #[inline(always)]
    fn allows(_: Kernel) -> bool {
        true
    }
}

/// Every trait of `C`, for a transparent wrapper with `instead_of` and `allows`.
macro_rules! wrapper {
    ($Wrapper:ident) => {
        #[allow(unsafe_code)]
        // SAFETY: the promise of `C`, which is the one field of a transparent type.
        unsafe impl<C: FromKey> sealed::Keying for $Wrapper<C> {
            const KEY_LENGTHS: &'static str = C::KEY_LENGTHS;

            #[inline]
            fn takes_key(key: &[u8]) -> bool {
                C::takes_key(key)
            }

            #[inline]
            fn kernel_for(choice: Choice<'_>) -> Result<Kernel, Error> {
                C::kernel_for(Self::instead_of(choice))
            }

            #[inline]
            fn check_keying(key: &[u8], choice: Choice<'_>) -> Result<(), Error> {
                C::check_keying(key, Self::instead_of(choice))?;
                if Self::allows(Self::kernel_for(choice)?) {
                    Ok(())
                } else {
                    Err(Error::NotConstantTime("that kernel looks up tables by secret indices"))
                }
            }

            #[inline]
            fn key_in_place(place: &mut MaybeUninit<Self>, key: &[u8], choice: Choice<'_>) {
                // SAFETY: this type is transparent.
                C::key_in_place(unsafe { &mut *core::ptr::from_mut(place).cast() }, key, Self::instead_of(choice));
            }

            #[inline]
            fn rekey_in_place(&self, place: &mut MaybeUninit<Self>, key: &[u8]) {
                // SAFETY: this type is transparent.
                self.0.rekey_in_place(unsafe { &mut *core::ptr::from_mut(place).cast() }, key);
            }
        }

        #[allow(unsafe_code)]
        // SAFETY: the promise of `C`.
        unsafe impl<C: sealed::Cipher> sealed::Cipher for $Wrapper<C> {
            #[inline(always)]
            fn cipher_ref(&self) -> CipherRef<'_, C::BlockSize> {
                self.0.cipher_ref()
            }
        }

        impl<C: sealed::Family> sealed::Family for $Wrapper<C> {
            type With256BitKey = $Wrapper<C::With256BitKey>;
        }

        impl<C: Regularise> Regularise for $Wrapper<C> {
            #[inline]
            fn regularise(key: &[u8], room: &mut KeyRoom) -> Result<usize, &'static str> {
                C::regularise(key, room)
            }
        }

        impl<C: FromKey> FromKey for $Wrapper<C> {}
        impl<C: Encrypts> Encrypts for $Wrapper<C> {}
        impl<C: Decrypts> Decrypts for $Wrapper<C> {}

        impl<C: FromKey> $Wrapper<C> {
            #[inline]
            fn choosing(key: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
                <Self as sealed::Keying>::check_keying(key, choice)?;
                make_secret(|| Ok(keyed(key, choice)))
            }
        }

        impl<C> $Wrapper<C> {
            /// For the conversions between AES types, which keep their kernels.
            #[inline(always)]
            pub(crate) fn convert<D>(&self, convert: impl FnOnce(&C) -> D) -> $Wrapper<D> {
                make_secret(|| $Wrapper(convert(&self.0)))
            }
        }

        impl<C: FromKey> KernelSelect for $Wrapper<C> {
            fn kernels() -> impl Iterator<Item = Kernel> {
                let first = <Self as sealed::Keying>::kernel_for(Choice::Default).expect("the default is never refused");
                [first].into_iter().chain(C::kernels().filter(move |kernel| Self::allows(*kernel) && *kernel != first))
            }

            #[inline]
            fn kernel(&self) -> Kernel {
                self.0.kernel()
            }

            #[inline]
            fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
                Self::choosing(key, Choice::Named(name))
            }

            #[inline]
            fn new_constant_time(key: &[u8]) -> Result<Self, Error> {
                Self::choosing(key, Choice::ConstantTime)
            }

            #[inline]
            fn new_variable_time(key: &[u8]) -> Result<Self, Error> {
                Self::choosing(key, Choice::VariableTime)
            }

            #[inline]
            fn is_constant_time(&self) -> bool {
                self.0.is_constant_time()
            }
        }

        impl<C: Clone> Clone for $Wrapper<C> {
            #[inline]
            fn clone(&self) -> Self {
                copy_secret(|| Self(self.0.clone()))
            }
        }

        impl<C: fmt::Debug> fmt::Debug for $Wrapper<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($Wrapper)).field(&self.0).finish()
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: zeroize::ZeroizeOnDrop> zeroize::ZeroizeOnDrop for $Wrapper<C> {}

        keying!($Wrapper, cipher);
        #[cfg(feature = "cipher04")]
        keying!($Wrapper, cipher04);

        #[cfg(feature = "cipher04")]
        impl<C: cipher04::BlockCipher> cipher04::BlockCipher for $Wrapper<C> {}

        direction! {
            wrapper: $Wrapper,
            traits: [BlockCipherEncrypt, BlockEncrypt], closure: BlockCipherEncClosure, with_backend: encrypt_with_backend,
            one: [encrypt_block_inout, encrypt_block, encrypt_block_b2b],
            many: [encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b],
        }

        direction! {
            wrapper: $Wrapper,
            traits: [BlockCipherDecrypt, BlockDecrypt], closure: BlockCipherDecClosure, with_backend: decrypt_with_backend,
            one: [decrypt_block_inout, decrypt_block, decrypt_block_b2b],
            many: [decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b],
        }
    };
}

/// The traits that both versions of `cipher` have in the same form.
macro_rules! keying {
    ($Wrapper:ident, $cipher:ident) => {
        impl<C: $cipher::BlockSizeUser> $cipher::BlockSizeUser for $Wrapper<C> {
            type BlockSize = C::BlockSize;
        }

        impl<C: $cipher::KeySizeUser> $cipher::KeySizeUser for $Wrapper<C> {
            type KeySize = C::KeySize;
        }

        impl<C: FromKey + $cipher::KeyInit> $cipher::KeyInit for $Wrapper<C> {
            #[inline]
            fn new(key: &$cipher::Key<Self>) -> Self {
                make_secret(|| keyed(key, Choice::Default))
            }

            #[inline]
            fn new_from_slice(key: &[u8]) -> Result<Self, $cipher::InvalidLength> {
                if !C::takes_key(key) {
                    return Err($cipher::InvalidLength);
                }
                make_secret(|| Ok(keyed(key, Choice::Default)))
            }
        }

        impl<C: $cipher::AlgorithmName> $cipher::AlgorithmName for $Wrapper<C> {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($Wrapper), "<"))?;
                C::write_alg_name(f)?;
                f.write_str(">")
            }
        }
    };
}

/// Every method that `C` overrides goes to `C`, since the provided ones would cut a long buffer into batches.
macro_rules! direction {
    (
        wrapper: $Wrapper:ident,
        traits: [$Trait:ident, $Trait04:ident], closure: $Closure:ident, with_backend: $with_backend:ident,
        one: [$block_inout:ident, $block:ident, $block_b2b:ident],
        many: [$blocks_inout:ident, $blocks:ident, $blocks_b2b:ident],
    ) => {
        impl<C: cipher::$Trait> cipher::$Trait for $Wrapper<C> {
            #[inline]
            fn $with_backend(&self, f: impl cipher::$Closure<BlockSize = C::BlockSize>) {
                self.0.$with_backend(f);
            }

            #[inline]
            fn $block_inout(&self, block: InOut<'_, '_, Block<C>>) {
                self.0.$block_inout(block);
            }

            #[inline]
            fn $block(&self, block: &mut Block<C>) {
                self.0.$block(block);
            }

            #[inline]
            fn $block_b2b(&self, input: &Block<C>, output: &mut Block<C>) {
                self.0.$block_b2b(input, output);
            }

            #[inline]
            fn $blocks_inout(&self, blocks: InOutBuf<'_, '_, Block<C>>) {
                self.0.$blocks_inout(blocks);
            }

            #[inline]
            fn $blocks(&self, blocks: &mut [Block<C>]) {
                self.0.$blocks(blocks);
            }

            #[inline]
            fn $blocks_b2b(&self, input: &[Block<C>], output: &mut [Block<C>]) -> Result<(), NotEqualError> {
                self.0.$blocks_b2b(input, output)
            }
        }

        #[cfg(feature = "cipher04")]
        impl<C: cipher04::$Trait04> cipher04::$Trait04 for $Wrapper<C> {
            #[inline]
            fn $with_backend(&self, f: impl cipher04::BlockClosure<BlockSize = C::BlockSize>) {
                self.0.$with_backend(f);
            }
        }
    };
}

wrapper!(ConstantTime);
wrapper!(VariableTime);
