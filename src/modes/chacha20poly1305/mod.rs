//! ChaCha20-Poly1305, RFC 8439, and its form with a long nonce.

#[cfg(feature = "stand-in")]
pub(crate) mod any_stream;
mod message;

use crate::adapter::{aead_traits, keeps_its_secrets};
use crate::cpu::copy_secret;
use crate::engine::stream::Running;
use crate::engine::universal::Multiplier;
use crate::hash::poly1305::Poly1305Algorithm;
use crate::kernel::{Choice, Error, Kernel, KernelSelect, Selection};
use crate::stream::chacha::portable::ChaCha;
use crate::stream::matrix::{Matrix, Rounds};
use crate::util::Secret;
use crate::util::blocks::Block;
use cipher::InOutBuf;
use cipher::consts::{U12, U16, U24, U32};
use message::Message;

/// The kernels of both halves.
#[derive(Clone, Copy)]
struct Kernels {
    selection: Selection<Matrix<ChaCha>>,
    multiplier: Multiplier<Poly1305Algorithm>,
}

impl Kernels {
    #[inline(always)]
    fn fastest() -> Self {
        Self { selection: Selection::by_default(), multiplier: Multiplier::fastest::<Poly1305Algorithm>() }
    }

    fn choosing(choice: Choice<'_>) -> Result<Self, Error> {
        let selection = Selection::new(choice)?;
        Ok(Self { selection, multiplier: Multiplier::beside::<Poly1305Algorithm>(selection.kernel(), choice) })
    }

    #[inline(always)]
    fn message(self, key: &[u8; 32], nonce: &[u8], rounds: Rounds) -> Message<Running<Matrix<ChaCha>>> {
        let keystream = Running { state: Matrix::new(key, nonce, rounds), selection: self.selection };
        Message { width: self.selection.kernel().width(), keystream, multiplier: self.multiplier }
    }
}

macro_rules! chacha20_poly1305 {
    ($(#[$meta:meta])* pub struct $Name:ident; nonce: $NonceSize:ident,) => {
        $(#[$meta])*
        ///
        /// The text may have 2<sup>38</sup> − 64 bytes. When a call fails, its output is as it was before.
        ///
        /// **Is it constant-time?** Yes, with every kernel.
        ///
        /// It needs the features `aead`, `chacha20` and `poly1305`. `alloc` adds the methods of
        /// [`aead::Aead`](https://docs.rs/aead/0.6), and `zeroize` wipes it on drop.
        ///
        /// ```
        /// use widecipher::aead::{AeadInOut, KeyInit};
        ///
        #[doc = concat!("let cipher = widecipher::modes::", stringify!($Name), "::new(&[1; 32].into());")]
        /// let (nonce, mut data) = ([2; _].into(), [0; 1500]);
        /// let tag = cipher.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
        /// assert!(cipher.decrypt_inout_detached(&nonce, b"another", data.as_mut_slice().into(), &tag).is_err());
        /// cipher.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
        /// assert_eq!(data, [0; 1500]);
        /// # Ok::<(), widecipher::aead::Error>(())
        /// ```
        pub struct $Name(Secret<([u8; 32], Kernels)>);

        keeps_its_secrets!(name: $Name, sweep: copy_secret);
        aead_traits!(messages: impl[] $Name, where: [], nonce: $NonceSize, tag: U16);

        impl $Name {
            /// The kernel of Poly1305 that this instance uses.
            ///
            /// From `new` it is the quickest. After [`with_kernel`](KernelSelect::with_kernel), it has vectors of 256 or
            /// 512 bits only if the named kernel does, and is `portable` if that is.
            #[inline]
            pub fn poly1305_kernel(&self) -> Kernel {
                self.0.1.multiplier.kernel()
            }

            /// Uses the named one of [`Poly1305::kernels`](crate::hash::Poly1305::kernels). Fails, naming the cause, on
            /// an unknown name, a missing CPU feature or a bad key length.
            #[inline]
            pub fn with_poly1305_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
                Self::keyed(key, Kernels { multiplier: Multiplier::named::<Poly1305Algorithm>(name)?, ..Kernels::fastest() })
            }

            #[inline]
            fn keyed(key: &[u8], kernels: Kernels) -> Result<Self, Error> {
                let key: &[u8; 32] = key.try_into().map_err(|_| Error::KeyLength { length: key.len(), expected: "32" })?;
                copy_secret(|| Ok(Self(Secret::new((*key, kernels)))))
            }

            #[inline(always)]
            fn message(&self, nonce: &[u8]) -> Message<Running<Matrix<ChaCha>>> {
                self.0.1.message(&self.0.0, nonce, const { Rounds::of(20) })
            }

            #[inline(always)]
            fn seal(&self, nonce: &[u8], associated: &[u8], mut text: InOutBuf<'_, '_, u8>) -> Result<Block, Error> {
                Message::seal(|| self.message(nonce), associated, &mut text)
            }

            #[inline(always)]
            fn open(&self, nonce: &[u8], associated: &[u8], mut text: InOutBuf<'_, '_, u8>, tag: &[u8]) -> Result<(), Error> {
                Message::open(|| self.message(nonce), associated, &mut text, tag)
            }
        }

        impl cipher::KeySizeUser for $Name {
            type KeySize = U32;
        }

        impl cipher::KeyInit for $Name {
            #[inline]
            fn new(key: &cipher::Key<Self>) -> Self {
                copy_secret(|| Self(Secret::new((key.0, Kernels::fastest()))))
            }

            #[inline]
            fn new_from_slice(key: &[u8]) -> Result<Self, cipher::InvalidLength> {
                let key: &[u8; 32] = key.try_into().map_err(|_| cipher::InvalidLength)?;
                copy_secret(|| Ok(Self(Secret::new((*key, Kernels::fastest())))))
            }
        }

        /// The kernels are ChaCha's.
        impl KernelSelect for $Name {
            #[inline]
            fn kernels() -> impl Iterator<Item = Kernel> {
                crate::stream::ChaCha20::kernels()
            }

            #[inline]
            fn kernel(&self) -> Kernel {
                self.0.1.selection.kernel()
            }

            #[inline]
            fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
                Self::keyed(key, Kernels::choosing(Choice::Named(name))?)
            }

            #[inline]
            fn new_constant_time(key: &[u8]) -> Result<Self, Error> {
                Self::keyed(key, Kernels::fastest())
            }

            #[inline]
            fn new_variable_time(key: &[u8]) -> Result<Self, Error> {
                Self::new_constant_time(key)
            }

            #[inline]
            fn is_constant_time(&self) -> bool {
                self.0.1.selection.is_constant_time() && self.poly1305_kernel().is_constant_time()
            }
        }
    };
}

chacha20_poly1305! {
    /// Authenticated encryption as in RFC 8439, with a nonce of 12 bytes, byte for byte as in `chacha20poly1305`.
    ///
    /// **Never use one key and nonce for two messages.** That reveals their XOR, and lets anyone forge tags.
    pub struct ChaCha20Poly1305;
    nonce: U12,
}

chacha20_poly1305! {
    /// [`ChaCha20Poly1305`] with a nonce of 24 bytes, which is long enough to be chosen at random.
    ///
    /// **Never use one key and nonce for two messages.** That reveals their XOR, and lets anyone forge tags.
    pub struct XChaCha20Poly1305;
    nonce: U24,
}
