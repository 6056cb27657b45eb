//! Every kernel of every hash.

mod argon2;
mod examples;
mod key_derivation;
mod poly1305;
mod saved_states;

use crate::common::algorithms::{Entry, Listed, each_hash};
use crate::common::constant_time::Promise;
use crate::common::known_answers::{Mode, answers};
use crate::common::{for_all, is_quick, random_bytes, runnable, vectors};
use hmac::{KeyInit, Mac, SimpleHmac};
use proptest::prelude::*;
use widecipher::Error;
use widecipher::digest::Output;
use widecipher::digest::const_oid::AssociatedOid;
use widecipher::hash::Digest;

macro_rules! hash_tests {
    (id: $id:ident, type: $Hash:ty, role: $role:ident, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
        mod $id {
            use super::super::*;

            type Hash = $Hash;
            const ENTRY: Entry = Hash::ENTRY;

            fn kernels() -> Vec<&'static str> {
                crate::common::runnable_names(ENTRY.id, Hash::kernels())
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
            fn specified_examples() {
                let (messages, expected): (Vec<_>, Vec<_>) = examples::of(ENTRY.id).into_iter().unzip();
                check(&kernels(), &messages, &expected);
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
                let Some(file) = ENTRY.vectors else {
                    return assert!(examples::of(ENTRY.id).len() > 1, "without a file, it needs a longer example too");
                };
                let Some(cases) = vectors::load(file, |_| true) else { return };
                let (messages, expected): (Vec<_>, Vec<_>) =
                    cases.iter().map(|case| (case.bytes("msg"), case.bytes("md"))).unzip();
                check(&kernels(), &messages, &expected);
            }

            #[test]
            fn every_length_of_padding() {
                check_lengths(&kernels(), (0..400).step_by(if is_quick() { 7 } else { 1 }));
            }

            /// Streebog's checksum carries through every word of these.
            #[test]
            fn blocks_of_ones() {
                let messages: Vec<_> = [64, 128, 191, 256].map(|length| vec![0xff; length]).into();
                let expected: Vec<_> = messages.iter().map(|message| <$Twin>::digest(message).to_vec()).collect();
                check(&kernels(), &messages, &expected);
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
                Promise::of(&ENTRY)
                    .check_variable_time(ENTRY.id, Hash::new_variable_time().unwrap().is_constant_time());
                for kernel in runnable(ENTRY.id, Hash::kernels()) {
                    assert_eq!(Hash::with_kernel(kernel.name()).unwrap().is_constant_time(), kernel.is_constant_time());
                }
            }

            #[test]
            fn in_hmac() {
                let ours = SimpleHmac::<Hash>::new_from_slice(&[7; 200]).unwrap().chain_update(b"message").finalize();
                let theirs =
                    SimpleHmac::<$Twin>::new_from_slice(&[7; 200]).unwrap().chain_update(b"message").finalize();
                assert_eq!(ours.into_bytes(), theirs.into_bytes());
            }
        }
    };
}

#[test]
fn object_identifiers() {
    use widecipher::hash::*;
    assert_eq!(
        [Sha224::OID, Sha256::OID, Sha384::OID, Sha512::OID],
        [sha2::Sha224::OID, sha2::Sha256::OID, sha2::Sha384::OID, sha2::Sha512::OID]
    );
    assert_eq!(
        [Sha1::OID, Ripemd160::OID, Streebog256::OID, Streebog512::OID],
        [sha1::Sha1::OID, ripemd::Ripemd160::OID, streebog::Streebog256::OID, streebog::Streebog512::OID]
    );
}

// A module for each, apart from the crates of the same names.
mod every_kernel {
    super::each_hash!(hash_tests);
}
