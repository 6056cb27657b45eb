//! The macro that makes a public block cipher type from an [`Algorithm`](crate::engine::block::Algorithm).

/// Defines a public cipher with every trait, and an example in its documentation.
///
/// `key_lengths` are those that `new_from_slice` takes, as a pattern and in words.
macro_rules! block_cipher {
    (
        $(#[$meta:meta])*
        pub struct $Name:ident($Algorithm:ty);
        block_size: $BlockSize:ident, key_size: $KeySize:ident, key_lengths: ($lengths:pat, $expected:literal),
        directions: [$($direction:ident),+], $(with_256_bit_key: $With256BitKey:ty,)?
        timing: $timing:ident,
    ) => {
        $(#[$meta])*
        ///
        #[doc = concat!("**Is `new` constant-time?** ", $crate::adapter::block_cipher!(@timing $timing))]
        ///
        /// The feature `zeroize` wipes it on drop, and `cipher04` adds the traits of `cipher` 0.4.
        ///
        /// ```
        #[doc = concat!("use widecipher::{", stringify!($Name), ", cipher::*};")]
        ///
        #[doc = concat!("let key = Key::<", stringify!($Name), ">::from_fn(|i| i as u8);")]
        #[doc = concat!("let cipher = ", stringify!($Name), "::new(&key);")]
        #[doc = concat!("let mut blocks = [Block::<", stringify!($Name), ">::default(); 100];")]
        $(#[doc = concat!("cipher.", stringify!($direction), "_blocks(&mut blocks);")])+
        /// ```
        #[repr(transparent)]
        pub struct $Name($crate::engine::block::Instance<$Algorithm>);

        const _: () = {
            use cipher::consts::{$BlockSize as BlockSize, $KeySize as KeySize};
            use $crate::adapter::block_cipher;
            use $crate::adapter::bounds::{FromKey, sealed};
            use $crate::cpu::make_secret;
            use $crate::engine::block::{CipherRef, Instance, backend::dispatch};
            use $crate::kernel::{Choice, Error, Kernel, KernelSelect, Selection};

            #[inline]
            fn select(key: &[u8], choice: Choice<'_>) -> Result<Selection<$Algorithm>, Error> {
                match key.len() {
                    $lengths => Instance::select(choice, key.len()),
                    length => Err(Error::KeyLength { length, expected: $expected }),
                }
            }

            #[inline]
            fn choosing(key: &[u8], choice: Choice<'_>) -> Result<$Name, Error> {
                let selection = select(key, choice)?;
                make_secret(|| Ok($Name(Instance::new(key, selection))))
            }

            $crate::adapter::keeps_its_secrets!(name: $Name, sweep: copy_secret);
            block_cipher!(@keying cipher, $Name);
            #[cfg(feature = "cipher04")]
            block_cipher!(@keying cipher04, $Name);
            #[cfg(feature = "cipher04")]
            impl cipher04::BlockCipher for $Name {}
            $(block_cipher!(@$direction $Name, $Algorithm);)+

            impl KernelSelect for $Name {
                #[inline]
                fn kernels() -> impl Iterator<Item = Kernel> {
                    Instance::<$Algorithm>::default_selection(16).kernels()
                }

                #[inline]
                fn kernel(&self) -> Kernel {
                    self.0.kernel()
                }

                #[inline]
                fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
                    choosing(key, Choice::Named(name))
                }

                #[inline]
                fn new_constant_time(key: &[u8]) -> Result<Self, Error> {
                    choosing(key, Choice::ConstantTime)
                }

                #[inline]
                fn new_variable_time(key: &[u8]) -> Result<Self, Error> {
                    choosing(key, Choice::VariableTime)
                }

                #[inline]
                fn is_constant_time(&self) -> bool {
                    self.0.is_constant_time()
                }
            }

            #[allow(unsafe_code)]
            // SAFETY: that is how an `Instance` is cloned.
            unsafe impl sealed::Cipher for $Name {
                #[inline(always)]
                fn cipher_ref(&self) -> CipherRef<'_, BlockSize> {
                    self.0.cipher_ref()
                }
            }

            impl FromKey for $Name {}

            #[allow(unsafe_code)]
            // SAFETY: `Instance::fill` initialises the one field.
            unsafe impl sealed::Keying for $Name {
                const KEY_LENGTHS: &'static str = $expected;

                #[inline]
                fn takes_key(key: &[u8]) -> bool {
                    matches!(key.len(), $lengths)
                }

                #[inline]
                fn kernel_for(choice: Choice<'_>) -> Result<Kernel, Error> {
                    Instance::<$Algorithm>::select(choice, 16).map(|selection| selection.kernel())
                }

                #[inline]
                fn check_keying(key: &[u8], choice: Choice<'_>) -> Result<(), Error> {
                    select(key, choice).map(drop)
                }

                #[inline]
                fn key_in_place(place: &mut core::mem::MaybeUninit<Self>, key: &[u8], choice: Choice<'_>) {
                    let selection = select(key, choice).expect("`check_keying` passed");
                    // SAFETY: this type is transparent.
                    Instance::fill(unsafe { &mut *core::ptr::from_mut(place).cast() }, key, selection);
                }

                #[inline]
                fn rekey_in_place(&self, place: &mut core::mem::MaybeUninit<Self>, key: &[u8]) {
                    assert!(Self::takes_key(key));
                    // SAFETY: this type is transparent.
                    Instance::fill(unsafe { &mut *core::ptr::from_mut(place).cast() }, key, self.0.selection());
                }
            }

            $(impl sealed::Family for $Name {
                type With256BitKey = $With256BitKey;
            })?
        };
    };

    (@timing never_tables) => { "Yes, with every kernel." };
    (@timing tables_by_name) => {
        "Yes. Only `with_kernel` can select the `x64-table-…` kernels, which leak through the cache."
    };
    (@timing tables_on_request) => {
        "Yes, on every CPU. Tables are quicker for single blocks, and leak through the cache. Only \
        [`VariableTime`](crate::VariableTime), `new_variable_time`, `with_kernel` and `--cfg widecipher_variable_time` \
        select them."
    };

    (@keying $cipher:ident, $Name:ident) => {
        impl $cipher::BlockSizeUser for $Name {
            type BlockSize = BlockSize;
        }

        impl $cipher::KeySizeUser for $Name {
            type KeySize = KeySize;
        }

        impl $cipher::KeyInit for $Name {
            #[inline]
            fn new(key: &$cipher::Key<Self>) -> Self {
                make_secret(|| Self(Instance::by_default(key)))
            }

            // Inlined before it is optimised, the caller's `unwrap` or `?` costs no copy of the schedule.
            #[inline(always)]
            fn new_from_slice(key: &[u8]) -> Result<Self, $cipher::InvalidLength> {
                if !<Self as sealed::Keying>::takes_key(key) {
                    return Err($cipher::InvalidLength);
                }
                make_secret(#[inline(always)] || Ok(Self(Instance::by_default(key))))
            }
        }

        impl $cipher::AlgorithmName for $Name {
            #[inline]
            fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(stringify!($Name))
            }
        }
    };

    (@encrypt $Name:ident, $Algorithm:ty) => {
        block_cipher! {
            @direction $Name, $Algorithm, decrypts: false, bound: Encrypts,
            traits: [BlockCipherEncrypt, BlockEncrypt], closure: BlockCipherEncClosure, job: EncryptJob,
            with_backend: encrypt_with_backend,
            one: [encrypt_block_inout, encrypt_block, encrypt_block_b2b],
            many: [encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b],
        }
    };

    (@decrypt $Name:ident, $Algorithm:ty) => {
        block_cipher! {
            @direction $Name, $Algorithm, decrypts: true, bound: Decrypts,
            traits: [BlockCipherDecrypt, BlockDecrypt], closure: BlockCipherDecClosure, job: DecryptJob,
            with_backend: decrypt_with_backend,
            one: [decrypt_block_inout, decrypt_block, decrypt_block_b2b],
            many: [decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b],
        }
    };

    // The provided methods would all go through a backend, and so cut a long buffer into batches.
    (
        @direction $Name:ident, $Algorithm:ty, decrypts: $decrypt:literal, bound: $Bound:ident,
        traits: [$Trait:ident, $Trait04:ident], closure: $Closure:ident, job: $Job:ident,
        with_backend: $with_backend:ident,
        one: [$block_inout:ident, $block:ident, $block_b2b:ident],
        many: [$blocks_inout:ident, $blocks:ident, $blocks_b2b:ident],
    ) => {
        impl $crate::adapter::bounds::$Bound for $Name {}

        impl cipher::$Trait for $Name {
            #[inline]
            fn $with_backend(&self, f: impl cipher::$Closure<BlockSize = BlockSize>) {
                #[cfg(feature = "stand-in")]
                let Some(f) = $crate::adapter::direct::answer::<_, $decrypt, _>(&self.0, f) else { return };
                dispatch::<$Algorithm, $decrypt>(&self.0, $crate::adapter::backend::$Job(f));
            }

            #[inline]
            fn $block_inout(&self, block: cipher::InOut<'_, '_, cipher::Block<Self>>) {
                self.0.process_block::<$decrypt>(block);
            }

            #[inline]
            fn $block(&self, block: &mut cipher::Block<Self>) {
                cipher::$Trait::$block_inout(self, block.into());
            }

            #[inline]
            fn $block_b2b(&self, input: &cipher::Block<Self>, output: &mut cipher::Block<Self>) {
                cipher::$Trait::$block_inout(self, (input, output).into());
            }

            #[inline]
            fn $blocks_inout(&self, blocks: cipher::InOutBuf<'_, '_, cipher::Block<Self>>) {
                self.0.cipher_ref().process::<$decrypt>(blocks);
            }

            #[inline]
            fn $blocks(&self, blocks: &mut [cipher::Block<Self>]) {
                cipher::$Trait::$blocks_inout(self, blocks.into());
            }

            #[inline]
            fn $blocks_b2b(
                &self,
                input: &[cipher::Block<Self>],
                output: &mut [cipher::Block<Self>],
            ) -> Result<(), cipher::inout::NotEqualError> {
                cipher::InOutBuf::new(input, output).map(|blocks| cipher::$Trait::$blocks_inout(self, blocks))
            }
        }

        #[cfg(feature = "cipher04")]
        impl cipher04::$Trait04 for $Name {
            #[inline]
            fn $with_backend(&self, f: impl cipher04::BlockClosure<BlockSize = BlockSize>) {
                #[cfg(feature = "stand-in")]
                let Some(f) = $crate::adapter::direct::answer::<_, $decrypt, _>(&self.0, f) else { return };
                dispatch::<$Algorithm, $decrypt>(&self.0, $crate::adapter::backend04::Job04(f));
            }
        }
    };
}

pub(crate) use block_cipher;
