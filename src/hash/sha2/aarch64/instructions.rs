//! The compression functions on the instructions of ARMv8 and ARMv8.2.

use crate::cpu::proof::{Armv8Sha2, Armv8Sha512};
use crate::hash::sha2::constants::{ROUND_256, ROUND_512};
use crate::util::neon::{Bytes, vectors};
use crate::util::unrolled;
use core::arch::aarch64::*;
use core::mem::transmute_copy;

/// A token for the instructions of a hash whose state fills `N` vectors, as does half a block.
pub(super) trait Sha2<const N: usize>: Copy {
    /// From big-endian words to numbers.
    fn reverse_each_word(bytes: Bytes) -> Bytes;

    fn compress(self, state: [Bytes; N], block: [[Bytes; N]; 2]) -> [Bytes; N];
}

/// Four rounds of SHA-256, and the four words of the schedule that are sixteen further on.
#[inline]
#[target_feature(enable = "sha2")]
fn four_rounds(working: &mut [uint32x4_t; 2], w: &mut [uint32x4_t; 4], step: usize) {
    // SAFETY: a slice of four constants.
    let input = vaddq_u32(w[0], unsafe { vld1q_u32(ROUND_256.0[4 * step..][..4].as_ptr()) });
    // From intrinsics, LLVM makes both instructions wait for the copy.
    // SAFETY: this function has the feature.
    unsafe {
        core::arch::asm!(
            "mov {copy:v}.16b, {abcd:v}.16b",
            "sha256h {abcd:q}, {efgh:q}, {input:v}.4s",
            "sha256h2 {efgh:q}, {copy:q}, {input:v}.4s",
            abcd = inout(vreg) working[0], efgh = inout(vreg) working[1], input = in(vreg) input, copy = out(vreg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    *w = [w[1], w[2], w[3], vsha256su1q_u32(vsha256su0q_u32(w[0], w[1]), w[2], w[3])];
}

impl Sha2<2> for Armv8Sha2 {
    #[inline(always)]
    fn reverse_each_word(bytes: Bytes) -> Bytes {
        bytes.reverse_each_word()
    }

    #[cfg_attr(optimised, inline(always))]
    fn compress(self, state: [Bytes; 2], block: [[Bytes; 2]; 2]) -> [Bytes; 2] {
        // SAFETY: the token proves these instructions, and the casts are between vectors of one size.
        unsafe {
            let (mut working, mut w): ([uint32x4_t; 2], [uint32x4_t; 4]) =
                (transmute_copy(&state), transmute_copy(&block));
            unrolled!(step in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => { four_rounds(&mut working, &mut w, step) });
            vectors!(|at| state[at].add_words(Bytes(vreinterpretq_u8_u32(working[at]))))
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
    #[inline(always)]
    fn reverse_each_word(bytes: Bytes) -> Bytes {
        bytes.reverse_each_half()
    }

    #[cfg_attr(optimised, inline(always))]
    fn compress(self, state: [Bytes; 4], block: [[Bytes; 4]; 2]) -> [Bytes; 4] {
        // SAFETY: the token proves these instructions, and the casts are between vectors of one size.
        unsafe {
            let (before, mut w): ([uint64x2_t; 4], [uint64x2_t; 8]) = (transmute_copy(&state), transmute_copy(&block));
            let mut working = before;
            unrolled!(group in 0 1 2 3 4 => {
                unrolled!(step in 0 1 2 3 4 5 6 7 => { two_rounds(&mut working, &mut w, 8 * group + step) });
            });
            vectors!(|at| Bytes(vreinterpretq_u8_u64(vaddq_u64(before[at], working[at]))))
        }
    }
}
