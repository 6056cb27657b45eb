//! The kernels of GHASH on AArch64.

#![allow(unsafe_code)]

use super::portable;
use crate::cpu::proof::Armv8Aes;
use crate::engine::pmull::{Products, WIDTH, absorb, halves_added};
use crate::engine::universal::ghash::{Ghash, Powers};
use crate::engine::universal::{ExpandFn, Functions, UniversalRow, UpdateFn};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::blocks::Block;
use crate::util::neon::Bytes;
use core::mem::MaybeUninit;

#[target_feature(enable = "aes")]
fn expand(powers: &mut MaybeUninit<Powers>, low: u64, high: u64) {
    let powers = Powers::start(powers, low, high);
    for exponent in 1..=WIDTH {
        let mut power = Bytes::new(powers.0[0].0);
        if exponent > 1 {
            // From two halves, so that few products wait for each other.
            let mut product = Products::new(Armv8Aes::enabled());
            product.add(Bytes::new(powers.0[exponent / 2 - 1].0), powers, exponent.div_ceil(2));
            power = product.reduce();
        }
        powers.0[exponent - 1].0 = power.to_array();
        powers.0[WIDTH + exponent - 1].0 = halves_added(power).to_array();
    }
}

/// # Safety
/// As for an [`UpdateFn`].
#[target_feature(enable = "aes")]
unsafe fn update(powers: &Powers, hash: &mut Block, text: *const Block, blocks: usize) {
    // SAFETY: the caller's promise.
    let (batches, tail) = unsafe { core::slice::from_raw_parts(text.cast(), blocks) }.as_chunks::<WIDTH>();
    let mut sum = Bytes::new(hash.0);
    for batch in batches {
        sum = absorb(Armv8Aes::enabled(), powers, sum, batch);
    }
    hash.0 = absorb(Armv8Aes::enabled(), powers, sum, tail).to_array();
}

pub(super) static ROWS: &[UniversalRow<Ghash>] = &[
    row! {
        name: "armv8-pmull-8", width: 8, features: [ARMV8_AES], timing: Constant, own_tails: true,
        functions: Functions {
            expand: intrinsics_fn!(ExpandFn, expand, (powers, low, high), frames: 1024),
            update: intrinsics_fn!(UpdateFn, update, (powers, hash, text, blocks), frames: 1024),
            message: None,
        },
    },
    portable::ROW,
];
