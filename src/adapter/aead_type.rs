//! The trait implementations that GCM and OCB have in common.

/// For a mode `Mode<C, NonceSize, TagSize>` with the field `held`, whose state is its key and a marker of the sizes.
///
/// The mode supplies `derive(cipher, choice)` for that state, and `seal` and `open` for whole messages.
macro_rules! aead_traits {
    (mode: $Mode:ident, name: $name:literal, bounds: [$($Bound:tt)+] $(,)?) => {
        $crate::adapter::mode_traits! {
            mode: $Mode<NonceSize, TagSize>, name: $name, declared: Clone, bounds: [$($Bound)+],
            field: held, sweep: copy_secret,
        }

        $crate::adapter::select_kernels! {
            mode: $Mode<NonceSize, TagSize>, bounds: [$($Bound)+ + $crate::adapter::bounds::FromKey],
            ciphers: [held.cipher],
        }

        const _: () = {
            use aead::{Nonce, Tag};
            use cipher::{InOutBuf, array::ArraySize};
            use $crate::adapter::bounds::FromKey;
            use $crate::adapter::keying::Held;
            use $crate::cpu::make_secret;
            use $crate::kernel::{Choice, Error};

            impl<C: $($Bound)+ + FromKey, NonceSize: ArraySize, TagSize: ArraySize> $Mode<C, NonceSize, TagSize> {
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

            impl<C: $($Bound)+, NonceSize: ArraySize, TagSize: ArraySize> From<C> for $Mode<C, NonceSize, TagSize> {
                #[inline]
                fn from(cipher: C) -> Self {
                    make_secret(|| Self { held: Held::new(&cipher, |cipher| Self::derive(cipher, Choice::Default)) })
                }
            }

            impl<C: cipher::KeySizeUser, NonceSize, TagSize> cipher::KeySizeUser for $Mode<C, NonceSize, TagSize> {
                type KeySize = C::KeySize;
            }

            /// `new_from_slice` takes every length of key that the cipher does.
            impl<C: $($Bound)+ + FromKey, NonceSize: ArraySize, TagSize: ArraySize> cipher::KeyInit
                for $Mode<C, NonceSize, TagSize>
            {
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

            impl<C, NonceSize: ArraySize, TagSize: ArraySize> aead::AeadCore for $Mode<C, NonceSize, TagSize> {
                type NonceSize = NonceSize;
                type TagSize = TagSize;
                const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;
            }

            impl<C: $($Bound)+, NonceSize: ArraySize, TagSize: ArraySize> aead::AeadInOut
                for $Mode<C, NonceSize, TagSize>
            {
                #[inline]
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> aead::Result<Tag<Self>> {
                    self.seal(nonce, associated_data, buffer).map_err(|_| aead::Error)
                }

                #[inline]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag<Self>,
                ) -> aead::Result<()> {
                    self.open(nonce, associated_data, buffer, tag).map_err(|_| aead::Error)
                }
            }
        };
    };
}

pub(crate) use aead_traits;
