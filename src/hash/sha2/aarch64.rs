//! The kernels of SHA-256 and SHA-512 on AArch64.

#![allow(unsafe_code)]

mod instructions;

use super::portable;
use crate::cpu::proof::{Armv8Sha2, Armv8Sha512};
use crate::engine::hash::{CompressFn, HashFunctions, HashRow, IterateFn};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;
use crate::util::neon::Bytes;
use core::array::from_fn;
use core::mem::transmute_copy;
use instructions::Sha2;

/// States as the engine lays them out.
type Interleaved<Word, const LANES: usize> = [[Word; LANES]; 8];

#[inline(always)]
fn vectors<H: Sha2<N>, const N: usize>(words: [H::Word; 8]) -> [Bytes; N] {
    const { assert!(size_of::<[H::Word; 8]>() == 16 * N) };
    // SAFETY: both are that many plain bytes.
    unsafe { transmute_copy(&words) }
}

#[inline(always)]
fn separate<H: Sha2<N>, const N: usize, const LANES: usize>(
    states: &Interleaved<H::Word, LANES>,
) -> [[Bytes; N]; LANES] {
    from_fn(|lane| vectors::<H, N>(from_fn(|word| states[word][lane])))
}

#[inline(always)]
fn interleave<H: Sha2<N>, const N: usize, const LANES: usize>(
    states: [[Bytes; N]; LANES],
) -> Interleaved<H::Word, LANES> {
    // SAFETY: the reverse of `vectors`.
    let states: [[H::Word; 8]; LANES] = unsafe { transmute_copy(&states) };
    from_fn(|word| from_fn(|lane| states[lane][word]))
}

/// # Safety
/// As for a [`CompressFn`] of this many lanes.
#[inline(always)]
unsafe fn compress<H: Sha2<N>, const N: usize, const LANES: usize>(
    hash: H,
    states: *mut u8,
    messages: *const *const u8,
    blocks: usize,
) {
    // SAFETY: the caller's promise.
    let (states, messages) = unsafe { (&mut *states.cast(), *messages.cast::<[*const [[Bytes; N]; 2]; LANES]>()) };
    let mut working = separate::<H, N, LANES>(states);
    for index in 0..blocks {
        // SAFETY: the caller's promise.
        let blocks = messages.map(|message| unsafe { message.add(index).read_unaligned() });
        hash.compress(&mut working, blocks.map(|block| block.map(|half| half.map(H::reverse_each_word))));
    }
    *states = interleave::<H, N, LANES>(working);
}

/// # Safety
/// As for an [`IterateFn`] of this many lanes.
#[inline(always)]
unsafe fn iterate<H: Sha2<N>, const N: usize, const LANES: usize>(hash: H, chains: *mut u8, rounds: usize) {
    // SAFETY: the caller's promise.
    let [inner, outer, last, sum] = unsafe { &mut *chains.cast::<[Interleaved<H::Word, LANES>; 4]>() };
    // Each message is a digest after a block of key, so its length is that of three states.
    let mut padding = vectors::<H, N>(from_fn(|word| H::Word::from(if word == 7 { 3 * 128 * N as u16 } else { 0 })));
    padding[0] = H::reverse_each_word(Bytes::new(0x80_u128.to_le_bytes()));
    let keys = [&*inner, &*outer].map(separate::<H, N, LANES>);
    let [mut digests, mut sums] = [&*last, &*sum].map(separate::<H, N, LANES>);
    for _ in 0..rounds {
        for key in &keys {
            let blocks = digests.map(|digest| [digest, padding]);
            digests = *key;
            hash.compress(&mut digests, blocks);
        }
        sums = from_fn(|lane| from_fn(|at| sums[lane][at] ^ digests[lane][at]));
    }
    [*last, *sum] = [digests, sums].map(interleave::<H, N, LANES>);
}

macro_rules! functions {
    (token: $Token:ident, feature: $feature:literal, vectors: $N:literal, lanes: $LANES:literal) => {{
        #[target_feature(enable = $feature)]
        unsafe fn compress_fn(states: *mut u8, messages: *const *const u8, blocks: usize) {
            // SAFETY: the contract of `CompressFn`.
            unsafe { compress::<_, $N, $LANES>($Token::enabled(), states, messages, blocks) }
        }
        #[target_feature(enable = $feature)]
        unsafe fn iterate_fn(chains: *mut u8, rounds: usize) {
            // SAFETY: the contract of `IterateFn`.
            unsafe { iterate::<_, $N, $LANES>($Token::enabled(), chains, rounds) }
        }
        HashFunctions {
            compress: intrinsics_fn!(CompressFn, compress_fn, (states, messages, blocks), frames: 1024),
            iterate: Some(intrinsics_fn!(IterateFn, iterate_fn, (chains, rounds), frames: 2048)),
        }
    }};
}

pub(super) static SHA256_ROWS: &[HashRow] = &[
    row! {
        name: "armv8-sha2-2", width: 2, features: [ARMV8_SHA2], timing: Constant,
        functions: functions!(token: Armv8Sha2, feature: "sha2", vectors: 2, lanes: 2),
    },
    row! {
        name: "armv8-sha2-1", width: 1, features: [ARMV8_SHA2], timing: Constant,
        functions: functions!(token: Armv8Sha2, feature: "sha2", vectors: 2, lanes: 1),
    },
    portable::SHA256_ROW,
];

pub(super) static SHA512_ROWS: &[HashRow] = &[
    row! {
        name: "armv8-sha512-2", width: 2, features: [ARMV8_SHA512], timing: Constant,
        functions: functions!(token: Armv8Sha512, feature: "sha3", vectors: 4, lanes: 2),
    },
    row! {
        name: "armv8-sha512-1", width: 1, features: [ARMV8_SHA512], timing: Constant,
        functions: functions!(token: Armv8Sha512, feature: "sha3", vectors: 4, lanes: 1),
    },
    portable::SHA512_ROW,
];
