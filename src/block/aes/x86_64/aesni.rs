//! The parts of AES-NI that are too short for a call into assembly: key expansion and single steps.

use crate::block::aes::Instructions;
use crate::block::aes::schedule::{ROUND_CONSTANTS, Schedule};
use crate::cpu::proof::AesNi;
use crate::util::words;
use core::arch::x86_64::*;
use core::mem::MaybeUninit;

#[inline(always)]
pub(super) fn vector(bytes: [u8; 16]) -> __m128i {
    // SAFETY: both are 16 plain bytes.
    unsafe { core::mem::transmute(bytes) }
}

#[inline(always)]
pub(super) fn bytes(vector: __m128i) -> [u8; 16] {
    // SAFETY: both are 16 plain bytes.
    unsafe { core::mem::transmute(vector) }
}

/// Each word becomes the XOR of those up to it, and of `addend`.
#[inline]
#[target_feature(enable = "sse2")]
fn running_sum(x: __m128i, addend: __m128i) -> __m128i {
    let x = _mm_xor_si128(x, _mm_slli_si128(x, 4));
    _mm_xor_si128(_mm_xor_si128(x, _mm_slli_si128(x, 8)), addend)
}

/// SubWord of the four bytes of `x` that `order` picks, in every word. With equal columns ShiftRows does nothing,
/// and this is quicker than `aeskeygenassist`.
#[inline]
#[target_feature(enable = "aes,ssse3")]
fn sub_word(x: __m128i, order: [u8; 4], constant: u8) -> __m128i {
    _mm_aesenclast_si128(
        _mm_shuffle_epi8(x, _mm_set1_epi32(i32::from_le_bytes(order))),
        _mm_set1_epi32(constant.into()),
    )
}

/// `LENGTH` is that of `key`.
#[target_feature(enable = "aes,ssse3")]
fn expand<const LENGTH: usize, const DECRYPTS: bool>(proof: AesNi, schedule: &mut MaybeUninit<Schedule>, key: &[u8]) {
    let key = &key[..LENGTH];
    let schedule = schedule.write(Schedule::blank(key, Some(proof)));
    let (mut first, mut second) = (vector(key.as_chunks().0[0]), vector(words::padded(&key[16..])));
    let keys = &mut schedule.encrypt;
    (keys[0], keys[1]) = (bytes(first), bytes(second));
    for (step, &constant) in (1..).zip(&ROUND_CONSTANTS[..(LENGTH / 4 + 6) * 16 / LENGTH]) {
        match LENGTH {
            16 => {
                first = running_sum(first, sub_word(first, [13, 14, 15, 12], constant));
                keys[step] = bytes(first);
            }
            24 => {
                let before = second;
                first = running_sum(first, sub_word(second, [5, 6, 7, 4], constant));
                second = running_sum(second, _mm_shuffle_epi32(first, 0xff));
                // Each round key is stored whole, or a load of it would wait for its halves.
                if step % 2 == 0 {
                    keys[3 * step / 2] = bytes(first);
                } else {
                    keys[3 * step / 2] = bytes(_mm_unpacklo_epi64(before, first));
                    keys[3 * step / 2 + 1] = bytes(_mm_alignr_epi8(second, first, 8));
                }
            }
            _ => {
                first = running_sum(first, sub_word(second, [13, 14, 15, 12], constant));
                keys[2 * step] = bytes(first);
                if step < 7 {
                    second = running_sum(second, sub_word(first, [12, 13, 14, 15], 0));
                    keys[2 * step + 1] = bytes(second);
                }
            }
        }
    }
    if DECRYPTS {
        invert(schedule);
    }
}

#[inline]
#[target_feature(enable = "aes")]
fn invert(schedule: &mut Schedule) {
    schedule.invert(|key| bytes(_mm_aesimc_si128(vector(key))));
}

impl Instructions for AesNi {
    #[inline(always)]
    fn expand<const DECRYPTS: bool>(self, schedule: &mut MaybeUninit<Schedule>, key: &[u8]) {
        // SAFETY: the token proves these features.
        unsafe {
            match key.len() {
                16 => expand::<16, DECRYPTS>(self, schedule, key),
                24 => expand::<24, DECRYPTS>(self, schedule, key),
                _ => expand::<32, DECRYPTS>(self, schedule, key),
            }
        }
    }

    fn invert(self, schedule: &mut Schedule) {
        // SAFETY: the token proves these features.
        unsafe { invert(schedule) }
    }

    #[cfg(feature = "stand-in")]
    #[inline(always)]
    fn round<const DECRYPT: bool, const COUNT: usize>(self, blocks: &mut [[u8; 16]; COUNT], keys: &[[u8; 16]; COUNT]) {
        #[target_feature(enable = "aes")]
        fn round<const DECRYPT: bool, const COUNT: usize>(blocks: &mut [[u8; 16]; COUNT], keys: &[[u8; 16]; COUNT]) {
            for (block, key) in blocks.iter_mut().zip(keys) {
                let (x, key) = (vector(*block), vector(*key));
                *block = bytes(if DECRYPT { _mm_aesdec_si128(x, key) } else { _mm_aesenc_si128(x, key) });
            }
        }
        // SAFETY: the token proves these instructions.
        unsafe { round::<DECRYPT, COUNT>(blocks, keys) }
    }

    #[cfg(feature = "stand-in")]
    #[inline(always)]
    fn mix<const INVERSE: bool>(self, block: &mut [u8; 16]) {
        #[target_feature(enable = "aes")]
        fn mix<const INVERSE: bool>(block: &mut [u8; 16]) {
            // No instruction mixes alone, so the last round of decryption undoes the other steps first.
            let (x, zero) = (vector(*block), _mm_setzero_si128());
            *block = bytes(if INVERSE {
                _mm_aesimc_si128(x)
            } else {
                _mm_aesenc_si128(_mm_aesdeclast_si128(x, zero), zero)
            });
        }
        // SAFETY: the token proves these instructions.
        unsafe { mix::<INVERSE>(block) }
    }
}
