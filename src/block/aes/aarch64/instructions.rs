//! Key expansion and single steps on the ARMv8 instructions.

use crate::block::aes::Instructions;
use crate::block::aes::schedule::Schedule;
use crate::cpu::proof::Armv8Aes;
use crate::util::neon::Bytes;
use core::arch::aarch64::*;
use core::mem::MaybeUninit;

#[target_feature(enable = "aes")]
fn expand(proof: Armv8Aes, key: &[u8]) -> Schedule {
    // With equal columns, ShiftRows does nothing.
    let sub_word = |word: u32| vaeseq_u8(vreinterpretq_u8_u32(vdupq_n_u32(word)), vdupq_n_u8(0));
    Schedule::expand(key, Some(proof), |word| vgetq_lane_u32(vreinterpretq_u32_u8(sub_word(word)), 0))
}

#[target_feature(enable = "aes")]
fn invert(aes: Armv8Aes, schedule: &mut Schedule) {
    schedule.invert(|key| aes.mix_columns::<true>(Bytes::new(key)).to_array());
}

impl Instructions for Armv8Aes {
    fn expand<const DECRYPTS: bool>(self, schedule: &mut MaybeUninit<Schedule>, key: &[u8]) {
        // SAFETY: the token proves these instructions.
        let schedule = schedule.write(unsafe { expand(self, key) });
        if DECRYPTS {
            self.invert(schedule);
        }
    }

    fn invert(self, schedule: &mut Schedule) {
        // SAFETY: the token proves these instructions.
        unsafe { invert(self, schedule) }
    }

    #[cfg(feature = "stand-in")]
    #[inline(always)]
    fn round<const DECRYPT: bool, const COUNT: usize>(self, blocks: &mut [[u8; 16]; COUNT], keys: &[[u8; 16]; COUNT]) {
        #[target_feature(enable = "aes")]
        fn round<const DECRYPT: bool, const COUNT: usize>(
            aes: Armv8Aes,
            blocks: &mut [[u8; 16]; COUNT],
            keys: &[[u8; 16]; COUNT],
        ) {
            for (block, key) in blocks.iter_mut().zip(keys) {
                // These instructions add a key first, and a round adds it last.
                let substituted = aes.substitute::<DECRYPT>(Bytes::new(*block), Bytes::ZERO);
                *block = (aes.mix_columns::<DECRYPT>(substituted) ^ Bytes::new(*key)).to_array();
            }
        }
        // SAFETY: the token proves these instructions.
        unsafe { round::<DECRYPT, COUNT>(self, blocks, keys) }
    }

    #[cfg(feature = "stand-in")]
    #[inline(always)]
    fn mix<const INVERSE: bool>(self, block: &mut [u8; 16]) {
        *block = self.mix_columns::<INVERSE>(Bytes::new(*block)).to_array();
    }
}
