//! Keys of odd lengths.

use widecipher::cipher::{Block, BlockCipherEncrypt, KeyInit};
use widecipher::{Blowfish, BlowfishLE, ConstantTime, Error, KernelSelect, LenientKey, Serpent, Twofish, VariableTime};

fn key(length: usize) -> Vec<u8> {
    (1..=length).map(|byte| byte as u8).collect()
}

fn zero_block<C: BlockCipherEncrypt>(cipher: C) -> String {
    let mut block = Block::<C>::default();
    cipher.encrypt_block(&mut block);
    hex::encode(block)
}

fn check<C: LenientKey + BlockCipherEncrypt>(length: usize, expected: &str) {
    assert_eq!(zero_block(C::new_lenient(&key(length)).unwrap()), expected);
    assert!(C::new_from_slice(&key(length)).is_err());
}

/// The answers are Nettle's for Twofish and Serpent, and OpenSSL's for Blowfish.
#[test]
fn odd_keys_give_what_other_libraries_do() {
    check::<Twofish>(7, "8ea5140d2a1e91be074f8b0a08c39750");
    check::<ConstantTime<Twofish>>(7, "8ea5140d2a1e91be074f8b0a08c39750");
    check::<Serpent>(8, "05f54910a7f30080d33912d5db586cf9");
    check::<Blowfish>(3, "986e27aa94c4e65f");
    check::<Blowfish>(80, "393d0e2f374cf4c7");
    assert!(ConstantTime::<Twofish>::new_lenient(&key(7)).unwrap().is_constant_time());
    assert!(!VariableTime::<Twofish>::new_lenient(&key(7)).unwrap().is_constant_time());
    assert_eq!(Twofish::new_lenient(&key(7)).unwrap().is_constant_time(), !cfg!(widecipher_variable_time));
}

#[test]
fn twofish_pads_to_the_next_size() {
    for (length, size) in [(15, 16), (17, 24), (23, 24), (25, 32), (31, 32)] {
        let padded = [key(length), vec![0; size - length]].concat();
        check::<Twofish>(length, &zero_block(Twofish::new_from_slice(&padded).unwrap()));
    }
}

#[test]
fn regular_keys_keep_their_meaning() {
    fn check<C: LenientKey + BlockCipherEncrypt>(lengths: impl IntoIterator<Item = usize>) {
        for key in lengths.into_iter().map(key) {
            assert_eq!(zero_block(C::new_lenient(&key).unwrap()), zero_block(C::new_from_slice(&key).unwrap()));
        }
    }
    check::<Twofish>([16, 24, 32]);
    check::<Serpent>(16..=32);
    check::<Blowfish>([4, 5, 56, 71, 72]);
    check::<BlowfishLE>([7]);
}

#[test]
fn empty_and_overlong_keys_are_refused() {
    assert!(matches!(Blowfish::new_lenient(&[]), Err(Error::KeyLength { length: 0, .. })));
    assert!(matches!(Serpent::new_lenient(&key(33)), Err(Error::KeyLength { length: 33, .. })));
    assert!(matches!(Twofish::new_lenient(&key(73)), Err(Error::KeyLength { length: 73, .. })));
}
