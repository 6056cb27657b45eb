//! The stand-ins are constant-time. Under `--cfg widecipher_variable_time`, the same check must find the block ciphers'
//! tables.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

#[path = "../../../tests/machine/valgrind.rs"]
mod valgrind;

/// Whether a secret decides a branch or an address, when `work` gets a key and text of several lengths.
fn leaks_from<K: Default + AsMut<[u8]>>(work: fn(&K, &mut [u8])) -> bool {
    [5, 100, 1200].into_iter().any(|length| {
        let (mut key, mut text) = (K::default(), vec![0; length]);
        valgrind::mark_secret(key.as_mut());
        valgrind::mark_secret(&mut text);
        valgrind::complains_of(&mut || work(&key, &mut text))
    })
}

macro_rules! version {
    ($version:ident, $cipher:ident, $Encrypt:ident, $Aead:path, $encrypt:ident, $Mac:path, $UniversalHash:path) => {
        #[test]
        #[ignore = "needs valgrind, as .ci/constant-time gives it"]
        fn $version() {
            use widecipher::$cipher::consts::{U12, U16};
            use widecipher::$cipher::{Block, KeyInit, $Encrypt};
            use widecipher_stand_in::$version::*;

            /// Once from each constructor.
            fn leaks<C: KeyInit + $Encrypt>() -> [bool; 2] {
                let (mut key, mut blocks) = (widecipher::$cipher::Key::<C>::default(), vec![Block::<C>::default(); 35]);
                valgrind::mark_secret(&mut key);
                blocks.iter_mut().for_each(|block| valgrind::mark_secret(block));
                [
                    valgrind::complains_of(&mut || C::new(&key).encrypt_blocks(&mut blocks)),
                    valgrind::complains_of(&mut || C::new_from_slice(&key).unwrap().encrypt_block(&mut blocks[0])),
                ]
            }

            let never_with_tables = [
                leaks::<aes::Aes256>(),
                leaks::<aria::Aria192>(),
                leaks::<des::TdesEde3>(),
                leaks::<kuznyechik::KuznyechikEnc>(),
                leaks::<serpent::Serpent>(),
                leaks::<sm4::Sm4>(),
            ];
            assert_eq!(never_with_tables, [[false; 2]; 6]);
            let with_tables = [
                leaks::<blowfish::Blowfish>(),
                leaks::<blowfish::BlowfishLE>(),
                leaks::<camellia::Camellia128>(),
                leaks::<cast5::Cast5>(),
                leaks::<cast6::Cast6>(),
                leaks::<twofish::Twofish>(),
            ];
            assert_eq!(with_tables, [[cfg!(widecipher_variable_time); 2]; 6]);

            fn seal<A: KeyInit + $Aead>() -> bool {
                leaks_from(|key, text| _ = A::new(key).$encrypt(&Default::default(), b"header", text.into()).unwrap())
            }
            fn authenticate<M: KeyInit + $Mac>() -> bool {
                leaks_from(|key, text| _ = <M as KeyInit>::new(key).chain_update(text).finalize())
            }
            fn hash<H: KeyInit + $UniversalHash>() -> bool {
                leaks_from(|key, text| {
                    let mut hash = H::new(key);
                    hash.update_padded(text);
                    hash.finalize();
                })
            }
            let without_tables = [
                seal::<chacha20poly1305::XChaCha20Poly1305>(),
                seal::<gcm_siv::AesGcmSiv<aes::Aes256>>(),
                seal::<ccm::Ccm<aes::Aes128, U16, U12>>(),
                authenticate::<cmac::Cmac<aes::Aes128>>(),
                hash::<universal::ghash::GHash>(),
                hash::<universal::polyval::Polyval>(),
                hash::<universal::poly1305::Poly1305>(),
            ];
            assert_eq!(without_tables, [false; 7]);
            assert_eq!(authenticate::<cmac::Cmac<cast5::Cast5>>(), cfg!(widecipher_variable_time));
        }
    };
}

version!(
    cipher04,
    cipher04,
    BlockEncrypt,
    aead05::AeadInPlace,
    encrypt_in_place_detached,
    digest010::Mac,
    universal_hash05::UniversalHash
);
version!(
    cipher05,
    cipher,
    BlockCipherEncrypt,
    widecipher::aead::AeadInOut,
    encrypt_inout_detached,
    digest::Mac,
    universal_hash::UniversalHash
);

/// The original's Streebog looks up tables, so this passes only in widecipher's chains.
#[test]
#[ignore = "needs valgrind, as .ci/constant-time gives it"]
fn pbkdf2() {
    use widecipher_stand_in::pbkdf2::{v012, v013};
    let leaks = [
        leaks_from::<[u8; 20]>(|key, _| _ = <streebog::Streebog512 as digest::Digest>::digest(key)),
        leaks_from::<[u8; 20]>(|key, salt| _ = v012::pbkdf2_hmac_array::<streebog010::Streebog512, 64>(key, salt, 2)),
        leaks_from::<[u8; 20]>(|key, salt| _ = v013::pbkdf2_hmac_array::<streebog::Streebog512, 64>(key, salt, 2)),
    ];
    assert_eq!(leaks, [true, false, false]);
}
