//! Published vectors, on every kernel.

use super::erased::{Case, Modes, accepts, every_gcm_with_any_nonce, every_ocb, refuses};
use crate::common::vectors::wycheproof_tests;
use crate::common::{is_quick, report_skip};
use hex_literal::hex;
use widecipher::cipher::array::ArraySize;
use widecipher::cipher::consts::*;
use widecipher::{Aes128, Aes192, Aes256};

macro_rules! by_key_length {
    ($every:ident $(<$($Size:ty),+>)?, $key:expr) => {
        match $key.len() {
            16 => $every::<Aes128 $($(, $Size)+)?>($key),
            24 => $every::<Aes192 $($(, $Size)+)?>($key),
            _ => $every::<Aes256 $($(, $Size)+)?>($key),
        }
    };
}

/// Runs `wycheproof-<name>.json`. `modes_for` gets a key and a case, and gives `None` if no type has the case's sizes.
pub fn check_wycheproof(name: &str, modes_for: &dyn Fn(&[u8], &Case) -> Option<Modes>) {
    for test in wycheproof_tests(name) {
        let [key, nonce, associated, plaintext, ciphertext, tag] =
            ["key", "iv", "aad", "msg", "ct", "tag"].map(|field| hex::decode(test[field].as_str().unwrap()).unwrap());
        let case = Case { nonce, associated, plaintext, ciphertext, tag };
        let (modes, is_valid) = (modes_for(&key, &case), test["result"] == "valid");
        assert!(modes.is_some() || !is_valid, "no type has the sizes of valid test {}", test["tcId"]);
        for mode in modes.into_iter().flatten() {
            if is_valid { accepts(&*mode, &case, &[7]) } else { refuses(&*mode, &case) }
        }
    }
}

#[test]
fn wycheproof() {
    check_wycheproof("aes-gcm", &|key, _| Some(by_key_length!(every_gcm_with_any_nonce, key)));
}

/// Test case 4 of McGrew and Viega's specification.
#[test]
fn the_example_of_gcm() {
    let case = Case {
        nonce: hex!("cafebabefacedbaddecaf888").into(),
        associated: hex!("feedfacedeadbeeffeedfacedeadbeefabaddad2").into(),
        plaintext: hex!(
            "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
            "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39"
        )
        .into(),
        ciphertext: hex!(
            "42831ec2217774244b7221b784d0d49ce3aa212f2c02a4e035c17e2329aca12e"
            "21d514b25466931c7d8f6a5aac84aa051ba30b396a0aac973d58e091"
        )
        .into(),
        tag: hex!("5bc94fbc3221a5db94fae95ae7121a47").into(),
    };
    every_gcm_with_any_nonce::<Aes128>(&hex!("feffe9928665731c6d6a8f9467308308"))
        .iter()
        .for_each(|mode| accepts(&**mode, &case, &[]));
}

/// Appendix A of RFC 7253: the lengths of associated data and of plaintext, which both count up from 0, and the result.
#[rustfmt::skip]
const OCB_SAMPLES: [(u8, u8, &str); 16] = [
    (0, 0, "785407bfffc8ad9edcc5520ac9111ee6"),
    (8, 8, "6820b3657b6f615a5725bda0d3b4eb3a257c9af1f8f03009"),
    (8, 0, "81017f8203f081277152fade694a0a00"),
    (0, 8, "45dd69f8f5aae72414054cd1f35d82760b2cd00d2f99bfa9"),
    (16, 16, "571d535b60b277188be5147170a9a22c3ad7a4ff3835b8c5701c1ccec8fc3358"),
    (16, 0, "8cf761b6902ef764462ad86498ca6b97"),
    (0, 16, "5ce88ec2e0692706a915c00aeb8b2396f40e1c743f52436bdf06d8fa1eca343d"),
    (24, 24, "1ca2207308c87c010756104d8840ce1952f09673a448a122c92c62241051f57356d7f3c90bb0e07f"),
    (24, 0, "6dc225a071fc1b9f7c69f93b0f1e10de"),
    (0, 24, "221bd0de7fa6fe993eccd769460a0af2d6cded0c395b1c3ce725f32494b9f914d85c0b1eb38357ff"),
    (32, 32, "bd6f6c496201c69296c11efd138a467abd3c707924b964deaffc40319af5a48540fbba186c5553c68ad9f592a79a4240"),
    (32, 0, "fe80690bee8a485d11f32965bc9d2a32"),
    (0, 32, "2942bfc773bda23cabc6acfd9bfd5835bd300f0973792ef46040c53f1432bcdfb5e1dde3bc18a5f840b52e653444d5df"),
    (40, 40, "d5ca91748410c1751ff8a2f618255b68a0a12e093ff454606e59f9c1d0ddc54b65e8628e568bad7aed07ba06a4a69483a7035490c5769e60"),
    (40, 0, "c5cd9d1850c141e358649994ee701b68"),
    (0, 40, "4412923493c57d5de0d700f753cce0d1d2d95060122e9f15a5ddbfc5787e50b5cc55ee507bcb084e479ad363ac366b95a98ca5f3000b1479"),
];

fn check_sample(modes: &Modes, number: u8, (associated, length, result): (u8, u8, &str)) {
    let mut ciphertext = hex::decode(result).unwrap();
    let case = Case {
        nonce: [&hex!("bbaa998877665544332211")[..], &[number]].concat(),
        associated: (0..associated).collect(),
        plaintext: (0..length).collect(),
        tag: ciphertext.split_off(length.into()),
        ciphertext,
    };
    modes.iter().for_each(|mode| accepts(&**mode, &case, &[7]));
}

#[test]
fn the_samples_of_rfc_7253() {
    let mut key: Vec<u8> = (0..16).collect();
    let modes = every_ocb::<Aes128, U12, U16>(&key);
    (0..).zip(OCB_SAMPLES).for_each(|(number, sample)| check_sample(&modes, number, sample));
    key.reverse();
    let result =
        "1792a4e31e0755fb03e31b22116e6c2ddf9efd6e33d536f1a0124b0a55bae884ed93481529c76b6ad0c515f4d1cdd4fdac4f02aa";
    check_sample(&every_ocb::<Aes128, U12, U12>(&key), 13, (40, 40, result));
}

/// The RFC's last test seals 384 messages, and gives the tag over all of them.
fn check_iterated<T: ArraySize>(results: [&str; 3]) {
    for (length, expected) in [16, 24, 32].into_iter().zip(results) {
        let key = [vec![0; length - 1], vec![8 * T::U8]].concat();
        for mode in by_key_length!(every_ocb<U12, T>, &key) {
            let seal = |number: u128, associated: &[u8], plaintext: &[u8]| {
                let mut text = plaintext.to_vec();
                let tag = mode.seal(&number.to_be_bytes()[4..], associated, text.as_mut_slice().into()).unwrap();
                [text, tag].concat()
            };
            let mut all = Vec::new();
            for index in 0..128 {
                let zeros = &vec![0; index as usize];
                all.extend([seal(3 * index + 1, zeros, zeros), seal(3 * index + 2, &[], zeros)].concat());
                all.extend(seal(3 * index + 3, zeros, &[]));
            }
            assert_eq!(hex::encode(seal(385, &all, &[])), expected, "{:?}", mode.kernels());
        }
    }
}

#[test]
fn the_iterated_test_of_rfc_7253() {
    if is_quick() {
        return report_skip("the iterated test of RFC 7253", "WIDECIPHER_QUICK is set");
    }
    check_iterated::<U16>([
        "67e944d23256c5e0b6c61fa22fdf1ea2",
        "f673f2c3e7174aae7bae986ca9f29e17",
        "d90eb8e9c977c88b79dd793d7ffa161c",
    ]);
    check_iterated::<U12>(["77a3d8e73589158d25d01209", "05d56ead2752c86be6932c5e", "5458359ac23b0cba9e6330dd"]);
    check_iterated::<U8>(["192c9b7bd90ba06a", "0066bc6e0ef34e24", "7d4ea5d445501cbe"]);
}
