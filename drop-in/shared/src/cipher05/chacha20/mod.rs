//! `chacha20` 0.10, whose one core serves both its ciphers and its generators of random numbers.

#[cfg(feature = "chacha20-ciphers")]
#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../../common/chacha20.rs"]
pub mod ciphers;
#[cfg(feature = "chacha20-rng")]
pub mod rng;
pub mod variants;

use super::common::matrix::{last, narrow, widen};
use super::{common, traits};
use core::fmt;
use core::marker::PhantomData;
use variants::{Ietf, Legacy, Variant};
use widecipher::stand_in::{ChaCha, RawStream};

#[cfg(not(feature = "chacha20-rng"))]
use PhantomData as Ahead;
#[cfg(feature = "chacha20-rng")]
use rng::Ahead;

/// A number of rounds.
pub trait Rounds: Copy {
    /// How many double rounds that is: at least one.
    const COUNT: usize;
}

macro_rules! rounds {
    ($($Name:ident: $count:literal),+) => {$(
        #[doc = concat!(stringify!($count), " rounds.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $Name;

        impl Rounds for $Name {
            const COUNT: usize = $count / 2;
        }
    )+};
}

rounds!(R8: 8, R12: 12, R20: 20);

const fn double_rounds<R: Rounds>() -> usize {
    R::COUNT
}

/// ChaCha on whole blocks.
pub struct ChaChaCore<R: Rounds, V: Variant>(RawStream<ChaCha>, (Ahead<V>, PhantomData<(R, V)>));

/// ChaCha20 on whole blocks, with a nonce of 8 bytes and a counter of 64 bits.
pub type ChaCha20LegacyCore = ChaChaCore<R20, Legacy>;

type IetfCore<R> = ChaChaCore<R, Ietf>;

common::matrix::matrix_core!(impl[R: Rounds, V: Variant] ChaChaCore<R, V>, counter: V::Counter);

impl<R: Rounds, V: Variant> ChaChaCore<R, V> {
    /// The number of the next block.
    #[inline(always)]
    #[must_use]
    pub fn get_block_pos(&self) -> V::Counter {
        narrow(self.0.position(last::<V::Counter>()))
    }

    /// Seeks to a block.
    #[inline(always)]
    pub fn set_block_pos(&mut self, pos: V::Counter) {
        self.0.seek(widen(pos), last::<V::Counter>());
    }
}

/// The original's text, stray bracket and all.
struct Description<R, V>(PhantomData<(R, V)>);

impl<R: Rounds, V: Variant> fmt::Debug for Description<R, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ChaChaCore<R: {}, V: {}-bit)> {{ ... }}", R::COUNT, 8 * size_of::<V::Counter>())
    }
}

impl<R: Rounds, V: Variant> fmt::Debug for ChaChaCore<R, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Description::<R, V>(PhantomData).fmt(f)
    }
}

#[cfg(feature = "chacha20-ciphers")]
impl<R: Rounds + fmt::Debug> fmt::Debug for ciphers::XChaChaCore<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("XChaChaCore").field(&Description::<R, Ietf>(PhantomData)).finish()
    }
}
