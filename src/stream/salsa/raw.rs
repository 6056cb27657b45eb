//! Salsa on whole blocks, from any matrix and with any number of rounds, for the stand-in of `salsa20`.

use super::ROWS;
use super::portable::{self, Matrix, Rounds};
use crate::cpu::{clear_registers, without_residue};
use crate::engine::keystream::Generator;
use crate::engine::stream::Running;
use crate::kernel::Selection;
use crate::util::blocks::Blocks;
use crate::util::{Secret, words};
use cipher::Array;
use cipher::consts::U64;
use cipher::typenum::Unsigned;
use core::marker::PhantomData;

/// Salsa with `R` double rounds. Its counter wraps.
pub struct RawSalsa<R> {
    running: Secret<Running<Matrix>>,
    /// The next block, made ahead. The traits ask for a message's partial block in a call of its own, which would
    /// take almost as long as the batch before it.
    spare: Option<Secret<Array<u8, U64>>>,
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
        Self { running: Secret::new(running), spare: None, rounds: PhantomData }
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
        self.spare = None;
    }

    /// XORs keystream into the blocks.
    #[inline(always)]
    pub fn apply(&mut self, blocks: Blocks<'_, '_, U64>) {
        let has_spare_lane = blocks.len() > 1 && self.running.has_spare_lane(blocks.len());
        self.spare = has_spare_lane.then(|| Secret::new(Array::default()));
        self.running.apply(blocks, self.spare.as_deref_mut());
        if has_spare_lane {
            let counter = self.counter().wrapping_sub(1);
            self.running.state.set_counter(counter);
        }
    }

    /// Overwrites `block` with keystream.
    ///
    /// scrypt calls this on a new matrix for each block. Where the portable rounds are the quickest, they are inlined,
    /// and since a kernel gets only a copy, that matrix can stay in registers.
    #[inline(always)]
    pub fn write_block(&mut self, block: &mut Array<u8, U64>) {
        let counter = self.counter();
        if let Some(spare) = &self.spare {
            *block = **spare;
            clear_registers();
        } else if core::ptr::eq(self.running.selection.rungs().narrowest(), &ROWS[ROWS.len() - 1]) {
            without_residue::<1024>(
                #[inline(always)]
                || block.0 = words::to_le(self.running.state.next_block()),
            );
        } else {
            self.running.clone().apply(Blocks::from(&mut [][..]), Some(block));
        }
        self.set_counter(counter.wrapping_add(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Choice;
    use cipher::consts::U4;

    /// A stale spare block would repeat keystream.
    #[test]
    fn a_single_block_follows_whatever_came_before() {
        for kernel in Selection::<Matrix>::by_default().kernels().filter(|kernel| kernel.is_supported()) {
            let mut salsa = RawSalsa::<U4>::new(&[1; 32], &[2; 8]);
            salsa.running.selection = Selection::new(Choice::Named(kernel.name())).unwrap();
            let (mut expected, mut blocks) = (salsa.running.state.clone(), [Array::default(); 20]);
            for (count, then) in (0..20).flat_map(|count| [None, Some(0), Some(1), Some(16)].map(|then| (count, then)))
            {
                for count in [Some(count), then].into_iter().flatten() {
                    blocks.fill(Array::default());
                    salsa.apply((&mut blocks[..count]).into());
                    assert!(blocks[..count].iter().all(|block| words::from_le(block) == expected.next_block()));
                }
                if count % 3 == 0 {
                    salsa.set_counter(u64::MAX);
                    expected.set_counter(u64::MAX);
                }
                for block in &mut blocks[..2] {
                    salsa.write_block(block);
                    assert_eq!(words::from_le(block), expected.next_block(), "{} {count} {then:?}", kernel.name());
                }
            }
        }
    }
}
