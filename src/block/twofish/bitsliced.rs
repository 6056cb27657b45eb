//! Constant-time Twofish in general registers, 64 blocks at once. It computes the S-boxes from their 4-bit tables.

use super::TwofishRow;
use super::portable::{Expanded, MDS_COLUMNS, MDS_FACTORS, MDS_MODULUS, NIBBLE_TABLES, Q_ORDER};
use crate::engine::block::rust_kernels::rust_blocks;
use crate::kernel::row;
use crate::util::bitslice::{self, Planes, apply, through_box, xor};
use crate::util::blocks::Blocks;
use crate::util::gf256::Affine;
use crate::util::sliced_words::Sliced;
use crate::util::words::Arithmetic;
use core::array::from_fn;

type Nibble = [u64; 4];

#[inline(always)]
fn mix([a0, a1, a2, a3]: Nibble, [b0, b1, b2, b3]: Nibble) -> [Nibble; 2] {
    [[a0 ^ b0, a1 ^ b1, a2 ^ b2, a3 ^ b3], [a0 ^ b1, a1 ^ b2, a2 ^ b3, a3 ^ b0 ^ a0]]
}

/// q0 or q1, and then the key byte.
#[inline(never)]
fn permute<const Q: usize>(x: &mut Planes, key: &Planes) {
    let [x0, x1, x2, x3, x4, x5, x6, x7] = *x;
    let [a, b] = mix([x4, x5, x6, x7], [x0, x1, x2, x3]);
    let [a, b] = mix(through_box!(NIBBLE_TABLES[Q][0], a), through_box!(NIBBLE_TABLES[Q][1], b));
    let ([y0, y1, y2, y3], [y4, y5, y6, y7]) =
        (through_box!(NIBBLE_TABLES[Q][2], a), through_box!(NIBBLE_TABLES[Q][3], b));
    *x = xor([y0, y1, y2, y3, y4, y5, y6, y7], *key);
}

/// `keys` has a word for each of the last stages, of which the very last is zero.
#[inline(never)]
fn g(x: &Sliced, keys: &[Sliced]) -> Sliced {
    const TIMES: [Affine; 2] =
        [Affine::multiply_by(MDS_FACTORS[1], MDS_MODULUS), Affine::multiply_by(MDS_FACTORS[2], MDS_MODULUS)];
    let (mut bytes, mut rows) = (*x.bytes(), [[0; 8]; 4]);
    for (stage, key) in (5 - keys.len()..).zip(keys) {
        for ((byte, key), order) in bytes.iter_mut().zip(key.bytes()).zip(&Q_ORDER) {
            if order[stage] == 0 { permute::<0>(byte, key) } else { permute::<1>(byte, key) }
        }
    }
    for (byte, column) in bytes.into_iter().zip(&MDS_COLUMNS) {
        let products = [byte, apply(TIMES[0], byte), apply(TIMES[1], byte)];
        rows.iter_mut().zip(column).for_each(|(row, factor)| *row = xor(*row, products[*factor]));
    }
    Sliced::from_bytes(rows)
}

// These two make large copies, which as part of their caller would lie above the frames of `g`.
#[inline(never)]
fn whiten(expanded: &Expanded, x: &mut [Sliced; 4], second: bool) {
    *x = expanded.whiten(*x, second);
}

#[inline(never)]
fn finish_round<const DECRYPT: bool>(expanded: &Expanded, x: &mut [Sliced; 4], number: usize, results: &[Sliced; 2]) {
    *x = expanded.mix::<DECRYPT, _>(*x, number, *results);
}

#[inline(always)]
fn process<const DECRYPT: bool>(expanded: &Expanded, blocks: Blocks<'_, '_>) {
    in_either_direction(expanded, blocks, DECRYPT);
}

/// One copy serves both, since it is slow to compile.
#[inline(never)]
fn in_either_direction(expanded: &Expanded, blocks: Blocks<'_, '_>, decrypts: bool) {
    let finish_round = if decrypts { finish_round::<true> } else { finish_round::<false> };
    let keys: [Sliced; 5] =
        from_fn(|stage| expanded.sbox_keys.get(stage).map_or(0, |key| u32::from_le_bytes(*key)).into());
    let keys = &keys[4 - expanded.key_words as usize..];
    bitslice::for_each_batch(blocks, |batch: &mut [Planes; 16]| {
        let x = Sliced::words_of(batch);
        whiten(expanded, x, decrypts);
        for number in 0..16 {
            let results = [g(&x[0], keys), g(&x[1].rotate_left(8), keys)];
            finish_round(expanded, x, number, &results);
        }
        x.swap(0, 2);
        x.swap(1, 3);
        whiten(expanded, x, !decrypts);
    });
}

pub(super) const ROW: TwofishRow = row! {
    name: "scalar-bitsliced-64", width: 64, features: [], timing: Constant, any_count: true,
    functions: rust_blocks!(encrypt: process::<false>, decrypt: process::<true>, frames: BITSLICED_FRAMES),
};
