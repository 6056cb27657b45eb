//! `ConstantTime<C>` and `VariableTime<C>` are `C` with other constructors.

use super::suite::{Direction, Route, Subject};
use crate::common::algorithms::each_block_cipher;
use crate::common::{blocks, random_bytes};
use widecipher::cipher::consts::U16;
use widecipher::cipher::{AlgorithmName, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher};
use widecipher::modes::{BlockCipher, CbcEssiv, Ctr128BE, Essiv, Lrw, Xts};
use widecipher::{
    Aes128, Aes128Dec, Aes128Enc, Cast5, ConstantTime, Error, Kernel, KernelSelect, Twofish, VariableTime,
};

/// `W` wraps `C`. Its `new` must choose as `like` does, and `allows` says which kernels it has.
fn check_wrapper<C: BlockCipher, W: BlockCipher + Subject>(
    like: fn(&[u8]) -> Result<C, Error>,
    allows: fn(&Kernel) -> bool,
) {
    let (key, plain) = (random_bytes(1, C::key_size()), random_bytes(2, 67 * C::block_size()));
    let mut encrypted = plain.clone();
    C::with_kernel(&key, "portable").unwrap().encrypt_blocks(blocks(&mut encrypted));
    let expected = like(&key).map(|cipher| (cipher.kernel(), cipher.is_constant_time())).unwrap();
    let from_new = W::new(key.as_slice().try_into().unwrap());
    for cipher in [from_new.clone(), W::new_from_slice(&key).unwrap(), W::new_variable_time(&key).unwrap()] {
        assert_eq!(cipher.selection(), expected);
    }
    assert!(W::new_constant_time(&key).unwrap().is_constant_time());
    for &route in super::suite::ROUTES {
        let length = if let Route::BlockByBlock = route { 2 * C::block_size() } else { plain.len() };
        let mut data = plain[..length].to_vec();
        from_new.process(Direction::Encrypt, route, data.as_mut_slice().into());
        assert_eq!(data, encrypted[..length], "{route:?}");
        from_new.process(Direction::Decrypt, route, data.as_mut_slice().into());
        assert_eq!(data, plain[..length], "{route:?}");
    }

    assert!(W::new_from_slice(&[0; 3]).is_err());
    assert!(matches!(W::new_constant_time(&[0; 3]), Err(Error::KeyLength { length: 3, .. })));
    let listed: Vec<_> = W::kernels().collect();
    assert_eq!(listed[0], like(&[0; 16]).map_or(expected.0, |cipher| cipher.kernel()));
    assert_eq!(listed.len(), C::kernels().filter(allows).count());
    for kernel in C::kernels().filter(Kernel::is_supported) {
        match W::with_kernel(&key, kernel.name()) {
            Ok(cipher) => {
                assert!(cipher.selection() == (kernel, kernel.is_constant_time()) && listed.contains(&kernel))
            }
            Err(error) => assert!(matches!(error, Error::NotConstantTime(_)) && !allows(&kernel)),
        }
    }
}

macro_rules! lead_test {
    (id: $id:ident, type: $Cipher:ty, role: Lead, $($rest:tt)*) => {
        #[test]
        fn $id() {
            check_wrapper::<$Cipher, ConstantTime<$Cipher>>(KernelSelect::new_constant_time, Kernel::is_constant_time);
        }
    };
    ($($other_role:tt)*) => {};
}

each_block_cipher!(lead_test);

/// The two share their code, so one cipher of each block size is enough here.
#[test]
fn variable_time_takes_the_quickest_kernels() {
    check_wrapper::<Twofish, VariableTime<Twofish>>(KernelSelect::new_variable_time, |_| true);
    check_wrapper::<Cast5, VariableTime<Cast5>>(KernelSelect::new_variable_time, |_| true);
}

#[test]
fn the_modes_key_them_as_their_new_does() {
    /// What each mode makes of some data, and whether the disk modes are constant-time.
    fn run<C: Essiv<BlockSize = U16>>() -> (Vec<u8>, [bool; 3]) {
        let (keys, mut data) = (random_bytes(3, 64), random_bytes(4, 1024));
        let key = keys[..C::key_size()].try_into().unwrap();
        ctr::Ctr128BE::<C>::new(key, &[5; 16].into()).apply_keystream(&mut data);
        Ctr128BE::<C>::new(key, &[6; 16].into()).apply_keystream(&mut data);
        let (xts, lrw) = (Xts::<C>::new_from_slice(&keys).unwrap(), Lrw::<C>::new_from_slice(&keys[..48]).unwrap());
        let essiv = CbcEssiv::<C>::new_from_slice(key).unwrap();
        xts.encrypt_area(&mut data, 512, 7).unwrap();
        lrw.encrypt(&mut data, 8).unwrap();
        essiv.encrypt_area(&mut data, 512, 9).unwrap();
        (data, [xts.is_constant_time(), lrw.is_constant_time(), essiv.is_constant_time()])
    }
    assert_eq!(run::<ConstantTime<Twofish>>(), (run::<Twofish>().0, [true; 3]));
    assert_eq!(run::<VariableTime<Twofish>>(), (run::<Twofish>().0, [false; 3]));
    assert!(Xts::<ConstantTime<Twofish>>::new_variable_time(&[0; 64]).unwrap().is_constant_time());
    let refused = Xts::<ConstantTime<Twofish>>::with_kernel(&[0; 64], "portable");
    assert!(matches!(refused, Err(Error::NotConstantTime(_))));
}

#[test]
fn aes_converts_from_encryption_alone() {
    let (forward, mut block) = (ConstantTime::<Aes128Enc>::new(&[1; 16].into()), [2; 16].into());
    forward.encrypt_block(&mut block);
    let mut copy = block;
    ConstantTime::<Aes128Dec>::from(&forward).decrypt_block(&mut block);
    ConstantTime::<Aes128>::from(forward).decrypt_block(&mut copy);
    assert_eq!([block, copy], [[2; 16]; 2]);
    assert!(VariableTime::<Aes128>::from(VariableTime::<Aes128Enc>::new(&[1; 16].into())).is_constant_time());
}

#[test]
fn its_names_show_no_key() {
    struct Name;
    impl std::fmt::Display for Name {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            Xts::<VariableTime<Twofish>>::write_alg_name(f)
        }
    }
    assert_eq!(Name.to_string(), "Xts<VariableTime<Twofish>>");
    assert_eq!(format!("{:?}", ConstantTime::<Twofish>::new(&[1; 32].into())), "ConstantTime(Twofish { .. })");
}
