//! Bad input names its cause and leaves the buffer alone.

use widecipher::modes::{CbcEssiv, Lrw, Xts};
use widecipher::{Aes128, Blowfish, Error, Serpent, Twofish};

#[track_caller]
fn refuses(length: usize, call: impl Fn(&mut [u8]) -> Result<(), Error>, message: &str) {
    let mut buffer = vec![7; length];
    assert_eq!(call(&mut buffer).unwrap_err().to_string(), message);
    assert_eq!(buffer, vec![7; length]);
}

macro_rules! check_sector_errors {
    ($mode:expr, $($area:ident),+) => {$(
        refuses(32, |buf| $mode.$area(buf, 0, 0), "a sector of 0 bytes is less than one 16-byte block");
        refuses(30, |buf| $mode.$area(buf, 15, 0), "a sector of 15 bytes is less than one 16-byte block");
        refuses(1000, |buf| $mode.$area(buf, 512, 0), "1000 bytes are not a whole number of 512-byte sectors");
        refuses(16, |buf| $mode.$area(buf, usize::MAX, 0), &format!("16 bytes are not a whole number of {}-byte sectors", usize::MAX));
        refuses(1024, |buf| $mode.$area(buf, 512, u128::MAX), "the sector numbers overflow");
        $mode.$area(&mut [0; 1024], 512, u128::MAX - 1).unwrap();
        $mode.$area(&mut [], usize::MAX - 15, u128::MAX).unwrap();
    )+};
}

#[test]
fn sectors() {
    let (xts, essiv) =
        (Xts::<Serpent>::new_from_slice(&[1; 64]).unwrap(), CbcEssiv::<Aes128>::new_from_slice(&[1; 16]).unwrap());
    check_sector_errors!(xts, encrypt_area, decrypt_area);
    check_sector_errors!(essiv, encrypt_area, decrypt_area);
    #[cfg(feature = "rayon")]
    check_sector_errors!(xts, par_encrypt_area, par_decrypt_area);
    #[cfg(feature = "rayon")]
    check_sector_errors!(essiv, par_encrypt_area, par_decrypt_area);
    refuses(0, |buf| xts.encrypt_sector(buf, 0), "a sector of 0 bytes is less than one 16-byte block");
    refuses(15, |buf| xts.decrypt_sector(buf, 0), "a sector of 15 bytes is less than one 16-byte block");
    refuses(40, |buf| essiv.encrypt_area(buf, 20, 0), "20 bytes are not a whole number of 16-byte blocks");

    let narrow = CbcEssiv::<Blowfish>::new_from_slice(&[1; 16]).unwrap();
    refuses(16, |buf| narrow.encrypt_area(buf, 8, u64::MAX.into()), "the sector numbers overflow");
    let lrw = Lrw::<Twofish>::new_from_slice(&[1; 48]).unwrap();
    refuses(33, |buf| lrw.encrypt(buf, 0), "33 bytes are not a whole number of 16-byte blocks");
    refuses(1, |buf| lrw.decrypt(buf, 0), "1 bytes are not a whole number of 16-byte blocks");
}

#[test]
fn key_lengths() {
    for length in 0..100 {
        let key = vec![1; length];
        let check = |result: Result<(), Error>, is_valid: bool| match result {
            Ok(()) => assert!(is_valid, "{length} bytes"),
            Err(error) => {
                assert!(!is_valid && matches!(error, Error::KeyLength { length: found, .. } if found == length))
            }
        };
        check(Xts::<Serpent>::new_from_slice(&key).map(drop), length % 2 == 0 && (32..=64).contains(&length));
        check(Lrw::<Twofish>::new_from_slice(&key).map(drop), [32, 40, 48].contains(&length));
        check(CbcEssiv::<Aes128>::new_from_slice(&key).map(drop), length == 16);
    }
    let message = Xts::<Aes128>::new_from_slice(&[1; 16]).unwrap_err().to_string();
    assert_eq!(message, "the key has 16 bytes, but must have two equal halves of 16");
}
