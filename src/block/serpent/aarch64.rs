//! Serpent's kernels on AArch64: the portable rounds, on a word of several blocks at once.

use super::SerpentRow;
use super::portable::{self, RoundKeys};
use crate::engine::block::rust_kernels::rust_blocks;
use crate::kernel::row;
use crate::util::blocks::Blocks;
use crate::util::neon::{Words, for_each_batch, load};

fn encrypt<const SETS: usize>(keys: &RoundKeys, blocks: Blocks<'_, '_>) {
    for_each_batch::<SETS>(blocks, |batch| Words::unslice(portable::encrypt_words(keys, Words::slice(load(batch)))));
}

fn decrypt<const SETS: usize>(keys: &RoundKeys, blocks: Blocks<'_, '_>) {
    for_each_batch::<SETS>(blocks, |batch| Words::unslice(portable::decrypt_words(keys, Words::slice(load(batch)))));
}

pub(super) static ROWS: &[SerpentRow] = &[
    row! {
        name: "neon-sliced-16", width: 16, features: [], timing: Constant,
        functions: rust_blocks!(encrypt: encrypt::<4>, decrypt: decrypt::<4>, frames: VECTOR_FRAMES),
    },
    row! {
        name: "neon-sliced-8", width: 8, features: [], timing: Constant,
        functions: rust_blocks!(encrypt: encrypt::<2>, decrypt: decrypt::<2>, frames: VECTOR_FRAMES),
    },
    portable::ROW,
];
