//! The trait implementations that the modes have in common. A mode's first parameter is its cipher `C`.

/// Makes a mode from copies of ciphers, whose originals are then dropped and so wiped, where a move would leave them
/// behind. It clears the stack only if `C` wipes itself, which a borrowed cipher does not.
macro_rules! holding {
    ($mode:expr) => {
        if const { core::mem::needs_drop::<C>() } { $crate::cpu::copy_secret(|| $mode) } else { $mode }
    };
}

/// `Clone`, `Debug` without secrets, `AlgorithmName` and `ZeroizeOnDrop`. `declared` is the bound on the type itself,
/// and `sweep` the function of `cpu` that clears up after a clone.
macro_rules! mode_traits {
    (
        mode: $Mode:ident $(<$($Size:ident),+>)?, name: $name:literal, declared: $Declared:path,
        bounds: [$($Bound:tt)+],
        field: $field:ident, sweep: $sweep:ident $(,)?
    ) => {
        impl<C: $Declared $($(, $Size)+)?> Clone for $Mode<C $($(, $Size)+)?> {
            #[inline]
            fn clone(&self) -> Self {
                $crate::cpu::$sweep(|| Self { $field: self.$field.clone() })
            }
        }

        impl<C: $($Bound)+ + cipher::AlgorithmName $($(, $Size)+)?> cipher::AlgorithmName
            for $Mode<C $($(, $Size)+)?>
        {
            fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!($name, "<"))?;
                C::write_alg_name(f)?;
                f.write_str(">")
            }
        }

        impl<C: $($Bound)+ $($(, $Size)+)?> core::fmt::Debug for $Mode<C $($(, $Size)+)?> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!($name, " { .. }"))
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: $($Bound)+ + zeroize::ZeroizeOnDrop $($(, $Size)+)?> zeroize::ZeroizeOnDrop
            for $Mode<C $($(, $Size)+)?> {}
    };
}

/// `mode_traits!` and the sizes, for a mode with the field `held` and an IV of one block.
macro_rules! feedback_mode {
    (mode: $Mode:ident, name: $name:literal, bound: $Bound:ident) => {
        $crate::adapter::mode_traits! {
            mode: $Mode, name: $name, declared: $Bound, bounds: [$Bound], field: held, sweep: copy_secret,
        }

        impl<C: $Bound> cipher::common::InnerUser for $Mode<C> {
            type Inner = C;
        }

        impl<C: $Bound> cipher::IvSizeUser for $Mode<C> {
            type IvSize = C::BlockSize;
        }
    };
}

/// Defines a mode over whole blocks. `engine` is the method of `CipherRef` that takes blocks and the last ciphertext.
macro_rules! block_mode {
    (
        $(#[$meta:meta])* pub struct $Mode:ident<C: $Bound:ident>;
        name: $name:literal, direction: encrypt, engine: $process:ident,
    ) => {
        $crate::adapter::block_mode! {
            $(#[$meta])* pub struct $Mode<C: $Bound>;
            name: $name, engine: $process,
            traits: [BlockModeEncrypt, BlockModeEncBackend, BlockModeEncClosure], with_backend: encrypt_with_backend,
            backend: [encrypt_block, encrypt_par_blocks, encrypt_tail_blocks],
            many: [encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b],
        }
    };
    (
        $(#[$meta:meta])* pub struct $Mode:ident<C: $Bound:ident>;
        name: $name:literal, direction: decrypt, engine: $process:ident,
    ) => {
        $crate::adapter::block_mode! {
            $(#[$meta])* pub struct $Mode<C: $Bound>;
            name: $name, engine: $process,
            traits: [BlockModeDecrypt, BlockModeDecBackend, BlockModeDecClosure], with_backend: decrypt_with_backend,
            backend: [decrypt_block, decrypt_par_blocks, decrypt_tail_blocks],
            many: [decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b],
        }
    };
    (
        $(#[$meta:meta])* pub struct $Mode:ident<C: $Bound:ident>;
        name: $name:literal, engine: $process:ident,
        traits: [$Trait:ident, $Backend:ident, $Closure:ident], with_backend: $with_backend:ident,
        backend: [$block:ident, $batch:ident, $tail:ident],
        many: [$blocks_inout:ident, $blocks:ident, $blocks_b2b:ident],
    ) => {
        $(#[$meta])*
        pub struct $Mode<C: $Bound> {
            /// The state is the last ciphertext block, or the IV.
            pub(super) held: $crate::adapter::keying::Held<$crate::adapter::keying::Parts<C, cipher::Block<C>>>,
        }

        $crate::adapter::feedback_mode!(mode: $Mode, name: $name, bound: $Bound);

        impl<C: $Bound> cipher::BlockSizeUser for $Mode<C> {
            type BlockSize = C::BlockSize;
        }

        impl<C: $Bound> cipher::InnerIvInit for $Mode<C> {
            #[inline]
            fn inner_iv_init(cipher: C, iv: &cipher::Block<C>) -> Self {
                $crate::adapter::holding!(Self { held: $crate::adapter::keying::Held::new(&cipher, |_| *iv) })
            }
        }

        impl<C: $Bound> cipher::IvState for $Mode<C> {
            fn iv_state(&self) -> cipher::Block<C> {
                self.held.state
            }
        }

        impl<C: $Bound> cipher::SetIvState for $Mode<C> {
            fn set_iv(&mut self, iv: &cipher::Block<C>) {
                self.held.state = *iv;
            }
        }

        const _: () = {
            use cipher::{InOut, $Trait};
            use $crate::util::blocks::Blocks;

            struct Backend<'a, C: $Bound>(&'a mut $Mode<C>);

            impl<C: $Bound> cipher::BlockSizeUser for Backend<'_, C> {
                type BlockSize = C::BlockSize;
            }

            /// A multiple of every default kernel's width.
            impl<C: $Bound> cipher::ParBlocksSizeUser for Backend<'_, C> {
                type ParBlocksSize = cipher::consts::U128;
            }

            impl<C: $Bound> cipher::$Backend for Backend<'_, C> {
                fn $block(&mut self, block: InOut<'_, '_, cipher::Block<C>>) {
                    let mut copy = [*block.get_in()];
                    self.0.$blocks(&mut copy);
                    [*block.into_out()] = copy;
                }

                fn $batch(&mut self, blocks: InOut<'_, '_, cipher::ParBlocks<Self>>) {
                    self.0.$blocks_inout(blocks.into_buf());
                }

                fn $tail(&mut self, blocks: Blocks<'_, '_, C::BlockSize>) {
                    self.0.$blocks_inout(blocks);
                }
            }

            // The provided methods would go through the backend, and so cut a long buffer into batches.
            impl<C: $Bound> $Trait for $Mode<C> {
                fn $with_backend(&mut self, f: impl cipher::$Closure<BlockSize = C::BlockSize>) {
                    f.call(&mut Backend(self));
                }

                #[inline]
                fn $blocks_inout(&mut self, blocks: Blocks<'_, '_, C::BlockSize>) {
                    let $crate::adapter::keying::Parts { cipher, state } = &mut *self.held;
                    cipher.cipher_ref().$process(blocks, state);
                }

                #[inline]
                fn $blocks(&mut self, blocks: &mut [cipher::Block<C>]) {
                    self.$blocks_inout(blocks.into());
                }

                #[inline]
                fn $blocks_b2b(
                    &mut self,
                    input: &[cipher::Block<C>],
                    output: &mut [cipher::Block<C>],
                ) -> Result<(), cipher::inout::NotEqualError> {
                    cipher::InOutBuf::new(input, output).map(|blocks| self.$blocks_inout(blocks))
                }
            }
        };
    };
}

/// `KernelSelect` for a mode with `choosing(key, choice)`. `ciphers` are the fields that hold them, the data's first.
macro_rules! select_kernels {
    (
        mode: $Mode:ident $(<$($Size:ident),+>)?, bounds: [$($Bound:tt)+],
        ciphers: [$($first:ident).+ $(, $($other:ident).+)*] $(,)?
    ) => {
        /// The key is the one that `new_from_slice` takes.
        impl<C: $($Bound)+ $($(, $Size: cipher::array::ArraySize)+)?> $crate::kernel::KernelSelect
            for $Mode<C $($(, $Size)+)?>
        {
            fn kernels() -> impl Iterator<Item = $crate::kernel::Kernel> {
                C::kernels()
            }

            fn kernel(&self) -> $crate::kernel::Kernel {
                self.$($first).+.kernel()
            }

            fn with_kernel(key: &[u8], name: &str) -> Result<Self, $crate::kernel::Error> {
                Self::choosing(key, $crate::kernel::Choice::Named(name))
            }

            fn new_constant_time(key: &[u8]) -> Result<Self, $crate::kernel::Error> {
                Self::choosing(key, $crate::kernel::Choice::ConstantTime)
            }

            fn new_variable_time(key: &[u8]) -> Result<Self, $crate::kernel::Error> {
                Self::choosing(key, $crate::kernel::Choice::VariableTime)
            }

            fn is_constant_time(&self) -> bool {
                self.$($first).+.is_constant_time() $(&& self.$($other).+.is_constant_time())*
            }
        }
    };
}

/// `mode_traits!`, `KernelSelect` and the constructors, for a mode that needs only a key. It has the field `held`, and
/// supplies `derive(cipher, choice)` for the state in that.
///
/// It takes every length of key that the cipher does, or with `only_key_size` just its `KeySize`, which is 16 or 32.
macro_rules! keyed_mode {
    (
        mode: $Mode:ident $(<$($Size:ident),+>)?, name: $name:literal, bounds: [$($Bound:tt)+]
        $(, only_key_size: $is_strict:literal)? $(,)?
    ) => {
        $crate::adapter::mode_traits! {
            mode: $Mode $(<$($Size),+>)?, name: $name, declared: Clone, bounds: [$($Bound)+],
            field: held, sweep: copy_secret,
        }

        $crate::adapter::select_kernels! {
            mode: $Mode $(<$($Size),+>)?, bounds: [$($Bound)+ + $crate::adapter::bounds::FromKey],
            ciphers: [held.cipher],
        }

        $crate::adapter::keyed_mode! {
            keying: impl[$($($Size),+)?] $Mode<C $($(, $Size)+)?>, bounds: [$($Bound)+],
            only_key_size: false $(|| $is_strict)?
        }
    };

    (keying: impl[$($Size:ident),*] $Type:ty, bounds: [$($Bound:tt)+], only_key_size: $is_strict:expr) => {
        const _: () = {
            use $crate::adapter::bounds::FromKey;
            use $crate::adapter::keying::Held;
            use $crate::cpu::make_secret;
            use $crate::kernel::{Choice, Error};

            impl<C: $($Bound)+ + FromKey, $($Size: cipher::array::ArraySize),*> $Type {
                /// Panics where `check_keying` fails.
                #[inline(always)]
                fn keyed(key: &[u8], choice: Choice<'_>) -> Self {
                    Self { held: Held::keyed(key, choice, |cipher| Self::derive(cipher, choice)) }
                }

                #[inline(always)]
                fn check_key_size(key: &[u8]) -> Result<(), Error> {
                    let size = size_of::<cipher::Key<C>>();
                    if $is_strict && key.len() != size {
                        return Err(Error::KeyLength { length: key.len(), expected: if size == 16 { "16" } else { "32" } });
                    }
                    Ok(())
                }

                fn choosing(key: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
                    Self::check_key_size(key)?;
                    C::check_keying(key, choice)?;
                    make_secret(|| Ok(Self::keyed(key, choice)))
                }
            }

            impl<C: $($Bound)+, $($Size: cipher::array::ArraySize),*> From<C> for $Type {
                #[inline]
                fn from(cipher: C) -> Self {
                    make_secret(|| Self { held: Held::new(&cipher, |cipher| Self::derive(cipher, Choice::Default)) })
                }
            }

            impl<C: cipher::KeySizeUser, $($Size),*> cipher::KeySizeUser for $Type {
                type KeySize = C::KeySize;
            }

            /// `new_from_slice` takes every length of key that the cipher does, unless the mode says otherwise.
            impl<C: $($Bound)+ + FromKey, $($Size: cipher::array::ArraySize),*> cipher::KeyInit for $Type {
                #[inline]
                fn new(key: &cipher::Key<Self>) -> Self {
                    make_secret(|| Self::keyed(key, Choice::Default))
                }

                #[inline]
                fn new_from_slice(key: &[u8]) -> Result<Self, cipher::InvalidLength> {
                    if !C::takes_key(key) || Self::check_key_size(key).is_err() {
                        return Err(cipher::InvalidLength);
                    }
                    make_secret(|| Ok(Self::keyed(key, Choice::Default)))
                }
            }
        };
    };
}

pub(crate) use {block_mode, feedback_mode, holding, keyed_mode, mode_traits, select_kernels};
