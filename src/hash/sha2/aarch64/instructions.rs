//! The compression functions on the instructions of ARMv8 and ARMv8.2. Messages go side by side, since one alone waits
//! for each instruction's result.

use crate::cpu::proof::{Armv8Sha2, Armv8Sha512};
use crate::hash::sha2::constants::{ROUND_256, ROUND_512};
use crate::util::neon::Bytes;
use crate::util::unrolled;
use core::arch::aarch64::*;
use core::array::from_fn;
use core::mem::transmute_copy;

/// A token for the instructions of a hash whose state fills `N` vectors, as does half a block.
pub(super) trait Sha2<const N: usize>: Copy {
    type Word: Copy + Default + From<u16>;

    /// From big-endian words to numbers.
    fn reverse_each_word(bytes: Bytes) -> Bytes;

    fn compress<const LANES: usize>(self, states: &mut [[Bytes; N]; LANES], blocks: [[[Bytes; N]; 2]; LANES]);
}

/// Four rounds of SHA-256, and the four words of the schedule that are sixteen further on.
#[inline]
#[target_feature(enable = "sha2")]
fn four_rounds(working: &mut [uint32x4_t; 2], w: &mut [uint32x4_t; 4], step: usize) {
    let [abcd, efgh] = *working;
    // SAFETY: a slice of four constants.
    let input = vaddq_u32(w[0], unsafe { vld1q_u32(ROUND_256.0[4 * step..][..4].as_ptr()) });
    *working = [vsha256hq_u32(abcd, efgh, input), vsha256h2q_u32(efgh, abcd, input)];
    *w = [w[1], w[2], w[3], vsha256su1q_u32(vsha256su0q_u32(w[0], w[1]), w[2], w[3])];
}

impl Sha2<2> for Armv8Sha2 {
    type Word = u32;

    #[inline(always)]
    fn reverse_each_word(bytes: Bytes) -> Bytes {
        bytes.reverse_each_word()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compress<const LANES: usize>(self, states: &mut [[Bytes; 2]; LANES], blocks: [[[Bytes; 2]; 2]; LANES]) {
        // SAFETY: the token proves these instructions, and every cast is between vectors of one size.
        unsafe {
            let before: [[uint32x4_t; 2]; LANES] = transmute_copy(states);
            let (mut working, mut w): (_, [[uint32x4_t; 4]; LANES]) = (before, transmute_copy(&blocks));
            unrolled!(step in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
                for lane in 0..LANES {
                    four_rounds(&mut working[lane], &mut w[lane], step);
                }
            });
            let sum = |lane: usize, at: usize| vreinterpretq_u8_u32(vaddq_u32(before[lane][at], working[lane][at]));
            *states = from_fn(|lane| from_fn(|at| Bytes(sum(lane, at))));
        }
    }
}

/// Two rounds of SHA-512, and the two words of the schedule that are sixteen further on.
#[inline]
#[target_feature(enable = "sha3")]
fn two_rounds(working: &mut [uint64x2_t; 4], w: &mut [uint64x2_t; 8], step: usize) {
    let [ab, cd, ef, gh] = *working;
    // SAFETY: a slice of two constants.
    let input = vaddq_u64(w[0], unsafe { vld1q_u64(ROUND_512.0[2 * step..][..2].as_ptr()) });
    let input = vaddq_u64(vextq_u64::<1>(input, input), gh);
    let sums = vsha512hq_u64(input, vextq_u64::<1>(ef, gh), vextq_u64::<1>(cd, ef));
    *working = [vsha512h2q_u64(sums, cd, ab), ab, vaddq_u64(cd, sums), ef];
    let next = vsha512su1q_u64(vsha512su0q_u64(w[0], w[1]), w[7], vextq_u64::<1>(w[4], w[5]));
    *w = [w[1], w[2], w[3], w[4], w[5], w[6], w[7], next];
}

impl Sha2<4> for Armv8Sha512 {
    type Word = u64;

    #[inline(always)]
    fn reverse_each_word(bytes: Bytes) -> Bytes {
        bytes.reverse_each_half()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compress<const LANES: usize>(self, states: &mut [[Bytes; 4]; LANES], blocks: [[[Bytes; 4]; 2]; LANES]) {
        // SAFETY: the token proves these instructions, and every cast is between vectors of one size.
        unsafe {
            let before: [[uint64x2_t; 4]; LANES] = transmute_copy(states);
            let (mut working, mut w): (_, [[uint64x2_t; 8]; LANES]) = (before, transmute_copy(&blocks));
            unrolled!(group in 0 1 2 3 4 => {
                unrolled!(step in 0 1 2 3 4 5 6 7 => {
                    for lane in 0..LANES {
                        two_rounds(&mut working[lane], &mut w[lane], 8 * group + step);
                    }
                });
            });
            let sum = |lane: usize, at: usize| vreinterpretq_u8_u64(vaddq_u64(before[lane][at], working[lane][at]));
            *states = from_fn(|lane| from_fn(|at| Bytes(sum(lane, at))));
        }
    }
}
