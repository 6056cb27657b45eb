//! The traits of `aead`, for every authenticated mode.

/// The type supplies `seal` and `open` for whole messages, and `messages:` is all that one without a block cipher needs.
///
/// A `mode:` is `Mode<C, NonceSize, TagSize>`, or `Mode<C>` if `nonce` and `tag` fix its sizes. It has the field `held`,
/// and supplies `derive(cipher, choice)` for the state in that.
macro_rules! aead_traits {
    (mode: $Mode:ident, name: $name:literal, bounds: [$($Bound:tt)+] $(,)?) => {
        $crate::adapter::aead_traits! {
            mode: $Mode<NonceSize, TagSize>, name: $name, bounds: [$($Bound)+], nonce: NonceSize, tag: TagSize,
        }
    };

    (
        mode: $Mode:ident $(<$($Size:ident),+>)?, name: $name:literal, bounds: [$($Bound:tt)+],
        nonce: $NonceSize:ty, tag: $TagSize:ty $(,)?
    ) => {
        $crate::adapter::mode_traits! {
            mode: $Mode $(<$($Size),+>)?, name: $name, declared: Clone, bounds: [$($Bound)+],
            field: held, sweep: copy_secret,
        }

        $crate::adapter::select_kernels! {
            mode: $Mode $(<$($Size),+>)?, bounds: [$($Bound)+ + $crate::adapter::bounds::FromKey],
            ciphers: [held.cipher],
        }

        $crate::adapter::aead_traits! {
            keying: impl[$($($Size),+)?] $Mode<C $($(, $Size)+)?>, bounds: [$($Bound)+]
        }

        $crate::adapter::aead_traits! {
            messages: impl[C $($(, $Size: cipher::array::ArraySize)+)?] $Mode<C $($(, $Size)+)?>,
            where: [C: $($Bound)+], nonce: $NonceSize, tag: $TagSize,
        }
    };

    (keying: impl[$($Size:ident),*] $Type:ty, bounds: [$($Bound:tt)+]) => {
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

                fn choosing(key: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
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

            /// `new_from_slice` takes every length of key that the cipher does.
            impl<C: $($Bound)+ + FromKey, $($Size: cipher::array::ArraySize),*> cipher::KeyInit for $Type {
                #[inline]
                fn new(key: &cipher::Key<Self>) -> Self {
                    make_secret(|| Self::keyed(key, Choice::Default))
                }

                #[inline]
                fn new_from_slice(key: &[u8]) -> Result<Self, cipher::InvalidLength> {
                    if !C::takes_key(key) {
                        return Err(cipher::InvalidLength);
                    }
                    make_secret(|| Ok(Self::keyed(key, Choice::Default)))
                }
            }
        };
    };

    (
        messages: impl[$($generics:tt)*] $Type:ty, where: [$($bounds:tt)*],
        nonce: $NonceSize:ty, tag: $TagSize:ty $(,)?
    ) => {
        impl<$($generics)*> aead::AeadCore for $Type {
            type NonceSize = $NonceSize;
            type TagSize = $TagSize;
            const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;
        }

        impl<$($generics)*> aead::AeadInOut for $Type where $($bounds)* {
            #[inline]
            fn encrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: cipher::InOutBuf<'_, '_, u8>,
            ) -> aead::Result<aead::Tag<Self>> {
                self.seal(nonce, associated_data, buffer).map_err(|_| aead::Error)
            }

            #[inline]
            fn decrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: cipher::InOutBuf<'_, '_, u8>,
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                self.open(nonce, associated_data, buffer, tag).map_err(|_| aead::Error)
            }
        }
    };
}

pub(crate) use aead_traits;
