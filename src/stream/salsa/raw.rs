//! Salsa on whole blocks, from any matrix and with any number of rounds, for the stand-in of `salsa20`.

use super::portable::{self, Matrix, Rounds};
use crate::engine::keystream::Generator;
use crate::engine::stream::Running;
use crate::kernel::Selection;
use crate::util::blocks::Blocks;
use crate::util::{Secret, words};
use cipher::consts::U64;
use cipher::typenum::Unsigned;
use core::marker::PhantomData;

/// Salsa with `R` double rounds. Its counter wraps.
pub struct RawSalsa<R> {
    running: Secret<Running<Matrix>>,
    rounds: PhantomData<R>,
}

impl<R: Unsigned> RawSalsa<R> {
    const ROUNDS: Rounds = Rounds::of(2 * R::U32);

    /// The nonce has 8 bytes, or 24 for XSalsa.
    #[inline(always)]
    pub fn new(key: &[u8; 32], nonce: &[u8]) -> Self {
        Self::from_words(Matrix::new(key, nonce, Self::ROUNDS).words)
    }

    /// The words are in the specification's order.
    #[inline(always)]
    pub fn from_words(words: [u32; 16]) -> Self {
        let running = Running { state: Matrix { words, rounds: Self::ROUNDS }, selection: Selection::by_default() };
        Self { running: Secret::new(running), rounds: PhantomData }
    }

    /// HSalsa, by which XSalsa derives its key.
    #[inline]
    pub fn derive_key(key: &[u8; 32], input: &[u8; 16]) -> [u8; 32] {
        words::to_le(portable::derive_key(words::from_le(key), input, Self::ROUNDS))
    }

    /// The number of the next block.
    #[inline(always)]
    pub fn counter(&self) -> u64 {
        self.running.state.counter()
    }

    /// Seeks to a block.
    #[inline(always)]
    pub fn set_counter(&mut self, counter: u64) {
        self.running.state.set_counter(counter);
    }

    /// XORs keystream into the blocks.
    #[inline(always)]
    pub fn apply(&mut self, blocks: Blocks<'_, '_, U64>) {
        self.running.apply(blocks, None);
    }
}
