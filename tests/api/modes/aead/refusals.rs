//! Altered messages and misuse.

use super::agreement::sealed_by;
use super::erased::{Case, Mode, Modes, every_gcm, every_ocb, refuses};
use crate::common::is_quick;
use widecipher::aead::consts::*;
use widecipher::aead::{AeadInOut, KeyInit};
use widecipher::modes::{Gcm, Ocb};
use widecipher::{Aes128, Camellia128, Error, Serpent};

fn refuses_flips(mode: &dyn Mode, case: &Case, stride: usize) {
    let parts: [fn(&mut Case) -> &mut Vec<u8>; 4] =
        [|case| &mut case.ciphertext, |case| &mut case.tag, |case| &mut case.nonce, |case| &mut case.associated];
    for part in parts {
        for bit in (0..8 * part(&mut case.clone()).len()).rev().step_by(stride) {
            let mut altered = case.clone();
            part(&mut altered)[bit / 8] ^= 1 << (bit % 8);
            refuses(mode, &altered);
        }
    }
}

pub fn refuses_every_flipped_bit(mode: &dyn Mode) {
    let (length, stride) = if is_quick() { (37, 61) } else { (1100, 1) };
    refuses_flips(mode, &sealed_by(mode, vec![1; mode.nonce_bytes()], 37, length), stride);
}

/// A few flipped bits in a short message and in a long one, and a message with its length changed.
pub fn each_refuses_and_restores(modes: Modes) {
    for mode in modes.iter().map(|mode| &**mode) {
        let sealed = |associated, length| sealed_by(mode, vec![1; mode.nonce_bytes()], associated, length);
        for length in [21, 2 * mode.batch_bytes()[0] + 21] {
            refuses_flips(mode, &sealed(37, length), if is_quick() { usize::MAX } else { 127 });
        }
        // Zeros are also the padding, so only the lengths tell these apart.
        let case = sealed(20, 20);
        refuses(mode, &Case { associated: [&case.associated[..], &[0]].concat(), ..case.clone() });
        refuses(mode, &Case { ciphertext: [&case.ciphertext[..], &[0]].concat(), ..case.clone() });
        refuses(mode, &Case { ciphertext: case.ciphertext[..16].into(), ..case.clone() });
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    let key = &[9; 16].into();
    refuses_every_flipped_bit(&Gcm::<Aes128>::new(key));
    refuses_every_flipped_bit(&Gcm::<Aes128, U20, U12>::new(key));
    refuses_every_flipped_bit(&Gcm::<Camellia128>::new(key));
    refuses_every_flipped_bit(&Ocb::<Aes128, U15, U12>::new(key));
    refuses_every_flipped_bit(&Ocb::<Camellia128>::new(key));
}

#[test]
fn every_kernel_refuses_and_restores() {
    each_refuses_and_restores(every_gcm::<Aes128, U12, U16>(&[9; 16]));
    each_refuses_and_restores(every_ocb::<Aes128, U12, U16>(&[9; 16]));
}

#[test]
fn gcm_refuses_an_empty_nonce_and_late_associated_data() {
    let (without_nonce, mut data) = (Gcm::<Aes128, U0>::new(&[9; 16].into()), [7; 20]);
    assert!(without_nonce.encrypt_inout_detached(&[].into(), b"", data.as_mut_slice().into()).is_err());
    assert_eq!(data, [7; 20]);
    let error = without_nonce.encryptor(&[].into()).unwrap_err();
    assert_eq!(error.to_string(), "the IV has 0 bytes, but must have at least 1");

    let (gcm, nonce) = (Gcm::<Aes128>::new(&[9; 16].into()), &[1; 12].into());
    assert_eq!(gcm.encrypt_with_any_nonce(&[], b"", data.as_mut_slice().into()), Err(error));
    assert_eq!(gcm.decrypt_with_any_nonce(&[], b"", data.as_mut_slice().into(), &[0; 16].into()), Err(error));
    assert_eq!(gcm.encryptor_with_any_nonce(&[]).err(), Some(error));
    assert_eq!((gcm.unverified_decryptor_with_any_nonce(&[]).err(), data), (Some(error), [7; 20]));

    let mut encryptor = gcm.encryptor(nonce).unwrap();
    encryptor.associate(b"on ").unwrap();
    encryptor.encrypt(&mut []).unwrap();
    encryptor.associate(b"time").unwrap();
    encryptor.encrypt(&mut data).unwrap();
    assert_eq!(encryptor.associate(b"late"), Err(Error::AssociatedDataAfterText));
    gcm.decrypt_inout_detached(nonce, b"on time", data.as_mut_slice().into(), &encryptor.finish()).unwrap();
    assert_eq!(gcm.unverified_decryptor(nonce).unwrap().verify(&[0; 16].into()), Err(Error::WrongTag));
}

#[test]
fn ocb_refuses_a_short_output_and_goes_on() {
    let (ocb, nonce, mut output) = (Ocb::<Aes128>::new(&[9; 16].into()), &[1; 12].into(), [7; 48]);
    let mut encryptor = ocb.encryptor(nonce);
    assert_eq!(encryptor.encrypt(&[0; 15], &mut []), Ok(0));
    let error = encryptor.encrypt(&[0; 33], &mut output[..47]).unwrap_err();
    assert_eq!((error.to_string().as_str(), output), ("the output has 47 bytes, but needs 48", [7; 48]));
    assert_eq!(encryptor.encrypt(&[0; 33], &mut output), Ok(48));
    let (written, tag) = encryptor.finish(&mut [0; 15]);
    ocb.decrypt_inout_detached(nonce, b"", output.as_mut_slice().into(), &tag).unwrap();
    assert_eq!((written, output), (0, [0; 48]));
}

#[test]
fn keys_have_the_lengths_of_the_cipher() {
    let accepted = [15, 16, 17, 32, 33].map(|length| Gcm::<Serpent>::new_from_slice(&vec![0; length]).is_ok());
    assert_eq!(accepted, [false, true, true, true, false]);
    assert!(Ocb::<Aes128>::new_from_slice(&[0; 32]).is_err());
}
