//! The macro that makes a public hash type from a [`Hash`](crate::engine::hash::Hash).

/// Defines a public hash, and the `core` type that `digest` wraps in a buffer.
///
/// `saved_size` is that of the serialized core, to which `digest` adds a block for the buffer. A hash that holds its
/// last block has `buffer: Lazy` in its place, and cannot be saved.
macro_rules! hash_type {
    (
        $(#[$meta:meta])*
        pub struct $Name:ident($Algorithm:ty);
        core: $Core:ident, block_size: $BlockSize:ident, digest_size: $DigestSize:ident, oid: $oid:literal,
        initial: $initial:expr, saved_size: $SavedSize:ident,
        constant_time: $constant_time:literal,
    ) => {
        hash_type! {
            $(#[$meta])*
            ///
            /// `SerializableState` has the bytes of the RustCrypto type of this name. They hold no kernel, so
            /// `deserialize` takes the one that `new` does. It refuses a malformed buffer, an impossible length, and a
            /// state that has changed before its first block. The bytes have no checksum, so other damage goes unseen.
            pub struct $Name($Algorithm): SerializableState;
            core: $Core, block_size: $BlockSize, digest_size: $DigestSize, oid: $oid,
            initial: $initial, buffer: Eager,
            constant_time: $constant_time,
        }

        const _: () = {
            use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};

            impl SerializableState for $Core {
                type SerializedStateSize = cipher::consts::$SavedSize;

                #[inline]
                fn serialize(&self) -> SerializedState<Self> {
                    let mut saved = SerializedState::<Self>::default();
                    self.0.save(&mut saved);
                    saved
                }

                #[inline]
                fn deserialize(saved: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
                    $crate::engine::hash::Hasher::restore(saved, &$initial).map(Self).ok_or(DeserializeStateError)
                }
            }
        };
    };
    (
        $(#[$meta:meta])*
        pub struct $Name:ident($Algorithm:ty) $(: $OtherTrait:ident)?;
        core: $Core:ident, block_size: $BlockSize:ident, digest_size: $DigestSize:ident, oid: $oid:literal,
        initial: $initial:expr, buffer: $Buffer:ident,
        constant_time: $constant_time:literal,
    ) => {
        digest::buffer_fixed!(
            $(#[$meta])*
            ///
            #[doc = concat!("**Is `new` constant-time?** ", $constant_time)]
            ///
            /// The feature `zeroize` wipes it on drop.
            ///
            /// ```
            #[doc = concat!("use widecipher::hash::{Digest, ", stringify!($Name), "};")]
            ///
            /// let mut digests = [Default::default(); 3];
            #[doc = concat!(stringify!($Name), "::digest_many(&[b\"one\", b\"two\", b\"three\"], &mut digests)?;")]
            #[doc = concat!("assert_eq!(digests[1], ", stringify!($Name), "::digest(b\"two\"));")]
            /// # Ok::<(), widecipher::Error>(())
            /// ```
            pub struct $Name($Core);
            impl: BaseFixedTraits AlgorithmName Default Clone HashMarker Reset FixedOutputReset $($OtherTrait)?;
        );

        /// The block-level state, which `hmac` names.
        #[doc(hidden)]
        #[derive(Clone)]
        pub struct $Core($crate::engine::hash::Hasher<$Algorithm>);

        const _: () = {
            use core::ops::ControlFlow;
            use digest::Output;
            use digest::block_api::{AlgorithmName, Block, Buffer, BufferKindUser, FixedOutputCore, UpdateCore};
            use digest::const_oid::{AssociatedOid, ObjectIdentifier};
            use $crate::engine::hash::{Hash, Hasher, Pbkdf2Job, digest_many, pbkdf2_costs, pbkdf2_many};
            use $crate::kernel::{Choice, Error, Kernel, Selection};

            assert!(<$Algorithm as $crate::kernel::Kernels>::IS_CONSTANT_TIME_EVERYWHERE, "`new` would leak");

            const START: &<$Algorithm as Hash>::State = &$initial;

            impl $Name {
                /// Every kernel built for this target, whether or not this CPU can run it. The first is the best here
                /// for many messages.
                #[inline]
                pub fn kernels() -> impl Iterator<Item = Kernel> {
                    Selection::<$Algorithm>::by_default().kernels()
                }

                /// The kernel that this instance uses.
                #[inline]
                pub fn kernel(&self) -> Kernel {
                    self.core.0.kernel()
                }

                /// Whether this instance's timing depends only on the length of the message.
                #[inline]
                pub fn is_constant_time(&self) -> bool {
                    self.kernel().is_constant_time()
                }

                /// Uses the named kernel. Fails on an unknown name or a missing CPU feature.
                #[inline]
                pub fn with_kernel(name: &str) -> Result<Self, Error> {
                    Selection::alone(name).map(Self::on)
                }

                /// Uses the fastest constant-time kernel, even under `--cfg widecipher_variable_time`. It never fails.
                #[inline]
                pub fn new_constant_time() -> Result<Self, Error> {
                    Selection::new(Choice::ConstantTime).map(Self::on)
                }

                /// May use a quicker kernel that leaks through the cache, as Whirlpool and Streebog have. It never
                /// fails.
                #[inline]
                pub fn new_variable_time() -> Result<Self, Error> {
                    Selection::new(Choice::VariableTime).map(Self::on)
                }

                #[inline]
                fn on(selection: Selection<$Algorithm>) -> Self {
                    Self { core: $Core(Hasher::new(selection, START)), buffer: Default::default() }
                }

                /// Hashes independent messages side by side, each into the digest at its index.
                ///
                /// Any count and any lengths work. Fails, writing nothing, if the two counts differ.
                #[inline]
                pub fn digest_many(messages: &[&[u8]], digests: &mut [Output<Self>]) -> Result<(), Error> {
                    Self::many(None, messages, digests)
                }

                /// `digest_many` with the named kernel alone. Also fails on an unknown name or a missing CPU feature.
                #[inline]
                pub fn digest_many_with_kernel(name: &str, messages: &[&[u8]], digests: &mut [Output<Self>]) -> Result<(), Error> {
                    Self::many(Some(name), messages, digests)
                }

                #[inline]
                fn many(name: Option<&str>, messages: &[&[u8]], digests: &mut [Output<Self>]) -> Result<(), Error> {
                    let digests = cipher::Array::slice_as_flattened_mut(digests);
                    digest_many::<$Algorithm>(name, START, messages, digests, size_of::<Output<Self>>())
                }

                /// Fills `output` by PBKDF2 with this hash's HMAC (RFC 8018). Its blocks are derived side by side.
                ///
                /// Fails, writing nothing, on zero rounds. It is constant-time when `new` is.
                ///
                /// ```
                /// let mut key = [0; 64];
                #[doc = concat!("widecipher::hash::", stringify!($Name), "::pbkdf2(b\"password\", b\"salt\", 1000, &mut key)?;")]
                /// # Ok::<(), widecipher::Error>(())
                /// ```
                #[inline]
                pub fn pbkdf2(password: &[u8], salt: &[u8], rounds: u32, output: &mut [u8]) -> Result<(), Error> {
                    Self::pbkdf2_many(&mut [Pbkdf2Job::new(password, salt, rounds, output)])
                }

                /// `pbkdf2` for independent jobs, side by side. They may differ in everything. If one fails, none is written.
                #[inline]
                pub fn pbkdf2_many(jobs: &mut [Pbkdf2Job<'_>]) -> Result<(), Error> {
                    Self::derive(None, jobs, &mut |_, _| ControlFlow::Continue(())).map(drop)
                }

                /// `pbkdf2_many` with the named kernel alone. Also fails on an unknown name or a missing CPU feature.
                #[inline]
                pub fn pbkdf2_many_with_kernel(name: &str, jobs: &mut [Pbkdf2Job<'_>]) -> Result<(), Error> {
                    Self::derive(Some(name), jobs, &mut |_, _| ControlFlow::Continue(())).map(drop)
                }

                /// `pbkdf2_many` that calls `progress(done, total)` every few milliseconds. Both count each round of
                /// each block.
                ///
                /// If `progress` breaks, so does this, and every output holds zeros.
                #[inline]
                pub fn pbkdf2_many_with_progress(
                    jobs: &mut [Pbkdf2Job<'_>],
                    mut progress: impl FnMut(u64, u64) -> ControlFlow<()>,
                ) -> Result<ControlFlow<()>, Error> {
                    Self::derive(None, jobs, &mut progress)
                }

                /// Roughly how many cycles one round takes on this CPU, for 1, 2 and more blocks of output at once. It
                /// ends where the lanes are full. This is for sharing work among threads.
                #[inline]
                pub fn pbkdf2_costs() -> impl Iterator<Item = u32> {
                    pbkdf2_costs::<$Algorithm>(size_of::<Output<Self>>())
                }

                #[inline]
                fn derive(
                    name: Option<&str>,
                    jobs: &mut [Pbkdf2Job<'_>],
                    progress: &mut dyn FnMut(u64, u64) -> ControlFlow<()>,
                ) -> Result<ControlFlow<()>, Error> {
                    pbkdf2_many::<$Algorithm>(name, START, size_of::<Output<Self>>(), jobs, progress)
                }
            }

            impl AssociatedOid for $Name {
                const OID: ObjectIdentifier = ObjectIdentifier::new_unwrap($oid);
            }

            #[cfg(feature = "zeroize")]
            impl zeroize::ZeroizeOnDrop for $Name {}

            impl Default for $Core {
                #[inline]
                fn default() -> Self {
                    Self(Hasher::new(Selection::by_default(), START))
                }
            }

            impl digest::HashMarker for $Core {}

            impl cipher::BlockSizeUser for $Core {
                type BlockSize = cipher::consts::$BlockSize;
            }

            impl digest::OutputSizeUser for $Core {
                type OutputSize = cipher::consts::$DigestSize;
            }

            impl BufferKindUser for $Core {
                type BufferKind = digest::block_api::$Buffer;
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
                #[inline]
                fn reset(&mut self) {
                    self.0.reset(START);
                }
            }

            impl AlgorithmName for $Core {
                #[inline]
                fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.write_str(stringify!($Name))
                }
            }
        };
    };
}

pub(crate) use hash_type;
