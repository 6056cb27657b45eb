//! Every kernel of every stream cipher.

use crate::common::algorithms::{Entry, Listed, each_stream_cipher};
use crate::common::constant_time::Promise;
use crate::common::known_answers::{Case, Mode, answers};
use crate::common::{assert_same, check_in_pieces, for_all, random_bytes, report_skip, runnable, vectors};
use hex_literal::hex;
use proptest::prelude::*;
use widecipher::Error;
use widecipher::cipher::{InOutBuf, InnerIvInit, KeyInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use widecipher::stream::{Rabbit, RabbitKey, Salsa20, Sosemanuk};

fn keystream(mut cipher: impl StreamCipher, length: usize) -> Vec<u8> {
    let mut bytes = vec![0xa5; length];
    cipher.write_keystream(&mut bytes);
    bytes
}

fn has_iv(case: &vectors::Case) -> bool {
    !case.bytes("iv").is_empty()
}

fn skip(cipher: &mut impl StreamCipher, bytes: u64) {
    cipher.apply_keystream(&mut vec![0; bytes as usize]);
}

/// The start of the keystream for a key of `0x80` and zeros, and a zero IV, from eSTREAM's first set.
fn specified_keystream(id: &str) -> Option<[u8; 16]> {
    match id {
        "salsa8" => Some(hex!("a9c9f888ab552a2d1bbff9f36bebeb33")),
        "salsa12" => Some(hex!("fc207dbfc76c5e1774961e7a5aad0906")),
        "salsa20" => Some(hex!("4dfa5e481da23ea09a31022050859936")),
        "hc128" => Some(hex!("378602b98f32a74847515654ae0de7ed")),
        "rabbit" => Some(hex!("dcdcb614f738a20ce103637e58091766")),
        "sosemanuk" => Some(hex!("53cafdd607eb210d76c83f898592a34e")),
        "xsalsa20" => None,
        _ if id.contains("chacha") => None,
        _ => panic!("{id} has no example from its specification"),
    }
}

macro_rules! advance {
    (seeks: true, $cipher:ident, $bytes:expr) => {
        $cipher.seek($bytes)
    };
    (seeks: false, $cipher:ident, $bytes:expr) => {
        skip(&mut $cipher, $bytes)
    };
}

macro_rules! stream_tests {
    (
        id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: [$($Twin:ty)?],
        seeks: $seeks:tt, $($rest:tt)*
    ) => {
        mod $id {
            use super::super::*;

            type Cipher = $Cipher;
            const ENTRY: Entry = Cipher::ENTRY;

            fn kernels() -> Vec<&'static str> {
                crate::common::runnable_names(ENTRY.id, Cipher::kernels())
            }

            fn portable(key: &[u8], iv: &[u8], input: &[u8]) -> Vec<u8> {
                let mut output = input.to_vec();
                Cipher::with_kernel(key, iv, "portable").unwrap().apply_keystream(&mut output);
                output
            }

            /// Each kernel, and the default one, on `input` in pieces.
            fn check(kernels: &[&str], key: &[u8], iv: &[u8], input: &[u8], cuts: &[usize], expected: &[u8]) {
                let pinned = kernels.iter().map(|kernel| Cipher::with_kernel(key, iv, kernel).unwrap());
                for cipher in pinned.chain([Cipher::new_from_slices(key, iv).unwrap()]) {
                    let start = || {
                        let mut cipher = cipher.clone();
                        move |piece: InOutBuf<'_, '_, u8>| cipher.apply_keystream_inout(piece)
                    };
                    check_in_pieces(start, input, cuts, expected, format_args!("{}", cipher.kernel().name()));
                }
            }

            #[test]
            fn specification_vector() {
                let Some(expected) = specified_keystream(ENTRY.id) else {
                    return report_skip(&format!("eSTREAM's vector for {}", ENTRY.id), "there is none");
                };
                let (key, iv) = (0x80_u128.to_le_bytes(), vec![0; ENTRY.iv_lengths.longest]);
                for kernel in kernels() {
                    let cipher = Cipher::with_kernel(&key, &iv, kernel).unwrap();
                    assert_eq!(keystream(cipher, 1024)[..16], expected, "{kernel}");
                }
            }

            #[test]
            fn known_answers() {
                let (kernels, compute) = (kernels(), |case: &Case| portable(&case.key, &case.iv, &case.data));
                for (case, expected) in answers(&ENTRY, Mode::Keystream, compute) {
                    check(&kernels, &case.key, &case.iv, &case.data, &[], &expected);
                }
            }

            $(#[test]
            fn equal_to_rustcrypto() {
                let (key, iv) = (random_bytes(1, ENTRY.key_lengths.longest), random_bytes(2, ENTRY.iv_lengths.longest));
                let theirs = keystream(<$Twin>::new_from_slices(&key, &iv).unwrap(), 5000);
                assert!(keystream(Cipher::new_from_slices(&key, &iv).unwrap(), 5000) == theirs);
            })?

            #[test]
            fn published_vectors() {
                let Some(file) = ENTRY.vectors else {
                    return report_skip(&format!("the published vectors of {}", ENTRY.id), "there are none");
                };
                let Some(cases) = vectors::load(file, has_iv) else { return };
                let kernels = kernels();
                for case in cases {
                    for kernel in &kernels {
                        let mut cipher = Cipher::with_kernel(&case.bytes("key"), &case.bytes("iv"), kernel).unwrap();
                        advance!(seeks: $seeks, cipher, case.number("offset"));
                        // Long enough to reach the wide kernel.
                        let (expected, actual) = (case.bytes("ks"), keystream(cipher, case.bytes("ks").len() + 1100));
                        assert_same(&actual[..expected.len()], &expected, format_args!("{kernel}, {}", case.origin));
                    }
                }
            }

            #[test]
            fn split_calls_equal_one_portable_call() {
                let (kernels, keys, ivs) = (kernels(), ENTRY.key_lengths.to_vec(), ENTRY.iv_lengths.to_vec());
                let cuts = prop::collection::vec(prop_oneof![0..200_usize, 0..9000_usize], 0..6);
                let (keys, ivs) = (prop::sample::select(keys), prop::sample::select(ivs));
                for_all(96, (keys, ivs, 0..9000_usize, cuts, any::<u64>()), |(key, iv, length, cuts, seed)| {
                    let (key, iv, input) = (random_bytes(seed, key), random_bytes(!seed, iv), random_bytes(1, length));
                    check(&kernels, &key, &iv, &input, &cuts, &portable(&key, &iv, &input));
                });
            }

            #[test]
            fn selection_and_lengths() {
                let (keys, ivs) = (ENTRY.key_lengths.to_vec(), ENTRY.iv_lengths.to_vec());
                let (key, iv) = (vec![1; keys[0]], vec![2; ivs[0]]);
                for length in 0..70 {
                    let result = Cipher::with_kernel(&vec![1; length], &iv, "portable");
                    assert_eq!(matches!(result, Err(Error::KeyLength { .. })), !keys.contains(&length));
                    let result = Cipher::with_kernel(&key, &vec![2; length], "portable");
                    assert_eq!(matches!(result, Err(Error::IvLength { .. })), !ivs.contains(&length));
                    assert_eq!(Cipher::new_from_slices(&key, &vec![2; length]).is_ok(), ivs.contains(&length));
                }
                assert_eq!(Cipher::with_kernel(&key, &iv, "none").unwrap_err(), Error::UnknownKernel);
                for kernel in Cipher::kernels() {
                    let expected = kernel.is_supported().then_some(kernel).ok_or(Error::UnsupportedKernel(kernel));
                    assert_eq!(Cipher::with_kernel(&key, &iv, kernel.name()).map(|cipher| cipher.kernel()), expected);
                }
            }

            #[test]
            fn constant_time_as_documented() {
                let (key, iv) = (vec![1; ENTRY.sample_key_length], vec![2; ENTRY.iv_lengths.longest]);
                let from_new = Cipher::new_from_slices(&key, &iv).unwrap().is_constant_time();
                let from_new_constant_time = Cipher::new_constant_time(&key, &iv).map(|c| c.is_constant_time());
                assert_eq!(from_new_constant_time.is_ok(), Cipher::kernels().any(|kernel| kernel.is_constant_time()));
                Promise::of(&ENTRY).check(ENTRY.id, from_new, from_new_constant_time);
                for kernel in runnable(ENTRY.id, Cipher::kernels()) {
                    let pinned = Cipher::with_kernel(&key, &iv, kernel.name()).unwrap();
                    assert_eq!(pinned.is_constant_time(), kernel.is_constant_time());
                }
            }
        }
    };
}

// A module for each, apart from the crates of the same names.
mod every_kernel {
    super::each_stream_cipher!(stream_tests);
}

#[test]
fn rabbit_without_an_iv() {
    assert_eq!(keystream(Rabbit::new_without_iv(&[0; 16].into()), 16), hex!("02f74a1c26456bf5ecd6a536f05457b1"));
}

#[test]
fn published_vectors_of_rabbit_without_an_iv() {
    let Some(cases) = vectors::load("rabbit", |case| !has_iv(case)) else { return };
    let kernels = runnable("Rabbit", Rabbit::kernels());
    for case in cases {
        for kernel in &kernels {
            let mut cipher =
                Rabbit::without_iv_with_kernel(case.bytes("key")[..].try_into().unwrap(), kernel.name()).unwrap();
            skip(&mut cipher, case.number("offset"));
            assert_eq!(keystream(cipher, case.bytes("ks").len()), case.bytes("ks"), "{}", case.origin);
        }
    }
}

#[test]
fn one_rabbit_key_serves_many_ivs() {
    let kernels = runnable("Rabbit", Rabbit::kernels());
    for_all(16, any::<([u8; 16], [[u8; 8]; 3])>(), |(key, ivs)| {
        let default = Rabbit::new(&key.into(), &ivs[0].into()).kernel();
        let mut keys =
            vec![(RabbitKey::new(&key.into()), default), (RabbitKey::new_from_slice(&key).unwrap(), default)];
        keys.extend(kernels.iter().map(|kernel| (RabbitKey::with_kernel(&key, kernel.name()).unwrap(), *kernel)));
        for iv in &ivs.map(Into::into) {
            let core = rabbit::RabbitCore::inner_iv_init(rabbit::RabbitKeyOnlyCore::new(&key.into()), iv);
            let expected = keystream(rabbit::Rabbit::from_core(core), 100);
            assert_eq!(keystream(Rabbit::new(&key.into(), iv), 100), expected);
            for (key, kernel) in &keys {
                assert_eq!([key.kernel(), key.with_iv(iv).kernel()], [*kernel; 2]);
                assert_eq!(keystream(key.with_iv(iv), 100), expected, "{}", kernel.name());
                assert_eq!(keystream(key.clone().with_iv(iv), 100), expected, "a clone on {}", kernel.name());
            }
        }
    });
}

#[test]
fn a_rabbit_key_refuses_bad_lengths_and_kernels() {
    for length in [0, 15, 17, 32] {
        assert!(RabbitKey::new_from_slice(&vec![1; length]).is_err());
        let error = RabbitKey::with_kernel(&vec![1; length], "portable").unwrap_err();
        assert_eq!(error, Error::KeyLength { length, expected: "16" });
    }
    assert_eq!(RabbitKey::with_kernel(&[1; 16], "none").unwrap_err(), Error::UnknownKernel);
    for kernel in Rabbit::kernels().filter(|kernel| !kernel.is_supported()) {
        assert_eq!(RabbitKey::with_kernel(&[1; 16], kernel.name()).unwrap_err(), Error::UnsupportedKernel(kernel));
    }
}

#[test]
fn sosemanuk_takes_a_new_iv() {
    let mut cipher = Sosemanuk::new_from_slices(&[1; 20], &[2; 16]).unwrap();
    skip(&mut cipher, 77);
    let before = keystream(cipher.clone(), 200);
    assert!(matches!(cipher.set_iv(&[3; 17]), Err(Error::IvLength { length: 17, .. })));
    assert_eq!(keystream(cipher.clone(), 200), before);
    cipher.set_iv(&[3; 9]).unwrap();
    assert_eq!(keystream(cipher, 200), keystream(Sosemanuk::new_from_slices(&[1; 20], &[3; 9]).unwrap(), 200));
}

#[test]
fn salsa_carries_in_every_lane_and_ends_with_its_counter() {
    for kernel in runnable("Salsa20", Salsa20::kernels()) {
        let mut ours = Salsa20::with_kernel(&[1; 32], &[2; 8], kernel.name()).unwrap();
        let mut theirs = salsa20::Salsa20::new(&[1; 32].into(), &[2; 8].into());
        for lane in 0..35_u128 {
            for position in [(1 << 38) - 64 * lane, (1 << 69) - 64 * lane - 5] {
                ours.seek(position);
                theirs.seek(position);
                assert!(keystream(&mut ours, 2100) == keystream(&mut theirs, 2100), "{}, {position}", kernel.name());
                assert_eq!(ours.current_pos::<u128>(), position + 2100);
            }
        }
        ours.seek((1_u128 << 70) - 300);
        let mut data = [0; 301];
        assert!(ours.try_apply_keystream(&mut data).is_err() && data == [0; 301]);
        ours.apply_keystream(&mut data[..300]);
        assert!(ours.try_apply_keystream(&mut data[..1]).is_err() && ours.try_seek((1_u128 << 70) + 1).is_err());
        assert!(ours.try_current_pos::<u64>().is_err());
    }
}

/// A kernel can leave its batch at any block, with or without a partial one, and must leave the counter right.
#[test]
fn salsa_stops_at_every_block_and_goes_on() {
    let (input, start) = (random_bytes(1, 34 * 64), (1_u64 << 38) - 5 * 64);
    let mut theirs = salsa20::Salsa20::new(&[1; 32].into(), &[2; 8].into());
    let mut expected = input.clone();
    theirs.seek(start);
    theirs.apply_keystream(&mut expected);
    for kernel in runnable("Salsa20", Salsa20::kernels()) {
        let mut ours = Salsa20::with_kernel(&[1; 32], &[2; 8], kernel.name()).unwrap();
        for cut in (0..=32).flat_map(|blocks| [64 * blocks, 64 * blocks + 1]) {
            let mut output = vec![0; input.len()];
            ours.seek(start);
            ours.apply_keystream_b2b(&input[..cut], &mut output[..cut]);
            assert!(output[cut..].iter().all(|byte| *byte == 0), "{} writes past {cut} bytes", kernel.name());
            ours.apply_keystream_b2b(&input[cut..], &mut output[cut..]);
            assert_same(&output, &expected, format_args!("{}, cut at {cut}", kernel.name()));
        }
    }
}

/// The kernels set MXCSR on Intel's cores, such as those that `.ci/other-cpus` emulates.
#[cfg(x86_64_kernels)]
#[test]
fn rabbit_leaves_mxcsr_as_it_was() {
    let mxcsr = || {
        let mut value = 0_u32;
        // SAFETY: it writes only `value`.
        unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &mut value) };
        value
    };
    for kernel in runnable("Rabbit", Rabbit::kernels()) {
        let before = mxcsr();
        assert_ne!(before, 0x1fbf, "a change would not show");
        Rabbit::with_kernel(&[1; 16], &[2; 8], kernel.name()).unwrap().apply_keystream(&mut [0; 40]);
        assert_eq!(mxcsr(), before, "{}", kernel.name());
    }
}
