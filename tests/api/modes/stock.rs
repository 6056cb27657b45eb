//! The same bytes, positions, states and errors as the RustCrypto mode crates, and those crates over our ciphers.

use crate::common::{for_all, random_bytes};
use proptest::prelude::*;
use widecipher::cipher::*;
use widecipher::{Aes128, Camellia128, Cast5, modes};

/// Seeks near the start, the 32-bit carry and the end, then reads pieces of keystream.
fn check_flavour<Ours, Theirs>(bits: u32)
where
    Ours: KeyIvInit + StreamCipher + StreamCipherSeek,
    Theirs: KeyIvInit + StreamCipher + StreamCipherSeek,
{
    let block = Ours::iv_size() as u128;
    let end = (u128::MAX >> (128 - bits)).saturating_mul(block).min(u128::MAX - 100_000);
    let near = move |position: u128| position.saturating_sub(3000)..position + 40;
    let seeks = prop::option::of(prop_oneof![near(3000), near(block << 32), near(end)]);
    let steps = prop::collection::vec((seeks, prop_oneof![0..40_usize, 0..3000_usize]), 1..8);
    let ivs = prop::collection::vec(prop_oneof![4 => Just(0xff), 1 => any::<u8>()], block as usize);
    for_all(200, (ivs, steps), |(iv, steps)| {
        let key = random_bytes(1, 16);
        let (mut ours, mut theirs) =
            (Ours::new_from_slices(&key, &iv).unwrap(), Theirs::new_from_slices(&key, &iv).unwrap());
        for (position, length) in steps {
            if let Some(position) = position {
                assert_eq!(ours.try_seek(position).is_ok(), theirs.try_seek(position).is_ok());
            }
            let (mut a, mut b) = (vec![7; length], vec![7; length]);
            assert_eq!(ours.try_apply_keystream(&mut a).is_ok(), theirs.try_apply_keystream(&mut b).is_ok());
            assert!(a == b);
            assert_eq!(ours.try_current_pos::<u128>().ok(), theirs.try_current_pos().ok());
            assert_eq!(ours.try_current_pos::<u32>().ok(), theirs.try_current_pos().ok());
        }
    });
}

#[test]
fn every_flavour_of_ctr() {
    macro_rules! check {
        ($Ours:ty, $Theirs:ty: $($Flavour:ident $bits:literal),+) => {
            $(check_flavour::<modes::$Flavour<$Ours>, ctr::$Flavour<$Theirs>>($bits);)+
        };
    }
    check!(Aes128, aes::Aes128: Ctr128BE 128, Ctr128LE 128, Ctr64BE 64, Ctr64LE 64, Ctr32BE 32, Ctr32LE 32);
    check!(Camellia128, Camellia128: Ctr128BE 128, Ctr64BE 64, Ctr32BE 32);
    check!(Cast5, cast5::Cast5: Ctr64BE 64, Ctr64LE 64, Ctr32BE 32, Ctr32LE 32);
}

#[test]
fn cbc_and_cfb_states() {
    let (key, iv, plain) = ([1; 16].into(), [2; 16].into(), random_bytes(3, 16 * 70));
    macro_rules! check {
        ($Ours:ty, $Theirs:ty, $one:ident, $many:ident) => {
            let (mut ours, mut theirs) = (<$Ours>::new(&key, &iv), <$Theirs>::new(&key, &iv));
            let (mut a, mut b) = (Array::slice_as_chunks(&plain).0.to_vec(), Array::slice_as_chunks(&plain).0.to_vec());
            ours.$one(&mut a[0]);
            ours.$many(&mut a[1..]);
            theirs.$many(&mut b);
            assert_eq!((a, ours.iv_state()), (b, theirs.iv_state()));
        };
    }
    check!(modes::cbc::Encryptor<Camellia128>, cbc::Encryptor<Camellia128>, encrypt_block, encrypt_blocks);
    check!(modes::cbc::Decryptor<Camellia128>, cbc::Decryptor<Camellia128>, decrypt_block, decrypt_blocks);
    check!(modes::cfb::Encryptor<Aes128>, cfb_mode::Encryptor<aes::Aes128>, encrypt_block, encrypt_blocks);
    check!(modes::cfb::Decryptor<Aes128>, cfb_mode::Decryptor<aes::Aes128>, decrypt_block, decrypt_blocks);

    for length in [0, 5, 16, 37, 48] {
        let (mut a, mut b) = (plain.clone(), plain.clone());
        let mut ours = modes::cfb::BufDecryptor::<Aes128>::new(&key, &iv);
        let mut theirs = cfb_mode::BufDecryptor::<aes::Aes128>::new(&key, &iv);
        ours.decrypt(&mut a[..length]);
        theirs.decrypt(&mut b[..length]);
        assert_eq!(ours.get_state(), theirs.get_state());
        let (state, position) = theirs.get_state();
        modes::cfb::BufDecryptor::from_state(Aes128::new(&key), state, position).decrypt(&mut a[length..]);
        theirs.decrypt(&mut b[length..]);
        assert_eq!(a, b);
    }
}

#[cfg(feature = "block-padding")]
#[test]
fn cbc_with_padding() {
    use block_padding::Pkcs7;
    let (key, iv) = ([1; 16].into(), [2; 16].into());
    for length in [0, 15, 16, 1100] {
        let (plain, mut a, mut b) = (random_bytes(1, length), [0; 1200], [0; 1200]);
        let ours = modes::cbc::Encryptor::<Aes128>::new(&key, &iv).encrypt_padded_b2b::<Pkcs7>(&plain, &mut a).unwrap();
        assert_eq!(
            ours,
            cbc::Encryptor::<aes::Aes128>::new(&key, &iv).encrypt_padded_b2b::<Pkcs7>(&plain, &mut b).unwrap()
        );
        assert_eq!(
            modes::cbc::Decryptor::<Aes128>::new(&key, &iv).decrypt_padded_b2b::<Pkcs7>(ours, &mut b).unwrap(),
            plain
        );
    }
}

#[test]
fn xts_equals_the_xts_mode_crate() {
    let cipher = |byte: u8| Aes128::new(&[byte; 16].into());
    for size in [512, 520] {
        let (mut a, mut b) = (random_bytes(1, 9 * size), random_bytes(1, 9 * size));
        modes::Xts::new(cipher(1), cipher(2)).encrypt_area(&mut a, size, 77).unwrap();
        xts_mode::Xts128::new(cipher(1), cipher(2)).encrypt_area(&mut b, size, 77, xts_mode::get_tweak_default);
        assert!(a == b);
    }
}
