//! The compression function as Dobbertin, Bosselaers and Preneel give it: two lines of five rounds of sixteen steps.

use crate::engine::hash::{HashRow, rust_compress};
use crate::kernel::row;
use crate::util::{table, unrolled, words};

/// For each line and round.
pub(super) static CONSTANTS: [[u32; 5]; 2] =
    [[0, 0x5a82_7999, 0x6ed9_eba1, 0x8f1b_bcdc, 0xa953_fd4e], [0x50a2_8be6, 0x5c4d_d124, 0x6d70_3ef3, 0x7a6d_76e9, 0]];

// The next two have a hexadecimal digit for each of sixteen entries, so that the assembly can read them too.

/// The permutation ρ, which takes the order of the message's words from one round to the next.
pub(super) const RHO: u64 = 0x74d1_a6f3_c095_2eb8;

/// For each round, the rotation that goes with each word of the message.
pub(super) const ROTATIONS: [u64; 5] =
    [0xbefc_5879_bdef_6798, 0xcdbf_6997_cfbd_7877, 0xdfeb_7768_dedc_5569, 0xebce_8655_fcfe_9986, 0xfcdd_9586_ebcb_8655];

const fn entry(digits: u64, index: usize) -> usize {
    (digits >> (60 - 4 * index) & 15) as usize
}

/// For each line, round and step: the word of the message, and the rotation.
const STEPS: [[[(usize, u32); 16]; 5]; 2] = table!(|line| {
    let mut order = table!(|step| if line == 0 { step } else { (9 * step + 5) % 16 }; 0, 16);
    table!(|round| {
        let steps = table!(|step| (order[step], entry(ROTATIONS[round], order[step]) as u32); (0, 0), 16);
        order = table!(|step| entry(RHO, order[step]); 0, 16);
        steps
    }; [(0, 0); 16], 5)
}; [[(0, 0); 16]; 5], 2);

#[cfg_attr(optimised, inline(always))]
fn step([a, b, c, d, e]: [u32; 5], message: &[u32; 16], line: usize, round: usize, step: usize) -> [u32; 5] {
    let logic = match [round, 4 - round][line] {
        0 => b ^ (c ^ d),
        1 => d ^ b & (c ^ d),
        2 => (b | !c) ^ d,
        3 => (c & !d).wrapping_add(b & d),
        _ => b ^ (c | !d),
    };
    let (word, bits) = STEPS[line][round][step];
    let sum = a.wrapping_add(message[word]).wrapping_add(CONSTANTS[line][round]).wrapping_add(logic);
    [e, sum.rotate_left(bits).wrapping_add(e), b, c.rotate_left(10), d]
}

fn compress(state: &mut [u32; 5], block: &[u8; 64]) {
    let (message, mut left, mut right) = (words::from_le(block), *state, *state);
    unrolled!(round in 0 1 2 3 4 => {
        unrolled!(at in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => {
            (left, right) = (step(left, &message, 0, round, at), step(right, &message, 1, round, at));
        });
    });
    *state = core::array::from_fn(|at| {
        state[(at + 1) % 5].wrapping_add(left[(at + 2) % 5]).wrapping_add(right[(at + 3) % 5])
    });
}

pub(super) const ROW: HashRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_compress!(compress),
};
