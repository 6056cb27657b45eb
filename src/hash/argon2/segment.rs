//! The filling of one segment, which is one lane's part of one quarter of a pass.
//!
//! The memory holds each quarter's segments together. So the threads can own those of one quarter, and share the rest.

use super::{Argon2, Argon2Variant};
use crate::engine::argon2::{Block, Mixer, ZEROS};
use crate::util::Aligned;
use core::ops::ControlFlow;

/// Between two reports of progress: a few milliseconds.
const BLOCKS_AT_ONCE: usize = 4096;

const ADDRESSES_IN_A_BLOCK: usize = 128;

/// What the segments of one quarter have in common.
pub(super) struct Quarter<'a> {
    pub argon2: &'a Argon2<'a>,
    pub pass: u32,
    pub number: usize,
    /// The quarters before this one, and those after it.
    pub others: [&'a [Block]; 2],
}

/// A block that the one being written may read.
#[derive(Clone, Copy)]
struct Place {
    quarter: usize,
    lane: usize,
    index: usize,
}

impl Quarter<'_> {
    /// `done` is what has been written of the segment, which is all of this quarter that its lane may read.
    #[inline(always)]
    fn block<'b>(&'b self, done: &'b [Block], Place { quarter, lane, index }: Place) -> &'b Block {
        let (lanes, length) = (self.argon2.lanes as usize, self.argon2.segment_length());
        // Selecting rather than branching, since the quarter is as good as random.
        let side = usize::from(quarter >= self.number) + usize::from(quarter > self.number);
        let start = |quarter: usize| (quarter.wrapping_mul(lanes).wrapping_add(lane)).wrapping_mul(length);
        let starts = [start(quarter), 0, start(quarter.wrapping_sub(self.number + 1))];
        &[self.others[0], done, self.others[1]][side][starts[side] + index]
    }

    /// What block `index` of `lane` refers to, given its `random` word (RFC 9106, section 3.4.2).
    #[inline(always)]
    fn reference(&self, lane: usize, index: usize, random: u64) -> Place {
        let (is_first_pass, length) = (self.pass == 0, self.argon2.segment_length());
        let chosen =
            if is_first_pass && self.number == 0 { lane } else { ((random >> 32) as u32 % self.argon2.lanes) as usize };
        let finished = if is_first_pass { self.number } else { 3 } * length;
        let area =
            core::hint::select_unpredictable(chosen == lane, finished + index, finished + usize::from(index > 0)) - 1;
        let square = (u64::from(random as u32) * u64::from(random as u32)) >> 32;
        let offset = area - 1 - ((area as u64 * square) >> 32) as usize;
        let quarters =
            usize::from(offset >= length) + usize::from(offset >= 2 * length) + usize::from(offset >= 3 * length);
        let first = if is_first_pass { 0 } else { self.number + 1 };
        Place { quarter: (first + quarters) % 4, lane: chosen, index: offset - quarters * length }
    }

    /// The words for the references of a run of blocks that starts at `index`, where they do not depend on the
    /// password.
    fn addresses(&self, mixer: &mut Mixer, lane: usize, index: usize, addresses: &mut Block) {
        let Argon2 { passes, variant, .. } = *self.argon2;
        let (mut input, mut middle) = ([0; 1024], [0; 1024]);
        let (blocks, counter) = (self.argon2.blocks() as u64, (index / ADDRESSES_IN_A_BLOCK + 1) as u64);
        let words = [self.pass.into(), lane as u64, self.number as u64, blocks, passes.into(), variant as u64, counter];
        input.as_chunks_mut().0.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        mixer.mix([&ZEROS.0, &input], &mut middle, false, |_| &ZEROS.0);
        mixer.mix([&ZEROS.0, &middle], addresses, false, |_| &ZEROS.0);
    }

    /// In the first quarter of the first pass, the first two blocks are there already.
    pub fn fill(&self, lane: usize, segment: &mut [Block]) -> ControlFlow<()> {
        let (length, first) = (segment.len(), if self.pass == 0 && self.number == 0 { 2 } else { 0 });
        let has_addresses = match self.argon2.variant {
            Argon2Variant::D => false,
            Argon2Variant::I => true,
            Argon2Variant::Id => self.pass == 0 && self.number < 2,
        };
        let (mixer, mut addresses) = (&mut Mixer::new(self.argon2.selection, has_addresses), Aligned([0; 1024]));
        let word = |block: &Block, at: usize| u64::from_le_bytes(block.as_chunks().0[at % ADDRESSES_IN_A_BLOCK]);
        let mut foreseen = None;
        for index in first..length {
            if has_addresses && (index == first || index.is_multiple_of(ADDRESSES_IN_A_BLOCK)) {
                self.addresses(mixer, lane, index, &mut addresses.0);
                foreseen = None;
            }
            let (done, rest) = segment.split_at_mut(index);
            let last_before = Place { quarter: (self.number + 3) % 4, lane, index: length - 1 };
            let previous = done.last().unwrap_or_else(|| self.block(done, last_before));
            let reference = foreseen.unwrap_or_else(|| {
                self.reference(lane, index, if has_addresses { word(&addresses.0, index) } else { word(previous, 0) })
            });
            mixer.mix([previous, self.block(done, reference)], &mut rest[0], self.pass > 0, |first_word| {
                let random = if has_addresses { word(&addresses.0, index + 1) } else { first_word };
                self.block(done, *foreseen.insert(self.reference(lane, index + 1, random)))
            });
            if (index + 1).is_multiple_of(BLOCKS_AT_ONCE) {
                self.argon2.report(BLOCKS_AT_ONCE)?;
            }
        }
        self.argon2.report(length % BLOCKS_AT_ONCE)
    }
}
