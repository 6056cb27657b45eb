//! The kernels of SHA-256 and SHA-512 on AArch64. One message keeps the instructions' pipe busy, so neither has lanes.

#![allow(unsafe_code)]

mod instructions;

use super::portable;
use crate::cpu::proof::{Armv8Sha2, Armv8Sha512};
use crate::engine::hash::{CompressFn, HashFunctions, HashRow, IterateFn};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::neon::{Bytes, vectors};
use instructions::Sha2;

/// # Safety
/// As for a [`CompressFn`] of one lane.
#[inline(always)]
unsafe fn compress<H: Sha2<N>, const N: usize>(hash: H, state: *mut u8, messages: *const *const u8, blocks: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        let (state, message) = (state.cast::<[Bytes; N]>(), (*messages).cast::<[[Bytes; N]; 2]>());
        let mut working = state.read_unaligned();
        for index in 0..blocks {
            let block = message.add(index).read_unaligned();
            working = hash.compress(working, vectors!(|half| vectors!(|at| H::reverse_each_word(block[half][at]))));
        }
        state.write_unaligned(working);
    }
}

/// # Safety
/// As for an [`IterateFn`] of one lane.
#[inline(always)]
unsafe fn iterate<H: Sha2<N>, const N: usize>(hash: H, chain: *mut u8, rounds: usize) {
    let chain = chain.cast::<[[Bytes; N]; 4]>();
    // SAFETY: the caller's promise.
    let [inner, outer, mut last, mut sum] = unsafe { chain.read_unaligned() };
    // Each message is a block of key and a digest, which have the bits of three states.
    let mut padding = [Bytes::ZERO; N];
    padding[0] = H::reverse_each_word(Bytes::new(0x80_u128.to_le_bytes()));
    padding[N - 1] = H::reverse_each_word(Bytes::new((3 * 128 * N as u128).to_be_bytes()));
    for _ in 0..rounds {
        for key in &[inner, outer] {
            last = hash.compress(*key, [last, padding]);
        }
        sum = vectors!(|at| sum[at] ^ last[at]);
    }
    // SAFETY: the caller's promise.
    unsafe { chain.write_unaligned([inner, outer, last, sum]) };
}

macro_rules! functions {
    (token: $Token:ident, feature: $feature:literal) => {{
        #[target_feature(enable = $feature)]
        unsafe fn compress_fn(state: *mut u8, messages: *const *const u8, blocks: usize) {
            // SAFETY: the contract of `CompressFn`.
            unsafe { compress($Token::enabled(), state, messages, blocks) }
        }
        #[target_feature(enable = $feature)]
        unsafe fn iterate_fn(chain: *mut u8, rounds: usize) {
            // SAFETY: the contract of `IterateFn`.
            unsafe { iterate($Token::enabled(), chain, rounds) }
        }
        HashFunctions {
            compress: intrinsics_fn!(CompressFn, compress_fn, (state, messages, blocks), frames: 1536),
            iterate: Some(intrinsics_fn!(IterateFn, iterate_fn, (chain, rounds), frames: 2048)),
        }
    }};
}

pub(super) static SHA256_ROWS: &[HashRow] = &[
    row! {
        name: "armv8-sha2-1", width: 1, features: [ARMV8_SHA2], timing: Constant,
        functions: functions!(token: Armv8Sha2, feature: "sha2"),
    },
    portable::SHA256_ROW,
];

pub(super) static SHA512_ROWS: &[HashRow] = &[
    row! {
        name: "armv8-sha512-1", width: 1, features: [ARMV8_SHA512], timing: Constant,
        functions: functions!(token: Armv8Sha512, feature: "sha3"),
    },
    portable::SHA512_ROW,
];
