//! The round keys, which every kernel reads in the same form.

use super::Hardware;
use crate::util::bitslice::{aes_sbox, slice_word, unslice_word};

pub(super) type RoundKeys = [[u8; 16]; 15];

/// The kernels read this many round keys after the first.
#[derive(Clone, Copy)]
#[repr(usize)]
pub(super) enum Rounds {
    Ten = 10,
    Twelve = 12,
    Fourteen = 14,
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Schedule {
    pub encrypt: RoundKeys,
    /// For the equivalent inverse cipher, in the order of use. Zero in a type that only encrypts.
    pub decrypt: RoundKeys,
    pub rounds: Rounds,
    /// Present if the instance's kernels use the CPU's AES instructions.
    pub hardware: Option<Hardware>,
}

pub(super) const ROUND_CONSTANTS: [u8; 10] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36];

impl Schedule {
    #[inline(always)]
    pub(super) fn blank(key: &[u8], hardware: Option<Hardware>) -> Self {
        let rounds = match key.len() {
            16 => Rounds::Ten,
            24 => Rounds::Twelve,
            _ => Rounds::Fourteen,
        };
        Self { encrypt: [[0; 16]; 15], decrypt: [[0; 16]; 15], rounds, hardware }
    }

    #[inline(always)]
    pub(super) fn keys<const DECRYPT: bool>(&self) -> &[[u8; 16]] {
        &(if DECRYPT { &self.decrypt } else { &self.encrypt })[..=self.rounds as usize]
    }

    #[inline(always)]
    pub(super) fn expand(key: &[u8], hardware: Option<Hardware>, sub_word: impl Fn(u32) -> u32) -> Self {
        let mut schedule = Self::blank(key, hardware);
        let bytes = schedule.encrypt[..=schedule.rounds as usize].as_flattened_mut();
        bytes[..key.len()].copy_from_slice(key);
        let (words, stride) = (bytes.as_chunks_mut().0, key.len() / 4);
        let mut word = u32::from_le_bytes(words[stride - 1]);
        for (start, constant) in (stride..words.len()).step_by(stride).zip(ROUND_CONSTANTS) {
            word = sub_word(word).rotate_right(8) ^ u32::from(constant);
            for index in start..words.len().min(start + stride) {
                if stride == 8 && index == start + 4 {
                    word = sub_word(word);
                }
                word ^= u32::from_le_bytes(words[index - stride]);
                words[index] = word.to_le_bytes();
            }
        }
        schedule
    }

    #[inline(always)]
    pub(super) fn invert(&mut self, inverse_mix_columns: impl Fn([u8; 16]) -> [u8; 16]) {
        let rounds = self.rounds as usize;
        (self.decrypt[0], self.decrypt[rounds]) = (self.encrypt[rounds], self.encrypt[0]);
        for round in 1..rounds {
            self.decrypt[round] = inverse_mix_columns(self.encrypt[rounds - round]);
        }
    }
}

pub(super) fn sub_word(word: u32) -> u32 {
    unslice_word(aes_sbox(slice_word(word.into()))) as u32
}

pub(super) fn inverse_mix_columns(mut block: [u8; 16]) -> [u8; 16] {
    let double = |x: u32| {
        let carries = x & 0x8080_8080;
        (x ^ carries) << 1 ^ (carries - (carries >> 7)) & 0x1b1b_1b1b
    };
    for column in block.as_chunks_mut().0 {
        let x = u32::from_le_bytes(*column);
        let x = x ^ double(double(x ^ x.rotate_right(16)));
        let neighbours = x ^ x.rotate_right(8);
        *column = (double(neighbours) ^ x.rotate_right(8) ^ neighbours.rotate_right(16)).to_le_bytes();
    }
    block
}
