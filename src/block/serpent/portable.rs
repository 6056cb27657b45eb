//! Serpent in its bit-sliced description.
//!
//! The circuits leave out each S-box's value at zero. That constant passes through the linear layer, so the next
//! round key carries it instead, for decryption as well.

use super::SerpentRow;
use super::circuits::*;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::kernel::row;
use crate::util::words::{self, Word, xor};
use crate::util::{table, unrolled};

pub(crate) type Words = [u32; 4];
pub(super) type RoundKeys = [Words; 33];

/// S(0) of each S-box, with every bit spread over a word.
pub(crate) const AT_ZERO: [Words; 8] = {
    let values = [3, 15, 8, 0, 1, 15, 7, 1];
    table!(|sbox| table!(|bit| u32::MAX * (values[sbox] >> bit & 1); 0, 4); [0; 4], 8)
};

#[cfg_attr(optimised, inline(always))]
pub(crate) fn linear<W: Word>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let (a, c) = (a.rotate_left(13), c.rotate_left(3));
    let (b, d) = ((b ^ a ^ c).rotate_left(1), (d ^ c ^ a << 3).rotate_left(7));
    [(a ^ b ^ d).rotate_left(5), b, (c ^ d ^ b << 7).rotate_left(22), d]
}

#[cfg_attr(optimised, inline(always))]
fn inverse_linear<W: Word>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let (a, c) = (a.rotate_right(5) ^ b ^ d, c.rotate_right(22) ^ d ^ b << 7);
    [a.rotate_right(13), b.rotate_right(1) ^ a ^ c, c.rotate_right(3), d.rotate_right(7) ^ c ^ a << 3]
}

#[cfg_attr(optimised, inline(always))]
fn sbox<W: Word>(index: usize, x: [W; 4]) -> [W; 4] {
    match index % 8 {
        0 => sbox_0(x),
        1 => sbox_1(x),
        2 => sbox_2(x),
        3 => sbox_3(x),
        4 => sbox_4(x),
        5 => sbox_5(x),
        6 => sbox_6(x),
        _ => sbox_7(x),
    }
}

#[cfg_attr(optimised, inline(always))]
fn inverse_sbox<W: Word>(index: usize, x: [W; 4]) -> [W; 4] {
    match index % 8 {
        0 => inverse_sbox_0(x),
        1 => inverse_sbox_1(x),
        2 => inverse_sbox_2(x),
        3 => inverse_sbox_3(x),
        4 => inverse_sbox_4(x),
        5 => inverse_sbox_5(x),
        6 => inverse_sbox_6(x),
        _ => inverse_sbox_7(x),
    }
}

/// The first `COUNT` round keys, for a key of at most 32 bytes.
#[inline(always)]
pub(crate) fn round_keys<const COUNT: usize>(key: &[u8]) -> [Words; COUNT] {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let mut padded: [u8; 32] = words::padded(key);
    if let Some(byte) = padded.get_mut(key.len()) {
        *byte = 1;
    }
    let mut w: [u32; 8] = words::from_le(&padded);
    let mut keys = [[0; 4]; COUNT];
    'rounds: for first in (0..COUNT).step_by(8) {
        unrolled!(step in 0 1 2 3 4 5 6 7 => {
            let round = first + step;
            if round == COUNT {
                break 'rounds;
            }
            let prekey = core::array::from_fn(|word| {
                let (at, count) = ((4 * step + word) % 8, (4 * round + word) as u32);
                w[at] = (w[at] ^ w[(at + 3) % 8] ^ w[(at + 5) % 8] ^ GOLDEN_RATIO ^ count ^ w[(at + 7) % 8]).rotate_left(11);
                w[at]
            });
            let left_out = match round {
                0 => [0; 4],
                32 => AT_ZERO[7],
                _ => linear(AT_ZERO[(step + 7) % 8]),
            };
            keys[round] = xor(sbox(11 - step, prekey), xor(AT_ZERO[(11 - step) % 8], left_out));
        });
    }
    keys
}

/// A round with its linear layer. The result lacks `linear(AT_ZERO[index % 8])`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn round<W: Word>(index: usize, x: [W; 4], key: Words) -> [W; 4] {
    linear(sbox(index, xor(x, key)))
}

#[inline(always)]
pub(super) fn encrypt_words<W: Word>(keys: &RoundKeys, mut x: [W; 4]) -> [W; 4] {
    for (group, keys) in keys.as_chunks::<8>().0.iter().enumerate() {
        unrolled!(index in 0 1 2 3 4 5 6 => { x = round(index, x, keys[index]) });
        x = sbox_7(xor(x, keys[7]));
        if group == 3 {
            break;
        }
        x = linear(x);
    }
    xor(x, keys[32])
}

#[inline(always)]
pub(super) fn decrypt_words<W: Word>(keys: &RoundKeys, x: [W; 4]) -> [W; 4] {
    let mut x = xor(x, keys[32]);
    for (group, keys) in keys.as_chunks::<8>().0.iter().enumerate().rev() {
        unrolled!(index in 7 6 5 4 3 2 1 0 => {
            x = xor(inverse_sbox(index, x), keys[index]);
            if index > 0 || group > 0 {
                x = inverse_linear(x);
            }
        });
    }
    x
}

#[inline(always)]
pub(super) fn encrypt(keys: &RoundKeys, block: [u8; 16]) -> [u8; 16] {
    words::to_le(encrypt_words(keys, words::from_le(&block)))
}

#[inline(always)]
pub(super) fn decrypt(keys: &RoundKeys, block: [u8; 16]) -> [u8; 16] {
    words::to_le(decrypt_words(keys, words::from_le(&block)))
}

pub(super) const ROW: SerpentRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_block_by_block!(encrypt: encrypt, decrypt: decrypt),
};
