//! The macro that makes a public stream cipher type from a generator.

use crate::engine::keystream::Generator;
use crate::engine::stream::State;
use crate::kernel::Selection;

/// A generator that `stream_cipher!` can key.
pub(crate) trait KeyedStream: Generator + Clone {
    type State: State;

    /// `key` and `iv` have lengths that the public type accepts.
    fn new(key: &[u8], iv: &[u8], selection: Selection<Self::State>) -> Self;

    /// The rest of set-up, once the generator is within its public type. A large state then moves only once.
    #[inline(always)]
    fn finish_set_up(&mut self, _key: &[u8], _iv: &[u8]) {}

    fn selection(&self) -> Selection<Self::State>;
}

/// Defines a public stream cipher. Each `…_lengths` is a pattern, and the same in words.
macro_rules! stream_cipher {
    (
        $(#[$meta:meta])*
        pub struct $Name:ident($Generator:ty);
        key_size: $KeySize:ident, key_lengths: ($key_lengths:pat, $key_expected:literal),
        iv_size: $IvSize:ident, iv_lengths: ($iv_lengths:pat, $iv_expected:literal),
        constant_time: $constant_time:literal,
    ) => {
        $(#[$meta])*
        ///
        #[doc = concat!("**Is `new` constant-time?** ", $constant_time)]
        ///
        /// The feature `zeroize` wipes it on drop.
        ///
        /// ```
        #[doc = concat!("use widecipher::{cipher::*, stream::", stringify!($Name), "};")]
        ///
        /// let (key, iv, mut data) = (Array::from_fn(|i| i as u8), Array::default(), [0; 1500]);
        #[doc = concat!(stringify!($Name), "::new(&key, &iv).apply_keystream(&mut data);")]
        #[doc = concat!(stringify!($Name), "::new(&key, &iv).apply_keystream(&mut data);")]
        /// assert_eq!(data, [0; 1500]);
        /// ```
        pub struct $Name($crate::util::Secret<$crate::engine::keystream::Buffered<$Generator>>);

        const _: () = {
            use $crate::adapter::KeyedStream;
            use $crate::cpu::make_stream_secret;
            use $crate::kernel::{Choice, Error, Kernel, Selection};

            impl $Name {
                /// Every kernel built for this target, whether or not this CPU can run it. `new` takes the first.
                #[inline]
                pub fn kernels() -> impl Iterator<Item = Kernel> {
                    Selection::<<$Generator as KeyedStream>::State>::by_default().kernels()
                }

                /// The kernel that this instance uses for long input.
                #[inline]
                pub fn kernel(&self) -> Kernel {
                    self.0.generator.selection().kernel()
                }

                /// Whether set-up and keystream are both constant-time for this instance.
                #[inline]
                pub fn is_constant_time(&self) -> bool {
                    self.0.generator.selection().is_constant_time()
                }

                /// Uses the named kernel. Fails, naming the cause, on an unknown name, a missing CPU feature or a bad length.
                #[inline]
                pub fn with_kernel(key: &[u8], iv: &[u8], name: &str) -> Result<Self, Error> {
                    Self::choosing(key, iv, Choice::Named(name))
                }

                /// Set-up and keystream are both constant-time, or this fails.
                #[inline]
                pub fn new_constant_time(key: &[u8], iv: &[u8]) -> Result<Self, Error> {
                    Self::choosing(key, iv, Choice::ConstantTime)
                }

                #[inline]
                fn choosing(key: &[u8], iv: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
                    check_lengths(key, iv)?;
                    let selection = Selection::new(choice)?;
                    make_stream_secret(|| Ok(Self::keyed(key, iv, selection)))
                }

                #[inline(always)]
                fn around(generator: $Generator) -> Self {
                    Self($crate::util::Secret::new($crate::engine::keystream::Buffered::new(generator)))
                }

                #[inline(always)]
                fn keyed(key: &[u8], iv: &[u8], selection: Selection<<$Generator as KeyedStream>::State>) -> Self {
                    let mut cipher = Self::around(KeyedStream::new(key, iv, selection));
                    cipher.0.generator.finish_set_up(key, iv);
                    cipher
                }
            }

            #[inline(always)]
            fn check_lengths(key: &[u8], iv: &[u8]) -> Result<(), Error> {
                match (key.len(), iv.len()) {
                    ($key_lengths, $iv_lengths) => Ok(()),
                    ($key_lengths, length) => Err(Error::IvLength { length, expected: $iv_expected }),
                    (length, _) => Err(Error::KeyLength { length, expected: $key_expected }),
                }
            }

            $crate::adapter::keeps_its_secrets!(name: $Name, sweep: make_stream_secret);

            impl cipher::KeySizeUser for $Name {
                type KeySize = cipher::consts::$KeySize;
            }

            impl cipher::IvSizeUser for $Name {
                type IvSize = cipher::consts::$IvSize;
            }

            impl cipher::KeyIvInit for $Name {
                #[inline]
                fn new(key: &cipher::Key<Self>, iv: &cipher::Iv<Self>) -> Self {
                    make_stream_secret(#[inline(always)] || Self::keyed(key, iv, Selection::by_default()))
                }

                #[inline(always)]
                fn new_from_slices(key: &[u8], iv: &[u8]) -> Result<Self, cipher::InvalidLength> {
                    check_lengths(key, iv).map_err(|_| cipher::InvalidLength)?;
                    make_stream_secret(#[inline(always)] || Ok(Self::keyed(key, iv, Selection::by_default())))
                }
            }

            impl cipher::StreamCipher for $Name {
                $crate::adapter::keystream_methods!(StreamCipher);
            }

            impl cipher::AlgorithmName for $Name {
                #[inline]
                fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.write_str(stringify!($Name))
                }
            }
        };
    };
}

/// The methods of `StreamCipher`, or of `StreamCipherSeek`, for a type whose field 0 derefs to a `Buffered`.
macro_rules! keystream_methods {
    (StreamCipher) => {
        #[inline]
        fn check_remaining(&self, data_len: usize) -> Result<(), cipher::StreamCipherError> {
            self.0.check_remaining(data_len)
        }

        // Inlined, the work on a fresh instance folds to little more than the call to its kernel.
        #[inline(always)]
        fn try_apply_keystream_inout(
            &mut self,
            buf: cipher::InOutBuf<'_, '_, u8>,
        ) -> Result<(), cipher::StreamCipherError> {
            self.0.check_remaining(buf.len())?;
            self.0.apply(buf);
            Ok(())
        }

        #[inline(always)]
        fn apply_keystream(&mut self, buf: &mut [u8]) {
            self.try_apply_keystream_inout(buf.into()).expect("end of keystream reached");
        }

        #[inline]
        fn unchecked_apply_keystream_inout(&mut self, buf: cipher::InOutBuf<'_, '_, u8>) {
            self.0.apply(buf);
        }

        #[inline]
        fn unchecked_write_keystream(&mut self, buf: &mut [u8]) {
            buf.fill(0);
            self.0.apply(buf.into());
        }
    };
    (StreamCipherSeek) => {
        fn try_current_pos<T: cipher::SeekNum>(&self) -> Result<T, cipher::OverflowError> {
            self.0.position()
        }

        fn try_seek<T: cipher::SeekNum>(&mut self, pos: T) -> Result<(), cipher::StreamCipherError> {
            self.0.seek(pos)
        }
    };
}

pub(crate) use {keystream_methods, stream_cipher};
