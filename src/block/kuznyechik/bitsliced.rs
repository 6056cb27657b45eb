//! Kuznyechik on 64 blocks at once, in general registers.

use super::KuznyechikRow;
use super::linear::{COEFFICIENTS, MODULUS};
use super::portable::RoundKeys;
use crate::engine::block::rust_kernels::rust_blocks;
use crate::kernel::row;
use crate::util::bitslice::{self, Planes, apply, spread_byte, xor};
use crate::util::blocks::Blocks;
use crate::util::gf256::Affine;
use crate::util::gost_sbox::{inverse_pi, pi};
use crate::util::unrolled;

type Batch = [Planes; 16];

#[inline(never)]
fn add_key(batch: &mut Batch, key: &[u8; 16]) {
    for (planes, &byte) in batch.iter_mut().zip(key) {
        *planes = xor(*planes, spread_byte(byte));
    }
}

/// Each step of L's register overwrites its oldest byte. Its sum is by Horner's rule over the coefficients' bits.
#[inline(never)]
fn mix<const INVERSE: bool>(batch: &mut Batch) {
    let place = |index: usize| if INVERSE { index % 16 } else { 15 - index % 16 };
    for step in 0..16 {
        let mut terms = [batch[place(step)]; 9];
        for tap in 1..8 {
            terms[tap] = xor(batch[place(step + tap)], batch[place(step + 16 - tap)]);
        }
        terms[8] = batch[place(step + 8)];
        let mut sum = [0; 8];
        unrolled!(bit in 7 6 5 4 3 2 1 0 => {
            sum = apply(const { Affine::multiply_by(2, MODULUS) }, sum);
            unrolled!(tap in 0 1 2 3 4 5 6 7 8 => {
                if COEFFICIENTS[tap] >> bit & 1 == 1 {
                    sum = xor(sum, terms[tap]);
                }
            });
        });
        batch[place(step)] = sum;
    }
}

#[inline(never)]
fn encrypt([keys @ .., last]: &RoundKeys, blocks: Blocks<'_, '_>) {
    bitslice::for_each_batch(blocks, |batch: &mut Batch| {
        for key in keys {
            add_key(batch, key);
            batch.iter_mut().for_each(|planes| *planes = pi(*planes));
            mix::<false>(batch);
        }
        add_key(batch, last);
    });
}

#[inline(never)]
fn decrypt([keys @ .., last]: &RoundKeys, blocks: Blocks<'_, '_>) {
    bitslice::for_each_batch(blocks, |batch: &mut Batch| {
        add_key(batch, last);
        for key in keys.iter().rev() {
            mix::<true>(batch);
            batch.iter_mut().for_each(|planes| *planes = inverse_pi(*planes));
            add_key(batch, key);
        }
    });
}

pub(super) const ROW: KuznyechikRow = row! {
    name: "scalar-bitsliced-64", width: 64, features: [], timing: Constant, any_count: true,
    functions: rust_blocks!(encrypt: encrypt, decrypt: decrypt, frames: BITSLICED_FRAMES),
};
