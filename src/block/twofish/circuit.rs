//! Constant-time Twofish in general registers, a block at a time, and its key set-up.
//!
//! h takes two words at once. Each of their sixteen nibbles has its own 4-bit table, evaluated as a polynomial.

use super::TwofishRow;
use super::portable::{Expanded, KeyLists, MDS_COLUMNS, MDS_MODULUS, NIBBLE_TABLES, Q_ORDER, Stages, subkey_pair};
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::kernel::row;
use crate::util::bitslice::Polynomial;
use crate::util::{table, unrolled};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const EACH_WORD: u64 = 1 << 32 | 1;

/// The two layers of each stage. The first has t0 in the high nibbles, and the second t2.
static LAYERS: [[Polynomial; 2]; 5] = table!(|stage| table!(|layer| Polynomial::through(table!(|x| {
    u64::from_le_bytes(table!(|byte| {
        let tables = &NIBBLE_TABLES[Q_ORDER[byte % 4][stage]];
        tables[2 * layer][x] << 4 | tables[2 * layer + 1][x]
    }; 0, 8))
}; 0, 16)); Polynomial::through([0; 16]), 2); [Polynomial::through([0; 16]); 2], 5);

/// Mixes the nibbles of each byte, and looks them up.
#[inline(always)]
fn substitute(layer: &Polynomial, x: u64) -> u64 {
    let (a, b) = (x >> 4 & (15 * EACH_BYTE), x & (15 * EACH_BYTE));
    let mixed = (a ^ b) << 4 | (a ^ b >> 1 & (7 * EACH_BYTE) ^ (a ^ b) << 3 & (8 * EACH_BYTE));
    let low_bits = |bit: u32| mixed >> bit & (0x11 * EACH_BYTE);
    let fill_nibbles = |bit: u32| (low_bits(bit) << 4).wrapping_sub(low_bits(bit));
    layer.at([fill_nibbles(0), fill_nibbles(1), fill_nibbles(2), fill_nibbles(3)])
}

#[inline(always)]
fn permute(stage: usize, x: u64) -> u64 {
    let y = substitute(&LAYERS[stage][1], substitute(&LAYERS[stage][0], x));
    y >> 4 & (15 * EACH_BYTE) | (y & (15 * EACH_BYTE)) << 4
}

/// The MDS matrix times each word. With x for {02}, its factor {5b} is 1 + 1/x², and {ef} is that + 1/x.
#[inline(always)]
fn mds(y: u64) -> u64 {
    // A shift and a subtraction fill the odd bytes, since a product may be a library call on small CPUs.
    let odd_bytes = |y: u64| ((y & EACH_BYTE) << 8).wrapping_sub(y & EACH_BYTE);
    let halve = |y: u64| y >> 1 & (0x7f * EACH_BYTE) ^ odd_bytes(y) & (u64::from(0x80 | MDS_MODULUS >> 1) * EACH_BYTE);
    let times_5b = y ^ halve(halve(y));
    let (products, mut sum) = ([y, times_5b, times_5b ^ halve(y)], 0);
    unrolled!(sbox in 0 1 2 3 => {
        unrolled!(row in 0 1 2 3 => {
            sum ^= (products[MDS_COLUMNS[sbox][row]] >> (8 * sbox) & (0xff * EACH_WORD)) << (8 * row);
        });
    });
    sum
}

/// h of two words, each under its own list.
#[inline(never)]
fn h(words: [u32; 2], first_stage: usize, lists: [&Stages; 2]) -> [u32; 2] {
    let join = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
    let [low, high] = lists;
    let keyed = |x: u64, stage: usize| permute(stage, x) ^ join([low[stage], high[stage]].map(u32::from_le_bytes));
    let x = (first_stage..4).fold(join(words), keyed);
    let results = mds(permute(4, x));
    [results as u32, (results >> 32) as u32]
}

/// This row needs no tables, so they stay empty.
pub(super) fn fill_subkeys(expanded: &mut Expanded, lists: &KeyLists) {
    for (pair, subkeys) in (0..).zip(&mut expanded.subkeys) {
        let numbers = [2 * pair * 0x0101_0101, (2 * pair + 1) * 0x0101_0101];
        let [even, odd] = h(numbers, lists.first_stage, [&lists.even, &lists.odd]);
        *subkeys = subkey_pair(even, odd);
    }
}

fn by_circuit<const DECRYPT: bool>(expanded: &Expanded, block: [u8; 16]) -> [u8; 16] {
    expanded.process::<DECRYPT>(block, |words| h(words, 4 - expanded.key_words as usize, [&expanded.sbox_keys; 2]))
}

pub(super) const ROW: TwofishRow = row! {
    name: "scalar-circuit-1", width: 1, features: [], timing: Constant,
    functions: rust_block_by_block!(encrypt: by_circuit::<false>, decrypt: by_circuit::<true>),
};
