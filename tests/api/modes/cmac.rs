//! CMAC, against published vectors and `cmac`.

use super::any_cipher::{aes_on_every_kernel, on_every_kernel};
use crate::common::algorithms::{Listed, each_block_cipher};
use crate::common::vectors::wycheproof_tests;
use crate::common::{is_quick, random_bytes};
use hex_literal::hex;
use widecipher::cipher::common::InnerInit;
use widecipher::cipher::consts::{U8, U16};
use widecipher::digest::{KeyInit, Mac};
use widecipher::modes::Cmac;
use widecipher::{Aes128, Aes192, Aes256, AnyCipher};

/// The examples for AES of NIST SP 800-38B. Those with the shortest key are also RFC 4493's.
#[test]
fn the_examples_of_nist() {
    let message = hex!(
        "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"
        "30c81c46a35ce411e5fbc1191a0a52eff69f2445df4f9b17ad2b417be66c3710"
    );
    let check = |key: &[u8], tags: [u8; 64]| {
        for mut cmac in aes_on_every_kernel(key).into_iter().map(Cmac::from) {
            for (length, tag) in [0, 16, 40, 64].into_iter().zip(tags.chunks(16)) {
                cmac.update(&message[..length]);
                assert_eq!(cmac.finalize_reset().as_bytes()[..], *tag, "{length} bytes");
            }
        }
    };
    check(
        &hex!("2b7e151628aed2a6abf7158809cf4f3c"),
        hex!(
            "bb1d6929e95937287fa37d129b756746 070a16b46b4d4144f79bdd9dd04a287c"
            "dfa66747de9ae63030ca32611497c827 51f0bebf7e3b9d92fc49741779363cfe"
        ),
    );
    check(
        &hex!("8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b"),
        hex!(
            "d17ddf46adaacde531cac483de7a9367 9e99a7bf31e710900662f65e617c5184"
            "8a1de5be2eb31aad089a82e6ee908b0e a1d5df0eed790f794d77589659f39a11"
        ),
    );
    check(
        &hex!("603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4"),
        hex!(
            "028962f61b7bf89efc6b551f4667d983 28a7023f452e8f82bd4bf28d8c37c35c"
            "aaf3d8f1de5640c232f5b169b9c911e6 e1992190549f6ed5696a2c056c315410"
        ),
    );
}

#[test]
fn wycheproof() {
    for test in wycheproof_tests("aes-cmac") {
        let [key, message, tag] =
            ["key", "msg", "tag"].map(|field| hex::decode(test[field].as_str().unwrap()).unwrap());
        let (is_valid, key) = (test["result"] == "valid", &key);
        let takes_key = Cmac::<Aes128>::new_from_slice(key).is_ok()
            || Cmac::<Aes192>::new_from_slice(key).is_ok()
            || Cmac::<Aes256>::new_from_slice(key).is_ok();
        assert_eq!(takes_key, test["flags"][0] != "InvalidKeySize", "test {}", test["tcId"]);
        for cipher in takes_key.then(|| aes_on_every_kernel(key)).into_iter().flatten() {
            let verdict = Cmac::from(cipher).chain_update(&message).verify_slice(&tag);
            assert_eq!(verdict.is_ok(), is_valid, "test {}", test["tcId"]);
        }
    }
}

/// Every length up to three blocks, and around the 2 KiB that a cipher without a CBC-MAC of its own takes at once.
macro_rules! agreement {
    ($name:ident, $N:ty) => {
        fn $name(ciphers: Vec<AnyCipher<$N>>) {
            // `WIDECIPHER_KERNELS` may leave none, and has then said so.
            let Some(first) = ciphers.first() else { return };
            let mut theirs = cmac::Cmac::inner_init(first.clone());
            let mut all: Vec<_> =
                ciphers.into_iter().map(|cipher| (cipher.kernel().name(), Cmac::from(cipher))).collect();
            for length in (0..50).chain([2048, 2049, 2065]).step_by(if is_quick() { 17 } else { 1 }) {
                let message = random_bytes(length as u64, length);
                theirs.update(&message);
                let expected = theirs.finalize_reset().into_bytes();
                for (kernel, ours) in &mut all {
                    ours.update(&message);
                    assert_eq!(ours.finalize_reset().into_bytes(), expected, "{kernel}, {length} bytes");
                }
            }
            let (message, (_, ours)) = (random_bytes(1, 48), &all[0]);
            let expected = theirs.chain_update(&message).finalize().into_bytes();
            for [first, second] in
                (0..49 * 49).step_by(if is_quick() { 211 } else { 3 }).map(|cuts| [cuts / 49, cuts % 49])
            {
                let (head, rest) = message.split_at(first);
                let (middle, tail) = rest.split_at(second.min(rest.len()));
                let resumed = ours.clone().chain_update(head).clone();
                let tag = resumed.chain_update(middle).chain_update(tail).finalize().into_bytes();
                assert_eq!(tag, expected, "pieces of {first} and {second} bytes");
            }
        }
    };
}

agreement!(agree_on_narrow_blocks, U8);
agreement!(agree_on_wide_blocks, U16);

#[test]
fn every_cipher_and_kernel_agrees_with_cmac() {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt, block: $block:tt, $($rest:tt)*) => {
            check!($block)(on_every_kernel::<$Type>(&random_bytes(1, <$Type>::ENTRY.sample_key_length)))
        };
        (8) => {
            agree_on_narrow_blocks
        };
        (16) => {
            agree_on_wide_blocks
        };
        ($($other_role:tt)*) => {};
    }
    each_block_cipher!(check);
}

/// A subkey is reduced only if a top bit is set, so these keys take each doubling both ways.
#[test]
fn the_subkeys_of_narrow_blocks() {
    for key in (0..32).map(|seed| random_bytes(seed, 16)) {
        let cipher = AnyCipher::from(widecipher::Cast5::new_from_slice(&key).unwrap());
        for message in [&[7; 8][..], &[7; 5]] {
            let expected = cmac::Cmac::inner_init(cipher.clone()).chain_update(message).finalize().into_bytes();
            assert_eq!(Cmac::from(cipher.clone()).chain_update(message).finalize().into_bytes(), expected);
        }
    }
}

#[test]
fn a_reset_forgets_the_message() {
    let mut cmac = Cmac::<Aes128>::new(&[1; 16].into());
    let expected = cmac.clone().chain_update(b"kept").finalize();
    cmac.update(&[7; 40]);
    Mac::reset(&mut cmac);
    assert_eq!(cmac.chain_update(b"kept").finalize(), expected);
}
