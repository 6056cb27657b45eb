//! PBKDF2 on every kernel.

use crate::common::algorithms::{Listed, each_hash};
use crate::common::{self, for_all, random_bytes};
use hex_literal::hex;
use proptest::prelude::*;
use std::ops::ControlFlow;
use widecipher::Error;
use widecipher::hash::{Digest, Pbkdf2Job, Sha1, Sha256, Streebog512};

/// The lengths of the password and the salt, the rounds, and the length of the key.
type Shape = (usize, usize, u32, usize);

macro_rules! pbkdf2_tests {
    (id: $id:ident, type: $Hash:ty, role: $role:ident, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
        mod $id {
            use super::super::*;

            type Hash = $Hash;

            fn check(shapes: &[Shape]) {
                let inputs: Vec<_> = (0..)
                    .zip(shapes)
                    .map(|(seed, shape)| (random_bytes(seed, shape.0), random_bytes(seed + 100, shape.1), shape.2))
                    .collect();
                let blank: Vec<_> = shapes.iter().map(|shape| vec![7; shape.3]).collect();
                let mut expected = blank.clone();
                for ((password, salt, rounds), key) in inputs.iter().zip(&mut expected) {
                    pbkdf2::pbkdf2::<hmac::SimpleHmac<$Twin>>(password, salt, *rounds, key).unwrap();
                }
                let kernels = common::runnable_names(Hash::ENTRY.id, Hash::kernels());
                for kernel in kernels.into_iter().map(Some).chain([None]) {
                    let mut keys = blank.clone();
                    let jobs =
                        inputs.iter().zip(&mut keys).map(|(job, key)| Pbkdf2Job::new(&job.0, &job.1, job.2, key));
                    match (kernel, &mut jobs.collect::<Vec<_>>()) {
                        (Some(name), jobs) => Hash::pbkdf2_many_with_kernel(name, jobs).unwrap(),
                        (None, jobs) => Hash::pbkdf2_many(jobs).unwrap(),
                    }
                    assert_eq!(keys, expected, "{kernel:?}, {shapes:?}");
                }
            }

            /// A long password is hashed first, and the block's number may straddle the salt's last block.
            #[test]
            fn passwords_and_salts_around_a_block() {
                let lengths = [(0, 0), (63, 51), (64, 52), (65, 60), (127, 62), (128, 108), (129, 126), (300, 128)];
                check(&lengths.map(|(password, salt)| (password, salt, 3, 65)));
            }

            #[test]
            fn every_lane_at_once() {
                let widest = Hash::kernels().map(|kernel| kernel.width()).max().unwrap();
                check(&[(5, 9, 3, (widest + 1) * Hash::output_size())]);
            }

            #[test]
            fn costs_cover_the_lanes() {
                let costs: Vec<_> = Hash::pbkdf2_costs().collect();
                assert_eq!(costs.len(), Hash::kernels().next().unwrap().width());
                // Lanes may win a tie with single chains, but are never much slower.
                let most = |chains: u32| chains * costs[0] * 11 / 10;
                assert!(costs[0] > 0 && (1..).zip(&costs).all(|(chains, &cost)| cost <= most(chains)), "{costs:?}");
            }

            #[test]
            fn any_mix_of_jobs() {
                let shape = (0..200_usize, 0..200_usize, 1..5_u32, 0..200_usize);
                for_all(8, prop::collection::vec(shape, 0..if common::is_quick() { 4 } else { 12 }), |shapes| {
                    check(&shapes)
                });
            }

            #[test]
            fn skipping_blocks() {
                let (size, mut whole, mut end) = (Hash::output_size(), [0; 200], [0; 70]);
                Hash::pbkdf2(b"password", b"salt", 2, &mut whole).unwrap();
                Hash::pbkdf2_many(&mut [Pbkdf2Job::new(b"password", b"salt", 2, &mut end).skipping_blocks(2)]).unwrap();
                assert_eq!(whole[2 * size..][..70], end);
            }
        }
    };
}

// A module for each, apart from the crates of the same names.
mod every_kernel {
    super::each_hash!(pbkdf2_tests);
}

/// From RFC 7914, section 11.
#[test]
fn published_vectors() {
    let mut key = [0; 64];
    for kernel in common::runnable_names("sha256", Sha256::kernels()) {
        Sha256::pbkdf2_many_with_kernel(kernel, &mut [Pbkdf2Job::new(b"passwd", b"salt", 1, &mut key)]).unwrap();
        assert_eq!(key[..32], hex!("55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc"), "{kernel}");
    }
    if common::is_quick() {
        return common::report_skip("PBKDF2 with 80,000 rounds", "WIDECIPHER_QUICK is set");
    }
    for kernel in common::runnable_names("sha256", Sha256::kernels()) {
        Sha256::pbkdf2_many_with_kernel(kernel, &mut [Pbkdf2Job::new(b"Password", b"NaCl", 80_000, &mut key)]).unwrap();
        assert_eq!(key[..32], hex!("4ddcd8f60b98be21830cee5ef22701f9641a4418d04c0414aeff08876b34ab56"), "{kernel}");
    }
}

/// From RFC 6070 and RFC 9337.
#[test]
fn published_vectors_of_sha1_and_streebog() {
    for kernel in common::runnable_names("sha1", Sha1::kernels()) {
        let (mut key, salt) = ([0; 25], b"saltSALTsaltSALTsaltSALTsaltSALTsalt");
        Sha1::pbkdf2_many_with_kernel(kernel, &mut [Pbkdf2Job::new(b"passwordPASSWORDpassword", salt, 4096, &mut key)])
            .unwrap();
        assert_eq!(key, hex!("3d2eec4fe41c849b80c8d83662c0e44a8b291a964cf2f07038"), "{kernel}");
    }
    for kernel in common::runnable_names("streebog512", Streebog512::kernels()) {
        let mut key = [0; 32];
        Streebog512::pbkdf2_many_with_kernel(kernel, &mut [Pbkdf2Job::new(b"password", b"salt", 2, &mut key)]).unwrap();
        assert_eq!(key, hex!("5a585bafdfbb6e8830d6d68aa3b43ac00d2e4aebce01c9b31c2caed56f0236d4"), "{kernel}");
    }
}

#[test]
fn errors_leave_every_output_alone() {
    let (mut first, mut second) = ([7; 33], [7; 33]);
    let mut run = |kernel, rounds, skipped| {
        let bad = Pbkdf2Job::new(b"", b"", rounds, &mut second).skipping_blocks(skipped);
        Sha256::pbkdf2_many_with_kernel(kernel, &mut [Pbkdf2Job::new(b"", b"", 1, &mut first), bad])
    };
    assert_eq!(run("portable", 0, 0), Err(Error::ZeroRounds));
    assert_eq!(run("portable", 1, u32::MAX - 1), Err(Error::DerivedKeyTooLong));
    assert_eq!(run("none", 1, 0), Err(Error::UnknownKernel));
    assert_eq!([first, second], [[7; 33]; 2]);
    assert_eq!(Sha256::pbkdf2(b"", b"", 0, &mut []), Err(Error::ZeroRounds));
    Sha256::pbkdf2_many(&mut [Pbkdf2Job::new(b"", b"", 1, &mut first).skipping_blocks(u32::MAX - 2)]).unwrap();
}

#[test]
fn progress_counts_every_round_and_can_stop() {
    let (mut short, mut long, mut reports) = ([0; 33], [0; 32], Vec::new());
    let jobs = &mut [Pbkdf2Job::new(b"a", b"", 2, &mut short), Pbkdf2Job::new(b"b", b"", 5, &mut long)];
    let flow = Sha256::pbkdf2_many_with_progress(jobs, |done, total| {
        reports.push((done, total));
        ControlFlow::Continue(())
    });
    assert_eq!((flow, &reports[..]), (Ok(ControlFlow::Continue(())), &[(6, 9), (9, 9)][..]));

    let jobs = &mut [Pbkdf2Job::new(b"a", b"", 2, &mut short), Pbkdf2Job::new(b"b", b"", u32::MAX, &mut long)];
    assert_eq!(Sha256::pbkdf2_many_with_progress(jobs, |_, _| ControlFlow::Break(())), Ok(ControlFlow::Break(())));
    assert_eq!((short, long), ([0; 33], [0; 32]));
}
