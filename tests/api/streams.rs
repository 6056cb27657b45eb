//! Every kernel of every stream cipher.

use crate::common::algorithms::{Entry, Listed, each_stream_cipher};
use crate::common::constant_time::Promise;
use crate::common::known_answers::{Case, Mode, answers};
use crate::common::{assert_same, check_in_pieces, for_all, random_bytes, report_skip, runnable, vectors};
use hex_literal::hex;
use proptest::prelude::*;
use widecipher::Error;
use widecipher::cipher::{InOutBuf, InnerIvInit, KeyInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use widecipher::stream::{ChaCha20, ChaCha20Legacy, Rabbit, RabbitKey, Salsa20, Sosemanuk};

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

/// Some keystream from a specification.
struct Example {
    key: Vec<u8>,
    iv: Vec<u8>,
    offset: usize,
    keystream: [u8; 16],
}

fn example(entry: &Entry) -> Option<Example> {
    let from_start = |key: &[u8], keystream| {
        Some(Example { key: key.to_vec(), iv: vec![0; entry.iv_lengths.longest], offset: 0, keystream })
    };
    let in_block_1 = |first_key_byte: u8, iv: &[u8], keystream| {
        Some(Example { key: (first_key_byte..).take(32).collect(), iv: iv.to_vec(), offset: 64, keystream })
    };
    // The first of eSTREAM's first set.
    let estream = |keystream| from_start(&0x80_u128.to_le_bytes(), keystream);
    match entry.id {
        "salsa8" => estream(hex!("a9c9f888ab552a2d1bbff9f36bebeb33")),
        "salsa12" => estream(hex!("fc207dbfc76c5e1774961e7a5aad0906")),
        "salsa20" => estream(hex!("4dfa5e481da23ea09a31022050859936")),
        "hc128" => estream(hex!("378602b98f32a74847515654ae0de7ed")),
        "rabbit" => estream(hex!("dcdcb614f738a20ce103637e58091766")),
        "sosemanuk" => estream(hex!("53cafdd607eb210d76c83f898592a34e")),
        // TC1 of draft-strombergson-chacha-test-vectors.
        "chacha8" => from_start(&[0; 32], hex!("3e00ef2f895f40d67f5bb8e81f09a5a1")),
        "chacha12" => from_start(&[0; 32], hex!("9bf49a6a0755f953811fce125f2683d5")),
        "chacha20_legacy" => from_start(&[0; 32], hex!("76b8e0ada0f13d90405d6ae55386bd28")),
        // RFC 8439, section 2.4.2.
        "chacha20" => in_block_1(0, &hex!("000000000000004a00000000"), hex!("224f51f3401bd9e12fde276fb8631ded")),
        // The appendix of draft-arciszewski-xchacha-03.
        "xchacha20" => in_block_1(0x80, b"@ABCDEFGHIJKLMNOPQRSTUVX", hex!("29624b4b1b140ace53740e405b216854")),
        "xsalsa20" | "xchacha8" | "xchacha12" => None,
        id => panic!("{id} has no example from its specification"),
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
                let Some(Example { key, iv, offset, keystream: expected }) = example(&ENTRY) else {
                    return report_skip(&format!("the specification's vector for {}", ENTRY.id), "there is none");
                };
                for kernel in kernels() {
                    let cipher = Cipher::with_kernel(&key, &iv, kernel).unwrap();
                    assert_eq!(keystream(cipher, 2048)[offset..][..16], expected, "{kernel}");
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
                        let (expected, actual) = (case.bytes("ks"), keystream(cipher, case.bytes("ks").len() + 2100));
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

/// Checks of the counter in each kernel of a seekable cipher, against its RustCrypto twin.
macro_rules! counter_tests {
    ($module:ident: $Ours:ty, $Theirs:ty, iv_bytes: $iv_bytes:literal, counter_bits: $bits:literal) => {
        mod $module {
            use super::*;

            const END: u128 = 64 << $bits;
            /// A counter of 64 bits carries into its high word here.
            const CARRY: u128 = if $bits == 64 { 64 << 32 } else { 64 << 31 };
            const IV: [u8; $iv_bytes] = [0xff; $iv_bytes];

            fn each_kernel() -> impl Iterator<Item = ($Ours, &'static str)> {
                let names = crate::common::runnable_names(stringify!($Ours), <$Ours>::kernels());
                names.into_iter().map(|name| (<$Ours>::with_kernel(&[1; 32], &IV, name).unwrap(), name))
            }

            fn expected(position: u128, length: usize) -> Vec<u8> {
                let mut theirs = <$Theirs>::new(&[1; 32].into(), &IV.into());
                theirs.seek(position);
                keystream(theirs, length)
            }

            #[test]
            fn carries_in_every_lane() {
                for position in (0..35).flat_map(|lane| [CARRY - 64 * lane, END / 2 - 64 * lane - 5]) {
                    let expected = expected(position, 4200);
                    for (mut ours, kernel) in each_kernel() {
                        ours.seek(position);
                        assert!(keystream(&mut ours, 4200) == expected, "{kernel}, {position}");
                        assert_eq!(ours.current_pos::<u128>(), position + 4200);
                    }
                }
            }

            #[test]
            fn ends_with_its_counter() {
                let mut last_block = None;
                for (mut ours, kernel) in each_kernel() {
                    for left in [64, 300, 2048, 2500] {
                        ours.seek(END - left as u128);
                        let mut data = vec![0; left + 1];
                        assert!(ours.try_apply_keystream(&mut data).is_err() && data.iter().all(|byte| *byte == 0));
                        ours.apply_keystream(&mut data[..left]);
                        // The twin withholds the last block.
                        assert!(data[..left - 64] == expected(END - left as u128, left - 64), "{kernel}, {left}");
                        assert_eq!(
                            data[left - 64..],
                            *last_block.get_or_insert(data[left - 64..].to_vec()),
                            "{kernel}"
                        );
                        assert!(ours.try_apply_keystream(&mut data[..1]).is_err() && ours.try_seek(END + 1).is_err());
                        assert_eq!(ours.current_pos::<u128>(), END);
                        assert!(ours.try_current_pos::<u32>().is_err());
                    }
                    ours.seek(0);
                    assert_eq!(keystream(ours, 64), expected(0, 64), "{kernel} has changed its nonce");
                }
            }

            /// A kernel can leave its batch at any block, with or without a partial one, and must leave the counter right.
            #[test]
            fn stops_at_every_block_and_goes_on() {
                let (input, start) = (random_bytes(1, 67 * 64), CARRY - 5 * 64);
                let expected: Vec<u8> = expected(start, input.len()).iter().zip(&input).map(|(a, b)| a ^ b).collect();
                for (mut ours, kernel) in each_kernel() {
                    for cut in (0..=65).flat_map(|blocks| [64 * blocks, 64 * blocks + 1, 64 * blocks + 63]) {
                        let mut output = vec![0; input.len()];
                        ours.seek(start);
                        ours.apply_keystream_b2b(&input[..cut], &mut output[..cut]);
                        assert!(output[cut..].iter().all(|byte| *byte == 0), "{kernel} writes past {cut} bytes");
                        ours.apply_keystream_b2b(&input[cut..], &mut output[cut..]);
                        assert_same(&output, &expected, format_args!("{kernel}, cut at {cut}"));
                    }
                }
            }
        }
    };
}

counter_tests!(salsa_counter: Salsa20, salsa20::Salsa20, iv_bytes: 8, counter_bits: 64);
counter_tests!(chacha_counter: ChaCha20, chacha20::ChaCha20, iv_bytes: 12, counter_bits: 32);
counter_tests!(legacy_chacha_counter: ChaCha20Legacy, chacha20::ChaCha20Legacy, iv_bytes: 8, counter_bits: 64);

#[test]
#[should_panic = "end of keystream reached"]
fn even_unchecked_chacha_never_carries_into_its_nonce() {
    let mut cipher = ChaCha20::new(&[1; 32].into(), &[2; 12].into());
    cipher.seek((1_u64 << 38) - 64);
    cipher.unchecked_write_keystream(&mut [0; 65]);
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
