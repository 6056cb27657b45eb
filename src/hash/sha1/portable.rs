//! The compression function as FIPS 180-4 gives it.

use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::{unrolled, words};

/// One for each twenty rounds.
pub(super) static CONSTANTS: [u32; 4] = [0x5a82_7999, 0x6ed9_eba1, 0x8f1b_bcdc, 0xca62_c1d6];

fn compress(state: &mut [u32; 5], block: &[u8; 64]) {
    let (mut w, mut working): ([u32; 16], _) = (words::from_be(block), *state);
    unrolled!(stage in 0 1 2 3 => {
        unrolled!(step in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 => {
            let t = 20 * stage + step;
            if t >= 16 {
                w[t % 16] = (w[t % 16] ^ w[(t + 2) % 16] ^ w[(t + 8) % 16] ^ w[(t + 13) % 16]).rotate_left(1);
            }
            let [a, b, c, d, e] = working;
            let logic = match stage {
                0 => d ^ b & (c ^ d),
                2 => (c & d).wrapping_add(b & (c ^ d)),
                _ => b ^ c ^ d,
            };
            let sum = e.wrapping_add(CONSTANTS[stage]).wrapping_add(w[t % 16]).wrapping_add(logic);
            working = [sum.wrapping_add(a.rotate_left(5)), a, b.rotate_left(30), c, d];
        });
    });
    *state = core::array::from_fn(|index| state[index].wrapping_add(working[index]));
}

pub(super) const ROW: HashRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_compress!(compress),
};
