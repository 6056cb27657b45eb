//! What Salsa and ChaCha share: a matrix of sixteen words, which rounds mix into a block of keystream.

#[cfg(aarch64_kernels)]
pub(super) mod aarch64;
#[cfg(feature = "stand-in")]
pub(crate) mod raw;
pub(super) mod seekable;

use crate::engine::stream::{State, StreamFunctions, StreamRow};
use crate::kernel::{Kernels, Table};
use crate::util::words::{self, Arithmetic};
use cipher::consts::U64;
use core::marker::PhantomData;

/// The rounds and layout of Salsa or ChaCha.
///
/// # Safety
/// Its rows keep the promise of [`State`] for a [`Matrix`] and blocks of 64 bytes.
#[allow(unsafe_code)]
pub(crate) unsafe trait Family: Kernels<Functions = StreamFunctions> + Copy {
    /// The places of the constant's words.
    const CONSTANT: [usize; 4];
    /// The places of the key's words.
    const KEY: [usize; 8];
    /// The first of the four words that the counter and the nonce share.
    const INPUT: usize;
    /// The low word of the 64-bit block counter. The high word follows it.
    const COUNTER: usize;

    fn double_round<W: Arithmetic>(x: &mut [W; 16]);

    /// The four input words for block 0.
    fn input(nonce: &[u8]) -> [u32; 4];
}

/// A number of rounds, from which the kernels count down by two.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Rounds {
    count: u32,
}

impl Rounds {
    /// Panics unless `count` is even and positive.
    #[inline(always)]
    pub const fn of(count: u32) -> Self {
        assert!(count as i32 > 0 && count.is_multiple_of(2), "the number of rounds is even, and at least two");
        Self { count }
    }

    /// Twice as many as `count`.
    #[cfg(feature = "stand-in")]
    pub const fn double(count: usize) -> Self {
        assert!(count < 1 << 30);
        Self::of(2 * count as u32)
    }
}

/// Its counter always has 64 bits. Where a nonce of 12 bytes takes the high word, the owner must keep carries out of it.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Matrix<F> {
    pub words: [u32; 16],
    pub rounds: Rounds,
    family: PhantomData<F>,
}

#[allow(unsafe_code)]
// SAFETY: both are the family's.
unsafe impl<F: Family> Kernels for Matrix<F> {
    type Functions = StreamFunctions;
    const ROWS: &'static [StreamRow] = F::ROWS;

    #[inline(always)]
    fn table() -> &'static Table<StreamFunctions> {
        F::table()
    }
}

#[allow(unsafe_code)]
// SAFETY: the promise of `Family`.
unsafe impl<F: Family> State for Matrix<F> {
    type BlockSize = U64;
}

#[inline(always)]
fn permute<F: Family, W: Arithmetic>(mut x: [W; 16], rounds: Rounds) -> [W; 16] {
    for _ in 0..rounds.count / 2 {
        F::double_round(&mut x);
    }
    x
}

const LONG_KEY: &[u8; 16] = b"expand 32-byte k";

impl<F: Family> Matrix<F> {
    /// The key has 16 or 32 bytes. A nonce of 24 bytes means XSalsa or XChaCha.
    #[inline(always)]
    pub fn new(key: &[u8], nonce: &[u8], rounds: Rounds) -> Self {
        let constant = if key.len() == 16 { b"expand 16-byte k" } else { LONG_KEY };
        let halves: [[u32; 4]; 2] = [words::from_le(key), words::from_le(&key[key.len() - 16..])];
        let key = core::array::from_fn(|index| halves[index / 4][index % 4]);
        let (key, nonce) = match nonce.len() {
            24 => (Self::derive_key(key, words::from_le(nonce), rounds), &nonce[16..]),
            _ => (key, nonce),
        };
        Self::from_words(Self::arrange(constant, key, F::input(nonce)), rounds)
    }

    #[inline(always)]
    pub fn from_words(words: [u32; 16], rounds: Rounds) -> Self {
        Self { words, rounds, family: PhantomData }
    }

    #[inline(always)]
    fn arrange(constant: &[u8; 16], key: [u32; 8], input: [u32; 4]) -> [u32; 16] {
        let (constant, mut words) = (words::from_le::<4>(constant), [0; 16]);
        for index in 0..4 {
            (words[F::CONSTANT[index]], words[F::INPUT + index]) = (constant[index], input[index]);
            (words[F::KEY[index]], words[F::KEY[index + 4]]) = (key[index], key[index + 4]);
        }
        words
    }

    /// HSalsa or HChaCha.
    #[inline(always)]
    pub fn derive_key(key: [u32; 8], input: [u32; 4], rounds: Rounds) -> [u32; 8] {
        let mixed = permute::<F, _>(Self::arrange(LONG_KEY, key, input), rounds);
        core::array::from_fn(|index| mixed[if index < 4 { F::CONSTANT[index] } else { F::INPUT + index - 4 }])
    }

    #[inline(always)]
    pub fn counter(&self) -> u64 {
        u64::from(self.words[F::COUNTER + 1]) << 32 | u64::from(self.words[F::COUNTER])
    }

    #[inline(always)]
    pub fn set_counter(&mut self, counter: u64) {
        (self.words[F::COUNTER], self.words[F::COUNTER + 1]) = (counter as u32, (counter >> 32) as u32);
    }

    #[inline(always)]
    pub fn next_block(&mut self) -> [u32; 16] {
        let mixed = permute::<F, _>(self.words, self.rounds);
        let block = core::array::from_fn(|index| mixed[index].wrapping_add(self.words[index]));
        self.set_counter(self.counter().wrapping_add(1));
        block
    }
}
