//! GCM, OCB and CCM for `armv8-aes-8`. As in `modes.rs`, each function has the contract of its entry point.

use super::modes::{Chain, Run, WIDTH, counting};
use crate::cpu::proof::Armv8Aes;
use crate::engine::block::aead::{CcmFn, FusedAead, GcmFn, GcmRun, OcbFn, OcbKeys, Walk};
use crate::engine::block::rust_kernels::{BLOCK_FRAMES, VECTOR_FRAMES};
use crate::engine::pmull;
use crate::kernel::abi::intrinsics_fn;
use crate::util::blocks::Block;
use crate::util::neon::Bytes;

const _: () = assert!(WIDTH == pmull::WIDTH, "a batch takes one reduction");

pub(super) const FUSED_AEAD: Option<FusedAead> = Some(FusedAead {
    gcm_encrypt: intrinsics_fn!(GcmFn, gcm::<false>, (schedule, output, input, bytes, run, table), frames: VECTOR_FRAMES),
    gcm_decrypt: intrinsics_fn!(GcmFn, gcm::<true>, (schedule, output, input, bytes, run, table), frames: VECTOR_FRAMES),
    takes_whole_gcm: false,
    gcm_siv_decrypt: None,
    ocb_encrypt: intrinsics_fn!(OcbFn, ocb::<false>, (schedule, output, input, blocks, walk, keys), frames: BLOCK_FRAMES),
    ocb_decrypt: intrinsics_fn!(OcbFn, ocb::<true>, (schedule, output, input, blocks, walk, keys), frames: BLOCK_FRAMES),
    ccm_encrypt: intrinsics_fn!(CcmFn, ccm::<false>, (schedule, output, input, blocks, mac, counter), frames: BLOCK_FRAMES),
    ccm_decrypt: intrinsics_fn!(CcmFn, ccm::<true>, (schedule, output, input, blocks, mac, counter), frames: BLOCK_FRAMES),
});

#[target_feature(enable = "aes")]
unsafe fn gcm<const DECRYPT: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    bytes: usize,
    gcm: &GcmRun,
    _table: *mut u8,
) {
    let aes = Armv8Aes::enabled();
    let (mut mode, last) = (counting::<true>(gcm.counter.value().to_le_bytes()), bytes / (16 * WIDTH) - 1);
    let ciphertext = if DECRYPT { input } else { output }.cast::<[_; WIDTH]>();
    // SAFETY: the contract of `GcmFn`. Each batch of ciphertext is hashed after it is written, or before it is overwritten.
    unsafe {
        let (mut run, mut hash) = (Run::<false>::new(aes, schedule, output, input), Bytes::new((*gcm.hash).0));
        if !DECRYPT {
            run.step::<WIDTH>(&mut mode, &mut drop);
        }
        for batch in 0..last + usize::from(DECRYPT) {
            hash = pmull::absorb::<true>(aes, &*gcm.powers, hash, &*ciphertext.add(batch));
            run.step::<WIDTH>(&mut mode, &mut drop);
        }
        if !DECRYPT {
            hash = pmull::absorb::<true>(aes, &*gcm.powers, hash, &*ciphertext.add(last));
        }
        (*gcm.hash).0 = hash.to_array();
    }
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

/// The keystream runs a block ahead, between the rounds of the MAC.
#[target_feature(enable = "aes")]
unsafe fn ccm<const DECRYPT: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    mac: &mut Block,
    counter: &mut Block,
) {
    // SAFETY: the contract of `CcmFn`.
    let Run { rounds, output, input } = unsafe { Run::<false>::new(Armv8Aes::enabled(), schedule, output, input) };
    let (mut chain, first) = (Chain::new(rounds, mac.0), u128::from_be_bytes(counter.0));
    let [mut keystream] = rounds.run([Bytes::new(counter.0)], rounds.first_key);
    for index in 0..blocks {
        // SAFETY: likewise.
        let text = Bytes::new(unsafe { input.add(index).read() });
        let result = text ^ rounds.last_key() ^ keystream;
        // SAFETY: likewise.
        unsafe { output.add(index).write(result.to_array()) };
        let count = (first as u64).wrapping_add(index as u64 + 1);
        let mut next = [Bytes::new((first >> 64 << 64 | u128::from(count)).to_be_bytes())];
        rounds.round(&mut next, rounds.first_key);
        [chain.state, keystream] = rounds.after_first([chain.start(if DECRYPT { result } else { text }), next[0]]);
    }
    (mac.0, counter.0) = (chain.value(), (keystream ^ rounds.last_key()).to_array());
}
