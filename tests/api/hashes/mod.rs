//! Every kernel of every hash.

mod key_derivation;
mod poly1305;

use crate::common::algorithms::{Entry, Listed, each_hash};
use crate::common::constant_time::Promise;
use crate::common::known_answers::{Mode, answers};
use crate::common::{for_all, is_quick, random_bytes, runnable, vectors};
use hex_literal::hex;
use hmac::{Hmac, KeyInit, Mac};
use proptest::prelude::*;
use widecipher::Error;
use widecipher::cipher::BlockSizeUser;
use widecipher::digest::Output;
use widecipher::digest::common::hazmat::{SerializableState, SerializedState};
use widecipher::digest::const_oid::AssociatedOid;
use widecipher::hash::Digest;

/// The digest of "abc", from FIPS 180-4 and ISO/IEC 10118-3.
fn specified_digest(id: &str) -> &'static [u8] {
    match id {
        "sha224" => &hex!("23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7"),
        "sha256" => &hex!("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        "sha384" => &hex!(
            "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed"
            "8086072ba1e7cc2358baeca134c825a7"
        ),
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

/// NIST's examples of two blocks, for the types that have no file of published vectors.
fn two_block_example(id: &str) -> (Vec<u8>, Vec<u8>) {
    // "abcdbcdecdef…" and the like: fourteen runs of letters, each starting one letter later.
    let runs = |length: u8| (b'a'..=b'n').flat_map(|first| first..first + length).collect();
    match id {
        "sha224" => (runs(4), hex!("75388b16512776cc5dba5da1fd890150b0c6455cb4f58b1952522525").into()),
        "sha384" => {
            let digest = hex!(
                "09330c33f71147e83d192fc782cd1b4753111b173b3b05d22fa08086e3b0f712"
                "fcc7c71a557e2db966c3e9fa91746039"
            );
            (runs(8), digest.into())
        }
        _ => panic!("{id} has neither published vectors nor an example of two blocks"),
    }
}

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
                let Some(file) = ENTRY.vectors else {
                    let (message, digest) = two_block_example(ENTRY.id);
                    return check(&kernels(), &[message], &[digest]);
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
            fn saved_states_cross_to_rustcrypto_and_back() {
                let (message, kernels) = (random_bytes(1, 400), kernels());
                let expected = <$Twin>::digest(&message);
                for cut in (0..=400).step_by(if is_quick() { 16 } else { 1 }) {
                    let (front, back) = message.split_at(cut);
                    let kernel = kernels.iter().cycle().nth(cut);
                    let hash = kernel.map_or_else(Hash::new, |name| Hash::with_kernel(name).unwrap());
                    let (ours, theirs) =
                        (hash.chain_update(front).serialize(), <$Twin>::new_with_prefix(front).serialize());
                    assert_eq!(ours, theirs, "{kernel:?}, {cut} bytes");
                    assert_eq!(<$Twin>::deserialize(&ours).unwrap().chain_update(back).finalize(), expected);
                    let mut restored = Hash::deserialize(&theirs).unwrap().chain_update(back);
                    assert_eq!(restored.finalize_reset(), expected, "{cut} bytes");
                    assert_eq!(restored.serialize(), <$Twin>::new().serialize(), "a reset after {cut} bytes");
                }
            }

            /// A state with three bytes in its buffer, and where the count of blocks is within it.
            fn saved_state() -> (SerializedState<Hash>, std::ops::Range<usize>) {
                let saved = Hash::new_with_prefix(random_bytes(1, Hash::block_size() + 3)).serialize();
                let count = if ENTRY.algorithm.name == "SHA-256" { 32 } else { 64 }..saved.len() - Hash::block_size();
                (saved, count)
            }

            #[test]
            fn a_saved_count_is_refused_or_goes_on_rightly() {
                let (mut saved, count) = saved_state();
                let limit = if ENTRY.algorithm.name == "SHA-256" { 1 << 55 } else { 1 << 63 };
                let powers = (2..8 * count.len()).map(|bit| 1_u128 << bit);
                for blocks in powers.flat_map(|power| [power - 2, power, power | (power - 1)]) {
                    saved[count.clone()].copy_from_slice(&blocks.to_le_bytes()[..count.len()]);
                    let restored = Hash::deserialize(&saved);
                    assert_eq!(restored.is_ok(), blocks < limit, "{blocks} blocks");
                    // One more block must leave the message within its limit.
                    let Some(ours) = restored.ok().filter(|_| blocks + 1 < limit) else { continue };
                    assert_eq!(ours.serialize(), saved);
                    let (theirs, more) = (<$Twin>::deserialize(&saved).unwrap(), vec![7; Hash::block_size()]);
                    assert_eq!(
                        ours.chain_update(&more).finalize(),
                        theirs.chain_update(&more).finalize(),
                        "{blocks} blocks"
                    );
                }
            }

            #[test]
            fn malformed_states_are_refused() {
                let (sound, count) = saved_state();
                assert!(Hash::deserialize(&sound).is_ok());
                let (buffered, last) = (count.end, sound.len() - 1);
                for (fault, at, byte) in [
                    ("no blocks, but changed words", count.start, 0),
                    ("a full buffer", buffered, Hash::block_size() as u8),
                    ("an overfull buffer", buffered, 0xff),
                    ("a byte just past the buffered ones", buffered + 4, 1),
                    ("a byte at the end", last, 1),
                ] {
                    let mut damaged = sound;
                    damaged[at] = byte;
                    assert!(Hash::deserialize(&damaged).is_err(), "{fault}");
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

#[test]
fn object_identifiers() {
    use widecipher::hash::*;
    assert_eq!(
        [Sha224::OID, Sha256::OID, Sha384::OID, Sha512::OID],
        [sha2::Sha224::OID, sha2::Sha256::OID, sha2::Sha384::OID, sha2::Sha512::OID]
    );
}

// A module for each, apart from the crates of the same names.
mod every_kernel {
    super::each_hash!(hash_tests);
}
