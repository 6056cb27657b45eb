//! The portable rounds on sixteen blocks or one, with a byte-sliced g.

use super::Schedule;
use super::planes::mds;
use crate::util::blocks::Blocks;
use crate::util::neon::{Bytes, Sets, Words, for_each_batch, load, look_up, vectors};
use crate::util::unrolled;
use crate::util::words::{self, Arithmetic};

type State = [Words<4>; 4];

/// A round rotates its second word by a byte, which here only renames the planes.
#[inline(always)]
fn rotated_planes(word: Words<4>) -> [Bytes; 4] {
    let [a, b, c, d] = word.to_planes();
    [d, a, b, c]
}

impl Schedule {
    /// The words go through each S-box together.
    #[cfg_attr(optimised, inline(always))]
    fn g<const COUNT: usize>(&self, planes: [[Bytes; 4]; COUNT]) -> [Words<4>; COUNT] {
        let mut results = [[Bytes::ZERO; COUNT]; 4];
        unrolled!(sbox in 0 1 2 3 => { results[sbox] = look_up(&self.sboxes.0[sbox], vectors!(|word| planes[word][sbox])) });
        vectors!(|word| mds(vectors!(|sbox| results[sbox][word])))
    }

    #[inline(never)]
    fn g_of_two(&self, [first, second]: [u32; 2]) -> [u32; 2] {
        let both = Bytes::twice(u64::from(second) << 32 | u64::from(first));
        let planes = vectors!(|byte| both.shuffle(Bytes::twice(0x0400 + 0x0101 * byte as u64)));
        let [first, second, ..] = self.g([planes])[0].to_array();
        [first, second]
    }

    /// From this pair of rounds to the end.
    #[cfg_attr(optimised, inline(always))]
    fn finish<const DECRYPT: bool>(&self, mut x: State, first_pair: usize) -> Sets<4> {
        for pair in first_pair..8 {
            unrolled!(step in 0 1 => {
                // The second word is ready a step sooner.
                let [second, first] = self.g([rotated_planes(x[1]), x[0].to_planes()]);
                x = self.expanded.mix::<DECRYPT, _>(x, 2 * pair + step, [first, second]);
            });
        }
        Words::unslice(self.expanded.whiten([x[2], x[3], x[0], x[1]], !DECRYPT))
    }
}

pub(super) fn single<const DECRYPT: bool>(schedule: &Schedule, block: [u8; 16]) -> [u8; 16] {
    schedule.expanded.process::<DECRYPT>(block, |words| schedule.g_of_two(words))
}

pub(super) fn ecb<const DECRYPT: bool>(schedule: &Schedule, blocks: Blocks<'_, '_>) {
    for_each_batch(blocks, |batch| {
        schedule.finish::<DECRYPT>(schedule.expanded.whiten(Words::slice(load(batch)), DECRYPT), 0)
    });
}

/// Only the last word of a counter block varies. So both results of g in the first round, and one in the second, are the
/// same for all blocks.
pub(super) fn ctr(schedule: &Schedule, blocks: Blocks<'_, '_>, first: [u8; 16]) {
    let (expanded, fixed) = (&schedule.expanded, words::from_le::<4>(&first));
    let whitened = expanded.whiten(fixed, false);
    let in_first_round = schedule.g_of_two([whitened[0], whitened[1].rotate_left(8)]);
    let [in_second_round, _] = schedule.g_of_two([expanded.mix::<false, _>(whitened, 0, in_first_round)[0]; 2]);
    let mut count = fixed[3].swap_bytes();
    for_each_batch(blocks, |text| {
        let last = Words::from_lanes(|lane| lane as u32).wrapping_add(count.into()).swap_bytes();
        count = count.wrapping_add(16);
        let x = expanded.whiten([fixed[0].into(), fixed[1].into(), fixed[2].into(), last], false);
        let x = expanded.mix::<false, _>(x, 0, vectors!(|word| in_first_round[word].into()));
        let x = expanded.mix::<false, _>(x, 1, [in_second_round.into(), schedule.g([rotated_planes(x[1])])[0]]);
        let (keystream, text) = (schedule.finish::<false>(x, 1), load::<4>(text));
        vectors!(|set| vectors!(|block| text[set][block] ^ keystream[set][block]))
    });
}
