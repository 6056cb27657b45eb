//! GCM and OCB for `armv8-aes-8`. As in `modes.rs`, each function has the contract of its entry point.

use super::modes::{Run, WIDTH, counting};
use crate::cpu::proof::Armv8Aes;
use crate::engine::block::aead::{FusedAead, GcmFn, GcmRun, OcbFn, OcbKeys, Walk};
use crate::engine::block::rust_kernels::{BLOCK_FRAMES, VECTOR_FRAMES};
use crate::engine::pmull;
use crate::kernel::abi::intrinsics_fn;
use crate::util::neon::Bytes;

const _: () = assert!(WIDTH == pmull::WIDTH, "a batch takes one reduction");

pub(super) const FUSED_AEAD: Option<FusedAead> = Some(FusedAead {
    gcm: intrinsics_fn!(GcmFn, gcm, (schedule, output, input, blocks, run, table), frames: VECTOR_FRAMES),
    ocb_encrypt: intrinsics_fn!(OcbFn, ocb::<false>, (schedule, output, input, blocks, walk, keys), frames: BLOCK_FRAMES),
    ocb_decrypt: intrinsics_fn!(OcbFn, ocb::<true>, (schedule, output, input, blocks, walk, keys), frames: BLOCK_FRAMES),
});

#[target_feature(enable = "aes")]
unsafe fn gcm(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    gcm: &mut GcmRun,
    _table: *mut u8,
) {
    let (aes, mut mode, mut hash) = (Armv8Aes::enabled(), counting(gcm.counter.0), Bytes::new(gcm.hash.0.0));
    // SAFETY: the contract of `GcmFn`. Each batch of the text is hashed before anything overwrites it.
    unsafe {
        let mut run = Run::<false>::new(aes, schedule, output, input);
        for batch in 0..blocks / WIDTH {
            hash = pmull::absorb(aes, &*gcm.powers, hash, &*gcm.text.cast::<[_; WIDTH]>().add(batch));
            run.step::<WIDTH>(&mut mode, &mut drop);
        }
    }
    gcm.hash.0.0 = hash.to_array();
}

#[target_feature(enable = "aes")]
unsafe fn ocb<const DECRYPT: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    walk: &mut Walk,
    keys: &OcbKeys,
) {
    let (mut offset, mut number) = (Bytes::new(walk.offset.0), walk.blocks);
    let (mut input_sum, mut output_sum) = (Bytes::new(walk.checksum.0), Bytes::new(walk.checksum.0));
    let mode = |block| {
        number += 1;
        offset ^= Bytes::new(keys.levels[number.trailing_zeros() as usize % keys.levels.len()].0);
        input_sum ^= block;
        [block ^ offset, offset]
    };
    // SAFETY: the contract of `OcbFn`.
    unsafe {
        Run::<DECRYPT>::new(Armv8Aes::enabled(), schedule, output, input).parallel(blocks, mode, |x| output_sum ^= x);
    }
    walk.checksum.0 = if DECRYPT { output_sum } else { input_sum }.to_array();
}
