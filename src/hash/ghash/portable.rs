//! GHASH and POLYVAL by integer multiplication, which is constant-time wherever the CPU's multiplier is.

#![allow(unsafe_code)]

use crate::cpu::without_residue;
use crate::engine::universal::ghash::{Ghash, Powers};
use crate::engine::universal::{ExpandFn, Functions, Universal, UniversalRow, UpdateFn};
use crate::kernel::abi::kernel_abi;
use crate::kernel::row;
use crate::util::blocks::{Block, block, in_byte_order, number};
use crate::util::unrolled;
use cipher::consts::U16;
use core::mem::MaybeUninit;

const fn row<A: Universal>(functions: Functions<A>) -> UniversalRow<A> {
    row! { name: "portable", width: 1, features: [], timing: Constant, functions: functions }
}

pub(super) const GHASH: UniversalRow<Ghash> =
    row(Functions { expand: ExpandFn::new(expand), update: UpdateFn::new(update), message: None });

/// For a bare key. GHASH `REFLECTS` its blocks, and POLYVAL does not.
pub(super) const fn bare<A: Universal<Key = Block, Sum = Block>, const REFLECTS: bool>() -> UniversalRow<A> {
    row(Functions { expand: (), update: UpdateFn::new(bare_update::<REFLECTS>), message: None })
}

kernel_abi! {
    /// A batch of one needs only the key itself.
    unsafe fn expand(powers: &mut MaybeUninit<Powers>, low: u64, high: u64) {
        Powers::start(powers, low, high);
    }
}

kernel_abi! {
    unsafe fn update(powers: &Powers, hash: &mut Block, text: *const Block, blocks: usize) {
        // SAFETY: the same contract.
        unsafe { bare_update::<true>(&powers.0[0], hash, text, blocks) }
    }
}

kernel_abi! {
    unsafe fn bare_update<const REFLECTS: bool>(key: &Block, hash: &mut Block, text: *const Block, blocks: usize) {
        // SAFETY: the contract of `UpdateFn`.
        let text = unsafe { core::slice::from_raw_parts(text, blocks) };
        without_residue::<1536>(|| {
            let (key, elements) = (number(key), text.iter().map(|next| in_byte_order::<U16, REFLECTS>(number(next))));
            *hash = block(elements.fold(number(hash), |sum, next| multiply(sum ^ next, key)));
        });
    }
}

/// The product over x^128, modulo x^128 + x^127 + x^126 + x^121 + 1.
#[inline(always)]
fn multiply(a: u128, b: u128) -> u128 {
    let ([a_low, a_high], [b_low, b_high]) = ([a as u64, (a >> 64) as u64], [b as u64, (b >> 64) as u64]);
    let (low, high) = (carry_less(a_low, b_low), carry_less(a_high, b_high));
    let middle = carry_less(a_low ^ a_high, b_low ^ b_high) ^ low ^ high;
    high ^ over_x_64(middle ^ over_x_64(low))
}

/// Adds the multiple of the modulus that clears the low half, and drops that half.
#[inline(always)]
fn over_x_64(value: u128) -> u128 {
    let low = u128::from(value as u64);
    value.rotate_right(64) ^ low << 63 ^ low << 62 ^ low << 57
}

/// In an integer product of every fourth bit of each factor, the carries stay in the three bits between those that
/// count (Pornin's method). That holds for sums of up to 15 terms, so the lowest four bits of `a` go separately.
#[inline(always)]
fn carry_less(a: u64, b: u64) -> u128 {
    const EVERY_FOURTH: u128 = u128::MAX / 15;
    let part = |factor: u64, first: usize| u128::from(factor & (EVERY_FOURTH as u64) << first);
    let mut product = 0;
    unrolled!(first in 0 1 2 3 => {
        let mut sum = 0;
        unrolled!(of_a in 0 1 2 3 => {
            sum ^= part(a & !15, of_a).wrapping_mul(part(b, (first + 4 - of_a) % 4));
        });
        product ^= sum & EVERY_FOURTH << first ^ u128::from(a & 15).wrapping_mul(part(b, first));
    });
    product
}
