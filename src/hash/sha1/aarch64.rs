//! SHA-1 on the instructions of ARMv8.

#![allow(unsafe_code)]

use super::portable::{self, CONSTANTS};
use crate::engine::hash::{CompressFn, HashFunctions, HashRow, IterateFn};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::neon::{Bytes, vectors};
use crate::util::unrolled;
use core::arch::aarch64::*;

/// The first four words, and the fifth.
#[derive(Clone, Copy)]
struct State(uint32x4_t, u32);

impl State {
    #[inline]
    #[target_feature(enable = "sha2")]
    fn of(words: &[u32; 5]) -> Self {
        // SAFETY: it reads four of the five.
        Self(unsafe { vld1q_u32(words.as_ptr()) }, words[4])
    }

    #[inline]
    #[target_feature(enable = "sha2")]
    fn write(self, words: &mut [u32; 5]) {
        // SAFETY: it writes four of the five.
        unsafe { vst1q_u32(words.as_mut_ptr(), self.0) };
        words[4] = self.1;
    }

    #[inline]
    #[target_feature(enable = "sha2")]
    fn compress(self, mut w: [uint32x4_t; 4]) -> Self {
        let Self(mut abcd, mut e) = self;
        unrolled!(step in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 => {
            if step >= 4 {
                let partial = vsha1su0q_u32(w[step % 4], w[(step + 1) % 4], w[(step + 2) % 4]);
                w[step % 4] = vsha1su1q_u32(partial, w[(step + 3) % 4]);
            }
            let input = vaddq_u32(w[step % 4], vdupq_n_u32(CONSTANTS[step / 5]));
            let next_e = vsha1h_u32(vgetq_lane_u32::<0>(abcd));
            abcd = match step / 5 {
                0 => vsha1cq_u32(abcd, e, input),
                2 => vsha1mq_u32(abcd, e, input),
                _ => vsha1pq_u32(abcd, e, input),
            };
            e = next_e;
        });
        Self(vaddq_u32(self.0, abcd), self.1.wrapping_add(e))
    }
}

/// # Safety
/// As for a [`CompressFn`] of one lane.
#[target_feature(enable = "sha2")]
unsafe fn compress(state: *mut u8, messages: *const *const u8, blocks: usize) {
    // SAFETY: the caller's promise.
    let (state, blocks) =
        unsafe { (&mut *state.cast(), core::slice::from_raw_parts((*messages).cast::<[[u8; 16]; 4]>(), blocks)) };
    let mut working = State::of(state);
    for block in blocks {
        working = working.compress(vectors!(|at| vreinterpretq_u32_u8(Bytes::new(block[at]).reverse_each_word().0)));
    }
    working.write(state);
}

/// # Safety
/// As for an [`IterateFn`] of one lane.
#[target_feature(enable = "sha2")]
unsafe fn iterate(chain: *mut u8, rounds: usize) {
    // SAFETY: the caller's promise.
    let [inner, outer, last_words, sum_words] = unsafe { &mut *chain.cast::<[[u32; 5]; 4]>() };
    let (keys, mut last, mut sum) = ([State::of(inner), State::of(outer)], State::of(last_words), State::of(sum_words));
    // After a key block and a digest come a one bit, zeros, and their length in bits.
    let zeros = vdupq_n_u32(0);
    let (mark, length) = (vsetq_lane_u32::<1>(1 << 31, zeros), vsetq_lane_u32::<3>(8 * (64 + 20), zeros));
    for _ in 0..rounds {
        for key in keys {
            last = key.compress([last.0, vsetq_lane_u32::<0>(last.1, mark), zeros, length]);
        }
        sum = State(veorq_u32(sum.0, last.0), sum.1 ^ last.1);
    }
    last.write(last_words);
    sum.write(sum_words);
}

pub(super) static ROWS: &[HashRow] = &[
    row! {
        name: "armv8-sha1-1", width: 1, features: [ARMV8_SHA2], timing: Constant,
        functions: HashFunctions {
            compress: intrinsics_fn!(CompressFn, compress, (state, messages, blocks), frames: 1024),
            iterate: Some(intrinsics_fn!(IterateFn, iterate, (chain, rounds), frames: 1024)),
        },
    },
    portable::ROW,
];
