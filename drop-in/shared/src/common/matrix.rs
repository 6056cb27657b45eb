//! What the cores of Salsa and ChaCha have in common.

/// The largest value of a counter.
pub const fn last<Counter>() -> u64 {
    u64::MAX >> (64 - 8 * size_of::<Counter>())
}

/// `StreamCipherCore` and `StreamCipherSeekCore`, for a type whose field 0 is a `RawStream`.
/// This and the next macro need the modules `common` and `traits` in scope.
macro_rules! matrix_core {
    (impl[$($generics:tt)*] $Core:ty, counter: $Counter:ty) => {
        const _: () = {
            use common::blocks::{self, Blocks, as_bytes, as_run};
            use common::{keystream::keystream_methods, matrix::last, modes::driver::Runs};
            use traits::{StreamClosure, cipher, cipher::consts::U64, if_05};

            impl<$($generics)*> $Core {
                #[inline(always)]
                fn process<const XOR: bool>(&mut self, blocks: Blocks<'_, '_, U64>) {
                    let mut data = as_bytes(blocks);
                    if let (false, Ok(block)) = (XOR, data.get_out().try_into()) {
                        return self.0.write_block(block, last::<$Counter>());
                    }
                    self.0.apply(if XOR { data } else { blocks::zeroed(data) }.into_chunks().0, last::<$Counter>());
                }
            }

            impl<$($generics)*> cipher::BlockSizeUser for $Core {
                type BlockSize = U64;
            }

            impl<$($generics)*> cipher::StreamCipherCore for $Core {
                #[inline]
                fn remaining_blocks(&self) -> Option<usize> {
                    (last::<$Counter>() - self.0.position(last::<$Counter>())).try_into().ok()
                }

                keystream_methods!();
            }

            impl<$($generics)*> cipher::StreamCipherSeekCore for $Core {
                type Counter = $Counter;

                #[inline]
                fn get_block_pos(&self) -> $Counter {
                    common::matrix::narrow(self.0.position(last::<$Counter>()))
                }

                #[inline]
                fn set_block_pos(&mut self, pos: $Counter) {
                    self.0.seek(common::matrix::widen(pos), last::<$Counter>());
                }
            }

            #[cfg(feature = "zeroize")]
            impl<$($generics)*> cipher::zeroize::ZeroizeOnDrop for $Core {}
        };
    };
}

/// A position that is at most the counter's [`last`].
#[inline(always)]
pub fn narrow<Counter: TryFrom<u64>>(position: u64) -> Counter {
    position.try_into().unwrap_or_else(|_| unreachable!())
}

/// No counter here has more than 64 bits.
#[inline(always)]
pub fn widen(position: impl TryInto<u64>) -> u64 {
    position.try_into().unwrap_or_else(|_| unreachable!())
}

/// `KeyIvInit` for such a type, whose field 1 has a default.
macro_rules! keyed_core {
    (impl[$($generics:tt)*] $Core:ty, nonce_size: $NonceSize:ident, double_rounds: $double_rounds:expr) => {
        const _: () = {
            use traits::cipher;
            use widecipher::stand_in;

            impl<$($generics)*> cipher::KeySizeUser for $Core {
                type KeySize = cipher::consts::U32;
            }

            impl<$($generics)*> cipher::IvSizeUser for $Core {
                type IvSize = cipher::consts::$NonceSize;
            }

            impl<$($generics)*> cipher::KeyIvInit for $Core {
                #[inline]
                fn new(key: &cipher::Key<Self>, iv: &cipher::Iv<Self>) -> Self {
                    let rounds = const { stand_in::Rounds::double($double_rounds) };
                    Self(stand_in::RawStream::new(key.as_ref(), iv, rounds), Default::default())
                }
            }
        };
    };
}

pub(crate) use {keyed_core, matrix_core};
