//! Argon2 on every kernel.

use crate::common::{is_quick, random_bytes, runnable_names};
use hex_literal::hex;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use widecipher::Error;
use widecipher::hash::{Argon2, Argon2Variant};

/// It holds junk, as it may.
fn memory_for(argon2: &Argon2<'_>) -> Vec<u8> {
    vec![7; argon2.memory_bytes() as usize]
}

/// From RFC 9106, section 5.
#[test]
fn published_vectors() {
    for kernel in runnable_names("Argon2", Argon2::kernels()) {
        for (variant, expected) in [
            (Argon2Variant::D, hex!("512b391b6f1162975371d30919734294f868e3be3984f3c1a13a4db9fabe4acb")),
            (Argon2Variant::I, hex!("c814d9d1dc7f37aa13f0d77f2494bda1c8de6b016dd388d29952a4c4672b6ce8")),
            (Argon2Variant::Id, hex!("0d640df58d78766c08c037a34a8b53c9d01ef0452d75b65eb52520e96b01e659")),
        ] {
            let argon2 = Argon2::new(variant, 32, 3, 4).unwrap().with_kernel(kernel).unwrap();
            let (argon2, mut tag) = (argon2.secret(&[3; 8]).associated_data(&[4; 12]), [0; 32]);
            argon2.derive(&[1; 32], &[2; 16], &mut memory_for(&argon2), &mut tag).unwrap();
            assert_eq!(tag, expected, "{variant:?}, {kernel}");
        }
    }
}

/// The costs give the shortest segments, memory that is rounded down, and segments of one and two runs of addresses.
/// The lengths go around each step of the long hash, and the memory starts at many alignments.
#[test]
fn agrees_with_rustcrypto() {
    let cases = [
        (8, 1, 1, 4),
        (9, 2, 1, 63),
        (47, 3, 3, 64),
        (64, 2, 5, 65),
        (24, 1, 2, 96),
        (25, 1, 1, 97),
        (512, 1, 1, 192),
        (1100, 2, 2, 1025),
    ];
    for (seed, (kibibytes, passes, lanes, length)) in (0..).zip(cases).take(if is_quick() { 6 } else { cases.len() }) {
        let (password, salt) =
            (random_bytes(seed, 40 * seed as usize), random_bytes(seed + 100, 8 + 20 * seed as usize));
        for (variant, algorithm) in [
            (Argon2Variant::D, argon2::Algorithm::Argon2d),
            (Argon2Variant::I, argon2::Algorithm::Argon2i),
            (Argon2Variant::Id, argon2::Algorithm::Argon2id),
        ] {
            let (mut expected, blocks) = (vec![0; length], vec![argon2::Block::new(); kibibytes as usize]);
            argon2::Argon2::new(
                algorithm,
                argon2::Version::V0x13,
                argon2::Params::new(kibibytes, passes, lanes, None).unwrap(),
            )
            .hash_password_into_with_memory(&password, &salt, &mut expected, blocks)
            .unwrap();
            for kernel in runnable_names("Argon2", Argon2::kernels()) {
                let ours = Argon2::new(variant, kibibytes, passes, lanes).unwrap().with_kernel(kernel).unwrap();
                let (skipped, mut output) = (9 * seed as usize, vec![0; length]);
                let memory = &mut vec![7; skipped + ours.memory_bytes() as usize][skipped..];
                ours.derive(&password, &salt, memory, &mut output).unwrap();
                assert_eq!(output, expected, "{ours:?}, {kernel}");
                #[cfg(feature = "rayon")]
                {
                    output.fill(0);
                    ours.par_derive(&password, &salt, memory, &mut output).unwrap();
                    assert_eq!(output, expected, "{ours:?}, {kernel}, on threads");
                }
            }
        }
    }
}

#[test]
fn errors_leave_the_output_alone() {
    let new = |kibibytes, passes, lanes| Argon2::new(Argon2Variant::Id, kibibytes, passes, lanes);
    for (result, need) in [
        (new(8, 0, 1), "one pass"),
        (new(8, 1, 0), "lanes"),
        (new(u32::MAX, 1, 1 << 24), "lanes"),
        (new(15, 1, 2), "8 KiB"),
    ] {
        assert!(result.unwrap_err().to_string().contains(need), "{need}");
    }
    assert_eq!(new(u32::MAX, u32::MAX, (1 << 24) - 1).map(|largest| largest.memory_bytes() >> 40), Ok(3));
    let (argon2, mut output) = (new(8, 1, 1).unwrap(), [7; 4]);
    assert_eq!(argon2.with_kernel("none").unwrap_err(), Error::UnknownKernel);
    for (salt, missing, length, need) in [(7, 0, 4, "salt"), (8, 1, 4, "memory"), (8, 0, 3, "output")] {
        let result = argon2.derive(b"", &[0; 8][..salt], &mut memory_for(&argon2)[missing..], &mut output[..length]);
        assert!(result.unwrap_err().to_string().contains(need), "{need}");
    }
    assert_eq!(output, [7; 4]);
}

#[test]
fn progress_counts_every_block_and_can_stop() {
    // A long segment reports in its midst too.
    let kibibytes = if is_quick() { 70 } else { 4 * 4100 };
    let (done, most, mut output) = (AtomicU64::new(0), AtomicU64::new(0), [7; 32]);
    let count = |blocks| {
        done.fetch_add(blocks, Relaxed);
        most.fetch_max(blocks, Relaxed);
        ControlFlow::Continue(())
    };
    let argon2 = Argon2::new(Argon2Variant::Id, kibibytes, 2, 1).unwrap().on_progress(&count);
    argon2.derive(b"", &[0; 8], &mut memory_for(&argon2), &mut [0; 32]).unwrap();
    assert_eq!([done.load(Relaxed), argon2.work()], [u64::from(kibibytes / 4 * 4 * 2); 2]);
    assert!(most.load(Relaxed) <= 4096);

    let endless = Argon2::new(Argon2Variant::Id, 8, u32::MAX, 1).unwrap().on_progress(&|_| ControlFlow::Break(()));
    assert_eq!(endless.derive(b"", &[0; 8], &mut memory_for(&endless), &mut output), Err(Error::Cancelled));
    assert_eq!(output, [7; 32]);
}

#[test]
#[cfg_attr(not(feature = "zeroize"), ignore = "needs the zeroize feature")]
fn the_memory_is_wiped_wherever_it_stops() {
    for reports_allowed in [0, 3, 9, u64::MAX] {
        let reports = AtomicU64::new(0);
        let report = |_| {
            if reports.fetch_add(1, Relaxed) < reports_allowed {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let argon2 = Argon2::new(Argon2Variant::Id, 48, 2, 2).unwrap().on_progress(&report);
        let mut memory = vec![0; argon2.memory_bytes() as usize];
        assert_eq!(argon2.derive(b"", &[0; 8], &mut memory, &mut [0; 32]).is_ok(), reports_allowed == u64::MAX);
        assert!(memory.iter().all(|byte| *byte == 0), "after {reports_allowed} reports");
    }
    let argon2 = Argon2::new(Argon2Variant::Id, 8, 1, 1).unwrap().on_progress(&|_| resume_unwind(Box::new(())));
    let mut memory = vec![0; argon2.memory_bytes() as usize];
    catch_unwind(AssertUnwindSafe(|| argon2.derive(b"", &[0; 8], &mut memory, &mut [0; 32]))).unwrap_err();
    assert!(memory.iter().all(|byte| *byte == 0), "after a panic");
}
