//! ChaCha as a generator of random numbers, whose counter has 64 bits and wraps.

use super::common::blocks::Wiped;
use super::traits::cipher::consts::U256;
use super::traits::cipher::typenum::Unsigned;
use super::variants::{Legacy, Variant};
use super::{ChaChaCore, R8, R12, R20, Rounds};
use core::array::from_fn;
use core::fmt;
use rand_core::block::{BlockRng, Generator};
use rand_core::{Infallible, SeedableRng, TryCryptoRng, TryRng};
use widecipher::stand_in::{self, RawStream};

/// The key.
pub type Seed = [u8; 32];

/// The seed, 8 bytes of stream, and 9 of word position, both little-endian.
pub type SerializedRngState = [u8; 49];

/// How many blocks one `generate` gives.
const BLOCKS: u64 = 4;

/// `fill_bytes` has the kernels write multiples of this straight to its buffer. It is a batch of the widest.
const BULK: usize = 2048;

/// Keystream for the next calls of `generate`, each of which alone would fill a quarter of a kernel's lanes.
///
/// Key and nonce never change, so blocks that are found by their counter cannot be stale.
pub(super) struct Ahead<V: Variant> {
    /// The counter after the last block that was made.
    end: u64,
    /// How many blocks `bytes` has, which are those before `end`.
    held: u64,
    /// Seeding need not write them.
    bytes: Option<Wiped<V::Ahead>>,
}

impl<V: Variant> Default for Ahead<V> {
    #[inline(always)]
    fn default() -> Self {
        Self { end: u64::MAX, held: 0, bytes: None }
    }
}

impl<R: Rounds, V: Variant> ChaChaCore<R, V> {
    #[inline(always)]
    fn seeded(seed: &Seed, stream: u64) -> Self {
        let rounds = const { stand_in::Rounds::double(R::COUNT) };
        Self(RawStream::new(seed, &stream.to_le_bytes(), rounds), Default::default())
    }

    /// Overwrites whole blocks with keystream.
    #[inline]
    fn write(&mut self, blocks: &mut [u8]) {
        self.0.write_blocks(blocks);
        (self.1.0.end, self.1.0.held) = (self.0.position(u64::MAX), 0);
    }
}

impl<R: Rounds, V: Variant> SeedableRng for ChaChaCore<R, V> {
    type Seed = Seed;

    /// Panics for `Ietf`, as the original does.
    #[inline]
    fn from_seed(seed: Seed) -> Self {
        assert_eq!(size_of::<V::Counter>(), 8, "a seed makes only a core with a 64-bit counter");
        Self::seeded(&seed, 0)
    }
}

impl<R: Rounds, V: Variant> Generator for ChaChaCore<R, V> {
    type Output = [u32; 16 * BLOCKS as usize];

    #[inline(never)]
    fn generate(&mut self, output: &mut Self::Output) {
        let mut give = |bytes: &[u8]| {
            let words = &bytes.as_chunks().0[..output.len()];
            output.iter_mut().zip(words).for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
        };
        let (Self(stream, (ahead, _)), room) = (&mut *self, V::Ahead::U64 / 64);
        let position = stream.position(u64::MAX);
        // Only a caller who has come back for the blocks after the last is likely to want more.
        if position == ahead.end && room > 0 {
            ahead.held = (stream.width() as u64).clamp(BLOCKS, room);
            let bytes = ahead.bytes.get_or_insert_with(|| Wiped(Default::default()));
            stream.write_blocks(&mut bytes.0[..64 * ahead.held as usize]);
            ahead.end = position.wrapping_add(ahead.held);
        }
        match (&ahead.bytes, ahead.end.wrapping_sub(position)) {
            (Some(bytes), left @ BLOCKS..) if left <= ahead.held => {
                give(&bytes.0[64 * (ahead.held - left) as usize..]);
                stream.seek(position.wrapping_add(BLOCKS), u64::MAX);
            }
            _ => {
                let mut bytes = Wiped::<U256>(Default::default());
                self.write(&mut bytes.0);
                give(&bytes.0);
            }
        }
    }

    #[cfg(feature = "zeroize")]
    fn drop(&mut self, output: &mut Self::Output) {
        widecipher::cipher::zeroize::Zeroize::zeroize(output);
    }
}

/// What the three generators share.
struct Words<R: Rounds>(BlockRng<ChaChaCore<R, Legacy>>);

impl<R: Rounds> Words<R> {
    #[inline(always)]
    fn new(seed: &Seed, stream: u64) -> Self {
        Self(BlockRng::new(ChaChaCore::seeded(seed, stream)))
    }

    #[inline(never)]
    fn fill_in_bulk(&mut self, bytes: &mut [u8]) {
        let (buffered, rest) = bytes.split_at_mut(size_of_val(self.0.remaining_results()));
        let (batches, rest) = rest.split_at_mut(rest.len() / BULK * BULK);
        self.0.fill_bytes(buffered);
        // Each piece is zeroed first, and should still be in the cache when the kernel reads it.
        batches.chunks_mut(8 * BULK).for_each(|piece| self.0.core.write(piece));
        self.0.fill_bytes(rest);
    }

    /// The number of the first block in the buffer, or of the next block if the buffer is spent.
    #[inline]
    fn first_block(&self) -> u64 {
        self.0.core.get_block_pos().wrapping_sub(if self.0.word_offset() == 0 { 0 } else { BLOCKS })
    }
}

macro_rules! generator {
    ($(#[$meta:meta])* pub struct $Name:ident($Rounds:ident);) => {
        $(#[$meta])*
        ///
        /// A seed gives 2<sup>64</sup> streams, each of which repeats after 2<sup>68</sup> words of 32 bits.
        pub struct $Name(Words<$Rounds>);

        impl $Name {
            /// How many words of this stream have been used.
            #[inline]
            #[must_use]
            pub fn get_word_pos(&self) -> u128 {
                u128::from(self.get_block_pos()) << 4 | self.0.0.word_offset() as u128 % 16
            }

            /// Seeks to a word. Only the low 68 bits count.
            #[inline]
            pub fn set_word_pos(&mut self, word_offset: u128) {
                self.0.0.core.set_block_pos((word_offset / 16) as u64);
                self.0.0.reset_and_skip((word_offset % 16) as usize);
            }

            /// The number of the block of 16 words that has the next word.
            #[inline]
            #[must_use]
            pub fn get_block_pos(&self) -> u64 {
                self.0.first_block().wrapping_add(self.0.0.word_offset() as u64 / 16)
            }

            /// Seeks to the start of a block of 16 words.
            #[inline]
            pub fn set_block_pos(&mut self, block_pos: u64) {
                self.set_word_pos(16 * u128::from(block_pos));
            }

            /// The number of the stream, which is ChaCha's nonce.
            #[inline]
            #[must_use]
            pub fn get_stream(&self) -> u64 {
                let [.., low, high] = *self.0.0.core.0.words();
                u64::from(high) << 32 | u64::from(low)
            }

            /// Moves to the start of a stream.
            #[inline]
            pub fn set_stream(&mut self, stream: u64) {
                self.0.0.core = ChaChaCore::seeded(&self.get_seed(), stream);
                self.0.0.reset_and_skip(0);
            }

            /// The seed that it was made from.
            #[inline]
            #[must_use]
            pub fn get_seed(&self) -> [u8; 32] {
                from_fn(|index| self.0.0.core.0.words()[4 + index / 4].to_le_bytes()[index % 4])
            }

            /// All that it takes to go on from here. That includes the seed, so it is as secret.
            #[inline]
            pub fn serialize_state(&self) -> SerializedRngState {
                let mut state = [0; 49];
                state[..32].copy_from_slice(&self.get_seed());
                state[32..40].copy_from_slice(&self.get_stream().to_le_bytes());
                state[40..].copy_from_slice(&self.get_word_pos().to_le_bytes()[..9]);
                state
            }

            /// Undoes [`Self::serialize_state`].
            #[inline]
            pub fn deserialize_state(state: &SerializedRngState) -> Self {
                let number = |bytes: &[u8]| bytes.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte));
                let mut generator = Self(Words::new(&from_fn(|index| state[index]), number(&state[32..40]) as u64));
                generator.set_word_pos(number(&state[40..]));
                generator
            }
        }

        impl SeedableRng for $Name {
            type Seed = Seed;

            #[inline]
            fn from_seed(seed: Seed) -> Self {
                Self(Words::new(&seed, 0))
            }
        }

        impl TryRng for $Name {
            type Error = Infallible;

            #[inline]
            fn try_next_u32(&mut self) -> Result<u32, Infallible> {
                Ok(self.0.0.next_word())
            }

            #[inline]
            fn try_next_u64(&mut self) -> Result<u64, Infallible> {
                Ok(self.0.0.next_u64_from_u32())
            }

            #[inline]
            fn try_fill_bytes(&mut self, dest: &mut [u8]) -> Result<(), Infallible> {
                if dest.len() < BULK {
                    self.0.0.fill_bytes(dest);
                } else {
                    self.0.fill_in_bulk(dest);
                }
                Ok(())
            }
        }

        impl TryCryptoRng for $Name {}

        #[cfg(feature = "zeroize")]
        impl widecipher::cipher::zeroize::ZeroizeOnDrop for $Name {}

        /// Whether they will give the same words, whatever each has in its buffers.
        impl PartialEq for $Name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.serialize_state() == other.serialize_state()
            }
        }

        impl Eq for $Name {}

        impl fmt::Debug for $Name {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($Name), " { ... }"))
            }
        }
    };
}

generator! {
    /// Random numbers from ChaCha with 8 rounds. Its margin of security is thin.
    pub struct ChaCha8Rng(R8);
}

generator! {
    /// Random numbers from ChaCha with 12 rounds, as in `rand`'s `StdRng`.
    pub struct ChaCha12Rng(R12);
}

generator! {
    /// Random numbers from ChaCha with 20 rounds.
    pub struct ChaCha20Rng(R20);
}
