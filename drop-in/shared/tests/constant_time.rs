//! The stand-ins' block ciphers are constant-time. Under `--cfg widecipher_variable_time`, the same check must find the
//! tables.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

#[path = "../../../tests/machine/valgrind.rs"]
mod valgrind;

macro_rules! version {
    ($version:ident, $cipher:ident, $Encrypt:ident) => {
        #[test]
        #[ignore = "needs valgrind, as .ci/constant-time gives it"]
        fn $version() {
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

            assert_eq!([leaks::<aes::Aes256>(), leaks::<serpent::Serpent>()], [[false; 2]; 2]);
            let with_tables = [
                leaks::<blowfish::Blowfish>(),
                leaks::<blowfish::BlowfishLE>(),
                leaks::<camellia::Camellia128>(),
                leaks::<cast5::Cast5>(),
                leaks::<cast6::Cast6>(),
                leaks::<twofish::Twofish>(),
            ];
            assert_eq!(with_tables, [[cfg!(widecipher_variable_time); 2]; 6]);
        }
    };
}

version!(cipher04, cipher04, BlockEncrypt);
version!(cipher05, cipher, BlockCipherEncrypt);
