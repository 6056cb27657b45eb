//! The kernels of GHASH and POLYVAL on AArch64.

#![allow(unsafe_code)]

use super::{BareGhash, Polyval, portable};
use crate::cpu::proof::Armv8Aes;
use crate::engine::pmull::{Products, WIDTH, absorb, halves_added};
use crate::engine::universal::ghash::{Ghash, Powers};
use crate::engine::universal::{ExpandFn, Functions, Universal, UniversalRow, UpdateFn};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::blocks::{Block, number};
use crate::util::neon::Bytes;
use core::mem::MaybeUninit;

/// Makes the powers up to `count`.
#[inline]
#[target_feature(enable = "aes")]
fn some_powers(powers: &mut MaybeUninit<Powers>, low: u64, high: u64, count: usize) -> &Powers {
    let powers = Powers::start(powers, low, high);
    for exponent in 1..=count {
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
    powers
}

#[target_feature(enable = "aes")]
fn expand(powers: &mut MaybeUninit<Powers>, low: u64, high: u64) {
    some_powers(powers, low, high, WIDTH);
}

/// Takes `BATCH` blocks at once, with the powers up to that.
///
/// # Safety
/// As for an [`UpdateFn`].
#[inline]
#[target_feature(enable = "aes")]
unsafe fn update<const REFLECTS: bool, const BATCH: usize>(
    powers: &Powers,
    hash: &mut Block,
    text: *const Block,
    blocks: usize,
) {
    // SAFETY: the caller's promise.
    let (batches, tail) = unsafe { core::slice::from_raw_parts(text.cast(), blocks) }.as_chunks::<BATCH>();
    let mut sum = Bytes::new(hash.0);
    for batch in batches {
        sum = absorb::<REFLECTS>(Armv8Aes::enabled(), powers, sum, batch);
    }
    hash.0 = absorb::<REFLECTS>(Armv8Aes::enabled(), powers, sum, tail).to_array();
}

/// A power costs as much as a block does alone, so one batch would not repay them.
///
/// # Safety
/// As for an [`UpdateFn`].
#[target_feature(enable = "aes")]
unsafe fn bare_update<const REFLECTS: bool>(key: &Block, hash: &mut Block, text: *const Block, blocks: usize) {
    let (mut place, key) = (MaybeUninit::uninit(), number(key));
    let (low, high) = (key as u64, (key >> 64) as u64);
    // SAFETY: the caller's promise.
    unsafe {
        if blocks <= WIDTH {
            update::<REFLECTS, 1>(some_powers(&mut place, low, high, 1), hash, text, blocks);
        } else {
            update::<REFLECTS, WIDTH>(some_powers(&mut place, low, high, WIDTH), hash, text, blocks);
        }
    }
}

const fn row<A: Universal>(functions: Functions<A>) -> UniversalRow<A> {
    row! {
        name: "armv8-pmull-8", width: 8, features: [ARMV8_AES], timing: Constant, own_tails: true, functions: functions,
    }
}

const fn bare<A: Universal<Key = Block, Sum = Block>, const REFLECTS: bool>() -> [UniversalRow<A>; 2] {
    let update = intrinsics_fn!(UpdateFn, bare_update::<REFLECTS>, (key, hash, text, blocks), frames: 1024);
    [row(Functions { expand: (), update, message: None }), portable::bare::<A, REFLECTS>()]
}

pub(super) static GHASH: &[UniversalRow<Ghash>] = &[
    row(Functions {
        expand: intrinsics_fn!(ExpandFn, expand, (powers, low, high), frames: 1024),
        update: intrinsics_fn!(UpdateFn, update::<true, WIDTH>, (powers, hash, text, blocks), frames: 1024),
        message: None,
    }),
    portable::GHASH,
];
pub(super) static BARE_GHASH: &[UniversalRow<BareGhash>] = &bare::<_, true>();
pub(super) static POLYVAL: &[UniversalRow<Polyval>] = &bare::<_, false>();
