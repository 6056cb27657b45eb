//! Every kernel of every hash.

mod common;

use common::algorithms::{Entry, Listed, each_hash};
use common::constant_time::Promise;
use common::known_answers::{Mode, answers};
use common::{for_all, is_quick, random_bytes, runnable, vectors};
use hex_literal::hex;
use hmac::{Hmac, KeyInit, Mac};
use proptest::prelude::*;
use widecipher::Error;
use widecipher::digest::{Digest, Output};

/// The digest of "abc", from FIPS 180-4 and ISO/IEC 10118-3.
fn specified_digest(id: &str) -> &'static [u8] {
    match id {
        "sha256" => &hex!("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        "sha512" => &hex!(
            "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
            "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"
        ),
        "whirlpool" => &hex!(
            "4e2448a4c6f486bb16b6562c73b4020bf3043e3a731bce721ae1b303d97e6d4c"
            "7181eebdb6c57e277d0e34957114cbd6c797fc9d95d8b582d225292076d4eef5"
        ),
        _ => panic!("{id} has no example from its specification"),
    }
}

macro_rules! hash_tests {
    (id: $id:ident, type: $Hash:ty, role: $role:ident, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
        mod $id {
            use crate::*;

            type Hash = $Hash;
            const ENTRY: Entry = Hash::ENTRY;

            fn kernels() -> Vec<&'static str> {
                common::runnable_names(ENTRY.id, Hash::kernels())
            }

            /// Checks each message alone, and all of them in the lanes.
            fn check(kernels: &[&str], messages: &[Vec<u8>], expected: &[Vec<u8>]) {
                let messages: Vec<&[u8]> = messages.iter().map(Vec::as_slice).collect();
                for kernel in kernels.iter().map(Some).chain([None]) {
                    let mut digests = vec![Output::<Hash>::default(); messages.len()];
                    match kernel {
                        Some(name) => Hash::digest_many_with_kernel(name, &messages, &mut digests).unwrap(),
                        None => Hash::digest_many(&messages, &mut digests).unwrap(),
                    }
                    let mut hash = kernel.map_or_else(Hash::new, |name| Hash::with_kernel(name).unwrap());
                    for ((message, expected), digest) in messages.iter().zip(expected).zip(digests) {
                        assert_eq!(digest[..], expected[..], "{kernel:?}, {} bytes among many", message.len());
                        let (front, back) = message.split_at(message.len() / 3);
                        hash.update(front);
                        hash.update(back);
                        assert_eq!(hash.finalize_reset()[..], expected[..], "{kernel:?}, {} bytes", message.len());
                    }
                    assert!(kernel.is_none_or(|name| hash.kernel().name() == *name), "a reset keeps the kernel");
                }
            }

            fn check_lengths(kernels: &[&str], lengths: impl Iterator<Item = usize>) {
                let messages: Vec<_> = lengths.zip(0..).map(|(length, seed)| random_bytes(seed, length)).collect();
                let expected: Vec<_> = messages.iter().map(|message| <$Twin>::digest(message).to_vec()).collect();
                check(kernels, &messages, &expected);
            }

            #[test]
            fn specification_vector() {
                check(&kernels(), &[b"abc".to_vec()], &[specified_digest(ENTRY.id).to_vec()]);
            }

            #[test]
            fn known_answers() {
                let answers = answers(&ENTRY, Mode::Digest, |case| Hash::digest(&case.data).to_vec());
                let (messages, expected): (Vec<_>, Vec<_>) =
                    answers.into_iter().map(|(case, digest)| (case.data, digest)).unzip();
                check(&kernels(), &messages, &expected);
            }

            #[test]
            fn published_vectors() {
                let Some(cases) = vectors::load(ENTRY.vectors.unwrap(), |_| true) else { return };
                let (messages, expected): (Vec<_>, Vec<_>) =
                    cases.iter().map(|case| (case.bytes("msg"), case.bytes("md"))).unzip();
                check(&kernels(), &messages, &expected);
            }

            #[test]
            fn every_length_of_padding() {
                check_lengths(&kernels(), (0..400).step_by(if is_quick() { 7 } else { 1 }));
            }

            #[test]
            fn any_count_of_unequal_messages() {
                let (kernels, lengths) =
                    (kernels(), prop::collection::vec(prop_oneof![0..300_usize, 0..4000_usize], 0..40));
                for_all(32, lengths, |lengths| check_lengths(&kernels, lengths.into_iter()));
            }

            #[test]
            fn errors_leave_the_digests_alone() {
                let mut digests = [Output::<Hash>::default(); 2];
                assert_eq!(
                    Hash::digest_many(&[b"a"], &mut digests),
                    Err(Error::DigestCount { messages: 1, digests: 2 })
                );
                assert_eq!(
                    Hash::digest_many_with_kernel("none", &[b"a", b"b"], &mut digests),
                    Err(Error::UnknownKernel)
                );
                for kernel in Hash::kernels().filter(|kernel| !kernel.is_supported()) {
                    assert_eq!(Hash::with_kernel(kernel.name()).unwrap_err(), Error::UnsupportedKernel(kernel));
                }
                assert_eq!(digests, [Output::<Hash>::default(); 2]);
            }

            #[test]
            fn constant_time_as_documented() {
                let from_new_constant_time = Hash::new_constant_time().map(|hash| hash.is_constant_time());
                let has_kernel = Hash::kernels().any(|kernel| kernel.is_supported() && kernel.is_constant_time());
                assert_eq!(from_new_constant_time.is_ok(), has_kernel);
                Promise::of(&ENTRY).check(ENTRY.id, Hash::new().is_constant_time(), from_new_constant_time);
                for kernel in runnable(ENTRY.id, Hash::kernels()) {
                    assert_eq!(Hash::with_kernel(kernel.name()).unwrap().is_constant_time(), kernel.is_constant_time());
                }
            }

            #[test]
            fn hmac_and_pbkdf2() {
                let ours = Hmac::<Hash>::new_from_slice(&[7; 200]).unwrap().chain_update(b"message").finalize();
                let theirs = Hmac::<$Twin>::new_from_slice(&[7; 200]).unwrap().chain_update(b"message").finalize();
                assert_eq!(ours.into_bytes(), theirs.into_bytes());
                assert_eq!(
                    pbkdf2::pbkdf2_hmac_array::<Hash, 100>(b"password", b"salt", 9),
                    pbkdf2::pbkdf2_hmac_array::<$Twin, 100>(b"password", b"salt", 9)
                );
            }
        }
    };
}

// A module for each, apart from the crates of the same names.
mod every_kernel {
    super::each_hash!(hash_tests);
}
