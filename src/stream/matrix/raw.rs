//! Salsa and ChaCha on whole blocks, from any matrix and with any number of rounds, for their stand-ins.

use super::{Family, Matrix, Rounds};
use crate::cpu::{clear_registers, without_residue};
use crate::engine::keystream::Generator;
use crate::engine::stream::Running;
use crate::kernel::Selection;
use crate::util::blocks::{Blocks, take};
use crate::util::{Secret, words};
use cipher::Array;
use cipher::consts::U64;

/// A keystream of the family `F`.
///
/// Its methods take the `last` value of the counter, after which that wraps: `u32::MAX` or `u64::MAX`.
pub struct RawStream<F> {
    running: Secret<Running<Matrix<F>>>,
    /// The next block, made ahead. The traits ask for a message's partial block in a call of its own, which would
    /// take almost as long as the batch before it.
    spare: Option<Secret<Array<u8, U64>>>,
}

#[allow(private_bounds, reason = "no other crate has a family to add")]
impl<F: Family> RawStream<F> {
    /// The nonce has 8 bytes, or 24 for XSalsa and XChaCha, or 12 for ChaCha.
    #[inline(always)]
    pub fn new(key: &[u8; 32], nonce: &[u8], rounds: Rounds) -> Self {
        Self::from_words(Matrix::<F>::new(key, nonce, rounds).words, rounds)
    }

    /// The words are in the specification's order.
    #[inline(always)]
    pub fn from_words(words: [u32; 16], rounds: Rounds) -> Self {
        let state = Matrix::from_words(words, rounds);
        Self { running: Secret::new(Running { state, selection: Selection::by_default() }), spare: None }
    }

    /// HSalsa or HChaCha.
    #[inline]
    pub fn derive_key(key: &[u8; 32], input: &[u8; 16], rounds: Rounds) -> [u8; 32] {
        words::to_le(Matrix::<F>::derive_key(words::from_le(key), words::from_le(input), rounds))
    }

    /// The matrix of the next block.
    #[inline(always)]
    pub fn words(&self) -> &[u32; 16] {
        &self.running.state.words
    }

    /// How many blocks the kernel for long input makes at once.
    #[inline]
    pub fn width(&self) -> usize {
        self.running.selection.kernel().width()
    }

    /// The number of the next block.
    #[inline(always)]
    pub fn position(&self, last: u64) -> u64 {
        self.running.state.counter() & last
    }

    /// Seeks to a block.
    #[inline(always)]
    pub fn seek(&mut self, position: u64, last: u64) {
        self.set_counter(self.running.state.counter(), position, last);
    }

    /// The bits above `last` belong to the nonce, and come from the counter as it was `before`.
    #[inline(always)]
    fn set_counter(&mut self, before: u64, position: u64, last: u64) {
        self.running.state.set_counter(before & !last | position & last);
        self.spare = None;
    }

    /// XORs keystream into the blocks.
    #[inline(always)]
    pub fn apply(&mut self, blocks: Blocks<'_, '_, U64>, last: u64) {
        if last < u64::MAX && blocks.len() as u64 > last - self.position(last) {
            return self.apply_and_wrap(blocks, last);
        }
        let has_spare_lane = blocks.len() > 1 && self.running.has_spare_lane(blocks.len());
        self.spare = has_spare_lane.then(|| Secret::new(Array::default()));
        self.running.apply(blocks, self.spare.as_deref_mut());
        if has_spare_lane {
            let counter = self.running.state.counter().wrapping_sub(1);
            self.running.state.set_counter(counter);
        }
    }

    /// A kernel would carry into the nonce.
    #[cold]
    fn apply_and_wrap(&mut self, mut blocks: Blocks<'_, '_, U64>, last: u64) {
        while !blocks.is_empty() {
            let before = self.running.state.counter();
            let count = (blocks.len() as u64).min(last - (before & last) + 1);
            self.running.apply(take(&mut blocks, count as usize), None);
            self.set_counter(before, before.wrapping_add(count), last);
        }
    }

    /// Overwrites whole blocks with keystream, by a counter of 64 bits, and makes none ahead.
    #[inline]
    pub fn write_blocks(&mut self, blocks: &mut [u8]) {
        blocks.fill(0);
        self.running.apply(Array::slice_as_chunks_mut(blocks).0.into(), None);
        self.spare = None;
    }

    /// Overwrites `block` with keystream.
    ///
    /// scrypt calls this on a new matrix for each block. Where the portable rounds are the quickest, they are inlined,
    /// and since a kernel gets only a copy, that matrix can stay in registers.
    #[inline(always)]
    pub fn write_block(&mut self, block: &mut Array<u8, U64>, last: u64) {
        let counter = self.running.state.counter();
        if let Some(spare) = &self.spare {
            *block = **spare;
            clear_registers();
        } else if self.running.selection.rungs().narrowest().functions.is_portable {
            without_residue::<1024>(
                #[inline(always)]
                || block.0 = words::to_le(self.running.state.next_block()),
            );
        } else {
            self.running.clone().apply(Blocks::from(&mut [][..]), Some(block));
        }
        self.set_counter(counter, counter.wrapping_add(1), last);
    }
}

#[cfg(all(test, feature = "salsa20"))]
mod tests {
    use super::*;
    use crate::kernel::Choice;
    use crate::stream::salsa::portable::Salsa;

    /// A stale spare block would repeat keystream.
    #[test]
    fn a_single_block_follows_whatever_came_before() {
        for kernel in Selection::<Matrix<Salsa>>::by_default().kernels().filter(|kernel| kernel.is_supported()) {
            let mut salsa = RawStream::<Salsa>::new(&[1; 32], &[2; 8], Rounds::of(8));
            salsa.running.selection = Selection::new(Choice::Named(kernel.name())).unwrap();
            let (mut expected, mut blocks) = (salsa.running.state.clone(), [Array::default(); 20]);
            for (count, then) in (0..20).flat_map(|count| [None, Some(0), Some(1), Some(16)].map(|then| (count, then)))
            {
                for count in [Some(count), then].into_iter().flatten() {
                    blocks.fill(Array::default());
                    salsa.apply((&mut blocks[..count]).into(), u64::MAX);
                    assert!(blocks[..count].iter().all(|block| words::from_le(block) == expected.next_block()));
                }
                if count % 3 == 0 {
                    salsa.seek(u64::MAX, u64::MAX);
                    expected.set_counter(u64::MAX);
                }
                for block in &mut blocks[..2] {
                    salsa.write_block(block, u64::MAX);
                    assert_eq!(words::from_le(block), expected.next_block(), "{} {count} {then:?}", kernel.name());
                }
            }
        }
    }
}
