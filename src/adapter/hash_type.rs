//! The macro that makes a public hash type from a [`Hash`](crate::engine::hash::Hash).

/// Defines a public hash, and the `core` type that `digest` wraps in a buffer.
macro_rules! hash_type {
    (
        $(#[$meta:meta])*
        pub struct $Name:ident($Algorithm:ty);
        core: $Core:ident, block_size: $BlockSize:ident, digest_size: $DigestSize:ident, oid: $oid:literal,
        constant_time: $constant_time:literal,
    ) => {
        digest::buffer_fixed!(
            $(#[$meta])*
            ///
            #[doc = concat!("**Is `new` constant-time?** ", $constant_time)]
            ///
            /// It needs no feature. `zeroize` wipes it on drop.
            ///
            /// ```
            #[doc = concat!("use widecipher::{digest::Digest, hash::", stringify!($Name), "};")]
            ///
            /// let mut digests = [Default::default(); 3];
            #[doc = concat!(stringify!($Name), "::digest_many(&[b\"one\", b\"two\", b\"three\"], &mut digests)?;")]
            #[doc = concat!("assert_eq!(digests[1], ", stringify!($Name), "::digest(b\"two\"));")]
            /// # Ok::<(), widecipher::Error>(())
            /// ```
            pub struct $Name($Core);
            impl: BaseFixedTraits AlgorithmName Default Clone HashMarker Reset FixedOutputReset;
        );

        /// The block-level state, which `hmac` names.
        #[doc(hidden)]
        #[derive(Clone, Default)]
        pub struct $Core($crate::engine::hash::Hasher<$Algorithm>);

        const _: () = {
            use digest::Output;
            use digest::block_api::{AlgorithmName, Block, Buffer, BufferKindUser, Eager, FixedOutputCore, UpdateCore};
            use digest::const_oid::{AssociatedOid, ObjectIdentifier};
            use $crate::engine::hash::{Hasher, digest_many};
            use $crate::kernel::{Choice, Error, Kernel, Kernels, Selection};

            impl $Name {
                /// Every kernel built for this target, best for many messages first, whether or not this CPU can run it.
                pub fn kernels() -> impl Iterator<Item = Kernel> {
                    <$Algorithm>::kernels()
                }

                /// The kernel that this instance uses.
                pub fn kernel(&self) -> Kernel {
                    self.core.0.kernel()
                }

                /// Whether this instance's timing depends only on the length of the message.
                pub fn is_constant_time(&self) -> bool {
                    self.kernel().is_constant_time()
                }

                /// Uses the named kernel. Fails on an unknown name or a missing CPU feature.
                pub fn with_kernel(name: &str) -> Result<Self, Error> {
                    Selection::alone(name).map(Self::on)
                }

                /// Uses the fastest constant-time kernel. Fails if this CPU runs none.
                pub fn new_constant_time() -> Result<Self, Error> {
                    Selection::new(Choice::ConstantTime).map(Self::on)
                }

                fn on(selection: Selection<$Algorithm>) -> Self {
                    Self { core: $Core(Hasher::new(selection)), buffer: Default::default() }
                }

                /// Hashes independent messages side by side, each into the digest at its index.
                ///
                /// Any count and any lengths work. Fails, writing nothing, if the two counts differ.
                pub fn digest_many(messages: &[&[u8]], digests: &mut [Output<Self>]) -> Result<(), Error> {
                    digest_many::<$Algorithm>(None, messages, digests)
                }

                /// `digest_many` with the named kernel alone. Also fails on an unknown name or a missing CPU feature.
                pub fn digest_many_with_kernel(name: &str, messages: &[&[u8]], digests: &mut [Output<Self>]) -> Result<(), Error> {
                    digest_many::<$Algorithm>(Some(name), messages, digests)
                }
            }

            impl AssociatedOid for $Name {
                const OID: ObjectIdentifier = ObjectIdentifier::new_unwrap($oid);
            }

            #[cfg(feature = "zeroize")]
            impl zeroize::ZeroizeOnDrop for $Name {}

            impl digest::HashMarker for $Core {}

            impl cipher::BlockSizeUser for $Core {
                type BlockSize = cipher::consts::$BlockSize;
            }

            impl digest::OutputSizeUser for $Core {
                type OutputSize = cipher::consts::$DigestSize;
            }

            impl BufferKindUser for $Core {
                type BufferKind = Eager;
            }

            impl UpdateCore for $Core {
                #[inline]
                fn update_blocks(&mut self, blocks: &[Block<Self>]) {
                    self.0.update(cipher::Array::slice_as_flattened(blocks));
                }
            }

            impl FixedOutputCore for $Core {
                #[inline]
                fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
                    self.0.finish(buffer.get_data(), out);
                }
            }

            impl digest::Reset for $Core {
                fn reset(&mut self) {
                    self.0.reset();
                }
            }

            impl AlgorithmName for $Core {
                fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.write_str(stringify!($Name))
                }
            }
        };
    };
}

pub(crate) use hash_type;
