//! Poly1305 on every kernel: the RFC's examples, the `poly1305` crate, and sums and limbs at their extremes.

use crate::common::{is_quick, random_bytes, runnable_names};
use hex_literal::hex;
use widecipher::Error;
use widecipher::cipher::consts::U16;
use widecipher::hash::Poly1305;
use widecipher::universal_hash::common::BlockSizeUser;
use widecipher::universal_hash::{KeyInit, UhfBackend, UhfClosure, UniversalHash, array::Array};

/// In one call, and with a sum that comes into the lanes from an earlier one.
fn gives(key: &[u8], message: &[u8], tag: [u8; 16]) {
    for kernel in runnable_names("Poly1305", Poly1305::kernels()) {
        let mut mac = Poly1305::with_kernel(key, kernel).unwrap();
        let label = format!("{kernel}, {} bytes, key {}", message.len(), hex::encode(key));
        assert_eq!(mac.clone().compute_unpadded(message), tag, "{label}");
        let (first, second) = message.split_at(message.len() / 32 * 16);
        mac.update_padded(first);
        assert_eq!(mac.compute_unpadded(second), tag, "{label}, in two halves");
    }
}

fn original(key: &[u8]) -> ::poly1305::Poly1305 {
    KeyInit::new_from_slice(key).unwrap()
}

fn agrees(key: &[u8], message: &[u8]) {
    gives(key, message, original(key).compute_unpadded(message).0);
}

fn bytes(numbers: &[u128]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Section 2.5.2, and vectors 5 to 11 of appendix A.3, which test the last carries.
#[test]
fn the_examples_of_rfc_8439() {
    let key = hex!("85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b");
    gives(&key, b"Cryptographic Forum Research Group", hex!("a8061dc1305136c6c22b8baf0c0127a9"));
    const ONES: u128 = u128::MAX;
    let (r, blocks) = (4 << 64 | 1, [0xb943_5e50_d794_35e3, 0x1_cd79_435e_50d7_9433, 0, 1]);
    for (key, message, tag) in [
        ([2, 0], &[ONES][..], 3_u128),
        ([2, ONES], &[2], 3),
        ([1, 0], &[ONES, ONES - 15, 17], 5),
        ([1, 0], &[ONES, ONES / 255 * 254 - 3, ONES / 255], 0),
        ([2, 0], &[ONES - 2], ONES - 5),
        ([r, 0], &blocks, 0x55 << 64 | 0x14),
        ([r, 0], &blocks[..3], 0x13),
    ] {
        gives(&bytes(&key), &bytes(message), tag.to_le_bytes());
    }
}

/// Runs between carries reach their longest at 25 groups of eight blocks.
#[test]
fn every_length_agrees_with_the_original() {
    let step = if is_quick() { 13 } else { 1 };
    let lengths = (0..700).step_by(step).chain((700..4400).step_by(16 * step - 1));
    for length in lengths.chain([70_001]) {
        agrees(&random_bytes(length as u64, 32), &random_bytes(1, length));
    }
}

/// Each number is all ones, or all zeros, up to the end of a limb of some kernel.
#[test]
fn limbs_at_their_extremes_agree_with_the_original() {
    let ends = [26, 44, 52, 64, 78, 88, 104].map(|end| u128::MAX << end);
    let extremes: Vec<_> =
        [u128::MAX, 0, 1].into_iter().chain(ends.into_iter().flat_map(|high| [high, !high])).collect();
    let extremes = &extremes[..if is_quick() { 4 } else { extremes.len() }];
    for (&r, &block) in extremes.iter().flat_map(|r| extremes.iter().map(move |block| (r, block))) {
        for blocks in [3, 32, 71, 432] {
            agrees(&bytes(&[r, u128::MAX]), &bytes(&vec![block; blocks]));
        }
    }
}

/// With r = 1 the blocks only add up. Four of zeros add 2^130, which is 5, and four of ones add 1 more than that.
#[test]
fn sums_on_both_sides_of_the_modulus_are_reduced() {
    for fours in [2, 3, 8, 9, 16, 51] {
        for sum in -6..=6_i128 {
            let mut blocks = vec![0; 4 * fours];
            blocks[4 * fours - 4..].fill(u128::MAX);
            blocks[4 * fours - 1] -= (5 * fours as i128 + 1 - sum) as u128;
            let tag = if sum < 0 { sum - 5 } else { sum };
            gives(&bytes(&[1, 0]), &bytes(&blocks), tag.to_le_bytes());
        }
    }
}

#[test]
fn padding_and_the_backend_agree_with_the_original() {
    struct Batch<'a>(&'a [u8]);

    impl BlockSizeUser for Batch<'_> {
        type BlockSize = U16;
    }

    impl UhfClosure for Batch<'_> {
        fn call<B: UhfBackend<BlockSize = U16>>(self, backend: &mut B) {
            let (batches, tail) = Array::slice_as_chunks(Array::slice_as_chunks(self.0).0);
            batches.iter().for_each(|batch| backend.proc_par_blocks(batch));
            tail.iter().for_each(|block| backend.proc_block(block));
        }
    }

    let (key, message) = (random_bytes(1, 32), random_bytes(2, 1200));
    let (mut ours, mut theirs) = (Poly1305::new_from_slice(&key).unwrap(), original(&key));
    ours.update_padded(&message[..21]);
    ours.update_with_backend(Batch(&message));
    [&message[..21], &message].iter().for_each(|part| theirs.update_padded(part));
    assert_eq!(ours.finalize(), theirs.finalize());
}

#[test]
fn a_bad_key_or_name_is_refused() {
    let refusal = |key: &[u8], name| Poly1305::with_kernel(key, name).unwrap_err();
    assert_eq!(refusal(&[0; 16], "portable"), Error::KeyLength { length: 16, expected: "32" });
    assert_eq!(refusal(&[0; 32], "none"), Error::UnknownKernel);
}
