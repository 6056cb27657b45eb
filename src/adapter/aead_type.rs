//! The traits of `aead`, for every authenticated mode.

/// The type supplies `seal` and `open` for whole messages, and `messages:` is all that one without a block cipher needs.
///
/// A `mode:` is `Mode<C, NonceSize, TagSize>`, or `Mode<C>` if `nonce` and `tag` fix its sizes. It is also a
/// `keyed_mode!`.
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
        $crate::adapter::keyed_mode!(mode: $Mode $(<$($Size),+>)?, name: $name, bounds: [$($Bound)+]);

        $crate::adapter::aead_traits! {
            messages: impl[C $($(, $Size: cipher::array::ArraySize)+)?] $Mode<C $($(, $Size)+)?>,
            where: [C: $($Bound)+], nonce: $NonceSize, tag: $TagSize,
        }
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
