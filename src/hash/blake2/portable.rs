//! The compression functions as RFC 7693 gives them.

use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::{table, unrolled};
use core::array::from_fn;

pub(super) static IV_B: [u64; 8] = [
    0x6a09_e667_f3bc_c908,
    0xbb67_ae85_84ca_a73b,
    0x3c6e_f372_fe94_f82b,
    0xa54f_f53a_5f1d_36f1,
    0x510e_527f_ade6_82d1,
    0x9b05_688c_2b3e_6c1f,
    0x1f83_d9ab_fb41_bd6b,
    0x5be0_cd19_137e_2179,
];

pub(super) static IV_S: [u32; 8] = table!(|at| (IV_B[at] >> 32) as u32; 0, 8);

/// For each round, the order of the message's words: a hexadecimal digit each, so that the assembly can read it too.
pub(super) const SIGMA: [u64; 10] = [
    0x0123_4567_89ab_cdef,
    0xea48_9fd6_1c02_b753,
    0xb8c0_52fd_ae36_7194,
    0x7931_dcbe_265a_40f8,
    0x9057_24af_e1bc_683d,
    0x2c6a_0b83_4d75_fe19,
    0xc51f_ed4a_0763_928b,
    0xdb7e_c139_50f4_862a,
    0x6fe9_b308_c2d7_14a5,
    0xa284_7615_fb9e_3cd0,
];

/// One round on sixteen `$words`: G on each column, and then on each diagonal. Argon2 has the same, with other sums.
/// `$with_input` is the sum that takes the round's next input, whose number it gets first.
macro_rules! round {
    ($words:ident, rotations: $rotations:expr, with_input: $with_input:expr, sum: $sum:expr) => {
        $crate::util::unrolled!(g in 0 1 2 3 4 5 6 7 => {
            let (a, slant) = (g % 4, g / 4);
            let (b, c, d) = (4 + (a + slant) % 4, 8 + (a + 2 * slant) % 4, 12 + (a + 3 * slant) % 4);
            $crate::util::unrolled!(half in 0 1 => {
                $words[a] = $with_input(2 * g + half, $words[a], $words[b]);
                $words[d] = ($words[d] ^ $words[a]).rotate_right($rotations[2 * half]);
                $words[c] = $sum($words[c], $words[d]);
                $words[b] = ($words[b] ^ $words[c]).rotate_right($rotations[2 * half + 1]);
            });
        })
    };
}

pub(crate) use round;

pub(crate) const ROTATIONS_B: [u32; 4] = [32, 24, 16, 63];

macro_rules! compression {
    (name: $name:ident, word: $Word:ty, iv: $iv:ident, rotations: $rotations:expr, rounds: $($round:literal)+) => {
        fn $name(state: &mut [$Word; 11], block: &[u8; 16 * size_of::<$Word>()]) {
            let message: [$Word; 16] = from_fn(|at| <$Word>::from_le_bytes(block.as_chunks().0[at]));
            let mut v: [$Word; 16] = from_fn(|at| if at < 8 { state[at] } else { $iv[at - 8] });
            (0..3).for_each(|at| v[12 + at] ^= state[8 + at]);
            unrolled!(round in $($round)+ => {
                let with_input = |input: usize, a: $Word, b: $Word| {
                    a.wrapping_add(message[(SIGMA[round] >> (60 - 4 * input) & 15) as usize]).wrapping_add(b)
                };
                round!(v, rotations: $rotations, with_input: with_input, sum: <$Word>::wrapping_add);
            });
            (0..8).for_each(|at| state[at] ^= v[at] ^ v[8 + at]);
            let (low, carry) = state[8].overflowing_add(block.len() as $Word);
            (state[8], state[9]) = (low, state[9].wrapping_add(carry.into()));
        }
    };
}

compression!(name: compress_s, word: u32, iv: IV_S, rotations: [16, 12, 8, 7], rounds: 0 1 2 3 4 5 6 7 8 9);
compression!(name: compress_b, word: u64, iv: IV_B, rotations: ROTATIONS_B, rounds: 0 1 2 3 4 5 6 7 8 9 0 1);

pub(super) const BLAKE2S_ROW: HashRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_compress!(compress_s),
};

pub(super) const BLAKE2B_ROW: HashRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_compress!(compress_b),
};
