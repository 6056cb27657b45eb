//! Kuznyechik one block at a time, in constant time: its bytes go through the S-box's circuit side by side.

use super::KuznyechikRow;
use super::linear::{CONSTANTS, MATRIX, MODULUS};
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::kernel::row;
use crate::util::bitslice::{LOW_BITS, Planes, slice_two_words, unslice_two_words};
use crate::util::blocks::{halves, whole};
use crate::util::gost_sbox::{inverse_pi, pi};
use crate::util::table;
use core::array::from_fn;
use core::ops::BitXor;

pub(super) type RoundKeys = [[u8; 16]; 10];

#[inline(always)]
fn substitute(block: u128, circuit: fn(Planes) -> Planes) -> u128 {
    whole(unslice_two_words(circuit(slice_two_words(halves(block)))))
}

/// For each bit of the matrix's entries and each of its diagonals, all ones in the bytes whose entry has that bit.
static DIAGONALS: [[[u64; 2]; 16]; 8] = {
    const fn half(diagonal: usize, first: usize) -> u64 {
        u64::from_le_bytes(table!(|at| MATRIX[first + at][(first + at + diagonal) % 16]; 0, 8))
    }
    let entries = table!(|diagonal| [half(diagonal, 0), half(diagonal, 8)]; [0; 2], 16);
    table!(|bit| table!(|diagonal| {
        let [low, high] = entries[diagonal];
        [(low >> bit & LOW_BITS) * 255, (high >> bit & LOW_BITS) * 255]
    }; [0; 2], 16); [[0; 2]; 16], 8)
};

/// L, by Horner's rule over the bits of its matrix.
#[inline(never)]
fn mix(block: u128) -> u128 {
    let double = |bytes: u64| {
        let carries = bytes & LOW_BITS << 7;
        (bytes ^ carries) << 1 ^ (carries | (carries - (carries >> 7))) & (u64::from(MODULUS) * LOW_BITS)
    };
    let rotations: [_; 16] = from_fn(|bytes| halves(block.rotate_right(8 * bytes as u32)));
    let mut sum = [0; 2];
    for masks in DIAGONALS.iter().rev() {
        let (mut terms, mut diagonal) = ([0; 2], 0);
        while diagonal < 16 {
            terms[0] ^= rotations[diagonal][0] & masks[diagonal][0];
            terms[1] ^= rotations[diagonal][1] & masks[diagonal][1];
            diagonal += 1;
        }
        sum = [double(sum[0]) ^ terms[0], double(sum[1]) ^ terms[1]];
    }
    whole(sum)
}

/// A block in the form that some rounds work on.
pub(super) trait State: Copy + BitXor<Output = Self> {
    fn from_bytes(bytes: [u8; 16]) -> Self;
    fn to_bytes(self) -> [u8; 16];
    /// S, and then L.
    fn round(self) -> Self;
    fn inverse_round(self) -> Self;
}

impl State for u128 {
    #[inline(always)]
    fn from_bytes(bytes: [u8; 16]) -> Self {
        Self::from_le_bytes(bytes)
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 16] {
        self.to_le_bytes()
    }

    #[inline(always)]
    fn round(self) -> Self {
        mix(substitute(self, pi))
    }

    #[inline(always)]
    fn inverse_round(self) -> Self {
        substitute(mix(self.swap_bytes()).swap_bytes(), inverse_pi)
    }
}

/// Derives the other round keys from the first two, which are the key.
pub(super) fn expand<S: State>(keys: &mut RoundKeys) {
    let [mut left, mut right] = [S::from_bytes(keys[0]), S::from_bytes(keys[1])];
    for (pair, constants) in keys[2..].as_chunks_mut().0.iter_mut().zip(CONSTANTS.as_chunks::<8>().0) {
        for &constant in constants {
            (left, right) = ((left ^ S::from_bytes(constant)).round() ^ right, left);
        }
        *pair = [left.to_bytes(), right.to_bytes()];
    }
}

pub(super) fn encrypt<S: State>([keys @ .., last]: &RoundKeys, block: [u8; 16]) -> [u8; 16] {
    let state = keys.iter().fold(S::from_bytes(block), |state, &key| (state ^ S::from_bytes(key)).round());
    (state ^ S::from_bytes(*last)).to_bytes()
}

pub(super) fn decrypt<S: State>([keys @ .., last]: &RoundKeys, block: [u8; 16]) -> [u8; 16] {
    let state = S::from_bytes(block) ^ S::from_bytes(*last);
    keys.iter().rfold(state, |state, &key| state.inverse_round() ^ S::from_bytes(key)).to_bytes()
}

pub(super) const ROW: KuznyechikRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_block_by_block!(encrypt: encrypt::<u128>, decrypt: decrypt::<u128>),
};
