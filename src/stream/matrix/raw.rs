//! Salsa and ChaCha on whole blocks, from any matrix and with any number of rounds, for their stand-ins.

use super::{Family, Matrix, Rounds};
use crate::cpu::{clear_registers, without_residue};
use crate::engine::keystream::Generator;
use crate::engine::stream::Running;
use crate::kernel::Selection;
use crate::util::blocks::Blocks;
use crate::util::{Secret, words};
use cipher::Array;
use cipher::consts::U64;

/// A keystream of the family `F`. Its 64-bit counter wraps.
///
/// Its constructors panic unless there is at least one double round.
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
    pub fn new(key: &[u8; 32], nonce: &[u8], double_rounds: u32) -> Self {
        Self::from_words(Matrix::<F>::new(key, nonce, Rounds::of(2 * double_rounds)).words, double_rounds)
    }

    /// The words are in the specification's order.
    #[inline(always)]
    pub fn from_words(words: [u32; 16], double_rounds: u32) -> Self {
        let state = Matrix::from_words(words, Rounds::of(2 * double_rounds));
        Self { running: Secret::new(Running { state, selection: Selection::by_default() }), spare: None }
    }

    /// HSalsa or HChaCha.
    #[inline]
    pub fn derive_key(key: &[u8; 32], input: &[u8; 16], double_rounds: u32) -> [u8; 32] {
        words::to_le(Matrix::<F>::derive_key(words::from_le(key), words::from_le(input), Rounds::of(2 * double_rounds)))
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
        } else if self.running.selection.rungs().narrowest().functions.is_portable {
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

#[cfg(all(test, feature = "salsa20"))]
mod tests {
    use super::*;
    use crate::kernel::Choice;
    use crate::stream::salsa::portable::Salsa;

    /// A stale spare block would repeat keystream.
    #[test]
    fn a_single_block_follows_whatever_came_before() {
        for kernel in Selection::<Matrix<Salsa>>::by_default().kernels().filter(|kernel| kernel.is_supported()) {
            let mut salsa = RawStream::<Salsa>::new(&[1; 32], &[2; 8], 4);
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
