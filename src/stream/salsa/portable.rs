//! Salsa20 as Bernstein gives it.

use crate::engine::stream::{StreamRow, rust_stream};
use crate::kernel::row;
use crate::util::unrolled;
use crate::util::words::{self, Arithmetic};

/// The kernels count down from this by two.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Rounds(u32);

impl Rounds {
    pub const fn of(count: u32) -> Self {
        assert!(count as i32 > 0 && count.is_multiple_of(2), "Salsa has an even number of rounds, and at least two");
        Self(count)
    }
}

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Matrix {
    /// Words 8 and 9 are the block counter.
    pub words: [u32; 16],
    pub rounds: Rounds,
}

#[inline(always)]
pub(super) fn permute<W: Arithmetic>(mut x: [W; 16], rounds: Rounds) -> [W; 16] {
    for _ in 0..rounds.0 / 2 {
        // Columns, then rows. Each quarter-round starts on the diagonal. Taken one by one, they need few registers.
        unrolled!(half in 0 1 => {
            unrolled!(line in 0 1 2 3 => {
                unrolled!(step in 0 1 2 3 => {
                    let at = |place: usize| {
                        let across = (line + step + place) % 4;
                        if half == 0 { 4 * across + line } else { 4 * line + across }
                    };
                    x[at(1)] = x[at(1)] ^ x[at(0)].wrapping_add(x[at(3)]).rotate_left([7, 9, 13, 18][step]);
                });
            });
        });
    }
    x
}

#[inline(always)]
fn arrange(constants: &[u8; 16], k: [u32; 8], n: [u32; 4]) -> [u32; 16] {
    let c: [u32; 4] = words::from_le(constants);
    [c[0], k[0], k[1], k[2], k[3], c[1], n[0], n[1], n[2], n[3], c[2], k[4], k[5], k[6], k[7], c[3]]
}

const LONG_KEY: &[u8; 16] = b"expand 32-byte k";

/// HSalsa, on the first 16 bytes of `input`.
#[inline(always)]
pub(super) fn derive_key(key: [u32; 8], input: &[u8], rounds: Rounds) -> [u32; 8] {
    let mixed = permute(arrange(LONG_KEY, key, words::from_le(input)), rounds);
    [0, 5, 10, 15, 6, 7, 8, 9].map(|index| mixed[index])
}

impl Matrix {
    /// An IV of 24 bytes means XSalsa20.
    #[inline(always)]
    pub(super) fn new(key: &[u8], iv: &[u8], rounds: Rounds) -> Self {
        let constants = if key.len() == 16 { b"expand 16-byte k" } else { LONG_KEY };
        let halves: [[u32; 4]; 2] = [words::from_le(key), words::from_le(&key[key.len() - 16..])];
        let mut key = core::array::from_fn(|index| halves[index / 4][index % 4]);
        if iv.len() == 24 {
            key = derive_key(key, iv, rounds);
        }
        let [first, second] = words::from_le(&iv[iv.len() - 8..]);
        Self { words: arrange(constants, key, [first, second, 0, 0]), rounds }
    }

    #[inline(always)]
    pub(super) fn counter(&self) -> u64 {
        u64::from(self.words[9]) << 32 | u64::from(self.words[8])
    }

    #[inline(always)]
    pub(super) fn set_counter(&mut self, counter: u64) {
        (self.words[8], self.words[9]) = (counter as u32, (counter >> 32) as u32);
    }

    #[inline(always)]
    pub(super) fn next_block(&mut self) -> [u32; 16] {
        let mixed = permute(self.words, self.rounds);
        let block = core::array::from_fn(|index| mixed[index].wrapping_add(self.words[index]));
        self.set_counter(self.counter().wrapping_add(1));
        block
    }
}

pub(super) const ROW: StreamRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_stream!(next_block: Matrix::next_block),
};
