//! The compression function as RFC 9106 gives it.

use crate::engine::argon2::{Argon2Functions, Argon2Row, BeginFn, Block, Scratch};
use crate::hash::blake2::portable::{ROTATIONS_B, round};
use crate::kernel::abi::kernel_abi;
use crate::kernel::row;
use crate::util::table;

type Words = [u64; 128];

fn word(block: &Block, at: usize) -> u64 {
    u64::from_le_bytes(block.as_chunks().0[at])
}

/// The permutation P on the eight pairs of words that start at `first`, and are `STEP` words apart.
fn permute<const STEP: usize>(words: &mut Words, first: usize) {
    let sum = |a: u64, b: u64| a.wrapping_add(b).wrapping_add((u64::from(a as u32) * u64::from(b as u32)) << 1);
    let words = &mut words[first..][..7 * STEP + 2];
    let mut v = table!(|at| words[at / 2 * STEP + at % 2]; 0, 16);
    round!(v, rotations: ROTATIONS_B, with_input: |_, a, b| sum(a, b), sum: sum);
    (0..16).for_each(|at| words[at / 2 * STEP + at % 2] = v[at]);
}

kernel_abi! {
    #[allow(unsafe_code)]
    unsafe fn whole(_: *mut Scratch, output: *mut Block, old: *const Block, first: *const Block, second: *const Block) {
        // SAFETY: the contract of `BeginFn`. `old` is not borrowed when the output is written.
        let (old, first, second) = unsafe { (&*old, &*first, &*second) };
        let mut words: Words = core::array::from_fn(|at| word(first, at) ^ word(second, at));
        let addend: Words = core::array::from_fn(|at| words[at] ^ word(old, at));
        (0..8).for_each(|row| permute::<2>(&mut words, 16 * row));
        (0..8).for_each(|column| permute::<16>(&mut words, 2 * column));
        // SAFETY: the same.
        let output = unsafe { &mut *output }.as_chunks_mut().0;
        (0..128).for_each(|at| output[at] = (words[at] ^ addend[at]).to_le_bytes());
    }
}

pub(super) const ROW: Argon2Row = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: Argon2Functions { begin: BeginFn::new(whole), finish: None },
};
