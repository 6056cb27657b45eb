//! The traits that CBC and CFB have in common. A mode has one parameter, its cipher `C`.

/// The traits of a mode with an IV of one block, but for the way to make one.
macro_rules! mode_traits {
    (mode: $Mode:ident, name: $name:literal, bound: $Bound:ident) => {
        impl<C: $Bound> common::InnerUser for $Mode<C> {
            type Inner = C;
        }

        impl<C: $Bound> cipher::IvSizeUser for $Mode<C> {
            type IvSize = C::BlockSize;
        }

        impl<C: $Bound + cipher::AlgorithmName> cipher::AlgorithmName for $Mode<C> {
            fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!($name, "<"))?;
                C::write_alg_name(f)?;
                f.write_str(">")
            }
        }

        impl<C: $Bound + cipher::AlgorithmName> core::fmt::Debug for $Mode<C> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                <Self as cipher::AlgorithmName>::write_alg_name(f)?;
                f.write_str(" { ... }")
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: $Bound + cipher::zeroize::ZeroizeOnDrop> cipher::zeroize::ZeroizeOnDrop for $Mode<C> {}
    };
}

/// Defines a mode over whole blocks. `steps` is its [`Mode`](super::driver::Mode), over the last ciphertext block.
macro_rules! block_mode {
    (
        $(#[$meta:meta])* pub struct $Mode:ident<C: $Bound:ident>;
        name: $name:literal, direction: $direction:ident, cipher_decrypts: $decrypt:literal, steps: $steps:expr,
    ) => {
        $(#[$meta])*
        #[derive(Clone)]
        pub struct $Mode<C: $Bound> {
            cipher: C,
            /// The last ciphertext block, or the IV.
            previous: Wiped<C::BlockSize>,
        }

        impl<C: $Bound> $Mode<C> {
            #[inline(always)]
            fn process(&mut self, blocks: Blocks<'_, '_, C::BlockSize>) {
                driver::process::<$decrypt, _, _, _>(&mut self.cipher, $steps, &mut self.previous.0, blocks);
            }
        }

        mode_traits!(mode: $Mode, name: $name, bound: $Bound);
        block_mode!(@$direction $Mode, $Bound);

        impl<C: $Bound> cipher::BlockSizeUser for $Mode<C> {
            type BlockSize = C::BlockSize;
        }

        impl<C: $Bound> cipher::InnerIvInit for $Mode<C> {
            #[inline]
            fn inner_iv_init(cipher: C, iv: &cipher::Iv<Self>) -> Self {
                Self { cipher, previous: Wiped(iv.clone()) }
            }
        }

        impl<C: $Bound> cipher::IvState for $Mode<C> {
            #[inline]
            fn iv_state(&self) -> cipher::Iv<Self> {
                self.previous.0.clone()
            }
        }

        if_05! {
            impl<C: $Bound> cipher::SetIvState for $Mode<C> {
                #[inline]
                fn set_iv(&mut self, iv: &cipher::Iv<Self>) {
                    self.previous.0.copy_from_slice(iv);
                }
            }
        }
    };

    (@encrypt $Mode:ident, $Bound:ident) => {
        if_04!(block_mode! {
            @trait $Mode, $Bound, BlockEncryptMut, BlockClosure, encrypt_with_backend_mut,
            one: [encrypt_block_inout_mut, encrypt_block_mut, encrypt_block_b2b_mut],
            many: [encrypt_blocks_inout_mut, encrypt_blocks_mut, encrypt_blocks_b2b_mut],
        });
        if_05!(block_mode! {
            @trait $Mode, $Bound, BlockModeEncrypt, BlockModeEncClosure, encrypt_with_backend,
            one: [encrypt_block_inout, encrypt_block, encrypt_block_b2b],
            many: [encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b],
        });
    };

    (@decrypt $Mode:ident, $Bound:ident) => {
        if_04!(block_mode! {
            @trait $Mode, $Bound, BlockDecryptMut, BlockClosure, decrypt_with_backend_mut,
            one: [decrypt_block_inout_mut, decrypt_block_mut, decrypt_block_b2b_mut],
            many: [decrypt_blocks_inout_mut, decrypt_blocks_mut, decrypt_blocks_b2b_mut],
        });
        if_05!(block_mode! {
            @trait $Mode, $Bound, BlockModeDecrypt, BlockModeDecClosure, decrypt_with_backend,
            one: [decrypt_block_inout, decrypt_block, decrypt_block_b2b],
            many: [decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b],
        });
    };

    (@trait $Mode:ident, $Bound:ident, $Trait:ident, $Closure:ident, $with_backend:ident, $($methods:tt)+) => {
        impl<C: $Bound> cipher::$Trait for $Mode<C> {
            #[inline]
            fn $with_backend(&mut self, f: impl cipher::$Closure<BlockSize = C::BlockSize>) {
                f.call(&mut driver::Runs::new(|blocks| self.process(blocks)));
            }

            block_methods!(receiver: &mut Self, process: Self::process, $($methods)+);
        }
    };
}

pub(super) use {block_mode, mode_traits};
