//! The sector modes with a caller's IVs.

use super::models;
use crate::common::{is_quick, random_bytes};
use hex_literal::hex;
use widecipher::cipher::consts::{U8, U16};
use widecipher::cipher::{Array, BlockCipherEncrypt, KeyInit};
use widecipher::hash::{Digest, Sha256};
use widecipher::modes::{BlockCipher, CbcEssiv, Lrw, Numbering, Xts, cbc};
use widecipher::{Aes128, Aes256, Block, Cast5, Error, Serpent};

/// As the documentation of dm-crypt defines them.
#[test]
fn each_numbering() {
    let sector = 0x0102_0304_0506_0708;
    for (numbering, wide, narrow) in [
        (Numbering::Plain, hex!("08070605000000000000000000000000"), hex!("0807060500000000")),
        (Numbering::Plain64, hex!("08070605040302010000000000000000"), hex!("0807060504030201")),
        (Numbering::Plain64Be, hex!("00000000000000000102030405060708"), hex!("0102030405060708")),
        (Numbering::Benbi, hex!("000000000000000020406080a0c0e101"), hex!("4080c1014181c201")),
        (Numbering::Null, [0; 16], [0; 8]),
    ] {
        assert_eq!((numbering.iv::<U16>(sector).0, numbering.iv::<U8>(sector).0), (wide, narrow), "{numbering:?}");
    }
}

fn one_block<C: BlockCipherEncrypt + KeyInit>(key: &[u8]) -> impl Fn(&[u8]) -> Vec<u8> + use<C> {
    let cipher = C::new_from_slice(key).unwrap();
    move |block| {
        let mut block = Array::try_from(block).unwrap();
        cipher.encrypt_block(&mut block);
        block.to_vec()
    }
}

/// No two are alike, and some carry through all their bytes within a sector.
fn iv(index: u64) -> Vec<u8> {
    if index % 5 == 4 { (u128::MAX - u128::from(index / 5)).to_be_bytes().to_vec() } else { random_bytes(index, 16) }
}

type Area<'a> = &'a dyn Fn(&mut [u8], usize) -> Result<(), Error>;

/// Encrypts one sector, given its IV and then its plaintext.
type Model<'a> = &'a dyn Fn(&[u8], &[u8]) -> Vec<u8>;

fn check(encrypt: Area<'_>, decrypt: Area<'_>, model: Model<'_>) {
    // More sectors than a group has, and sectors that end within a list of masks.
    let shapes: &[_] =
        if is_quick() { &[(16, 130), (48, 3)] } else { &[(16, 300), (48, 131), (512, 9), (4096, 3), (32, 0)] };
    for &(size, count) in shapes {
        let plain = random_bytes(1, size * count);
        let expected: Vec<_> =
            plain.chunks(size).zip(0..).flat_map(|(sector, index)| model(&iv(index), sector)).collect();
        let mut area = plain.clone();
        encrypt(&mut area, size).unwrap();
        assert!(area == expected, "{count} sectors of {size} bytes");
        decrypt(&mut area, size).unwrap();
        assert!(area == plain, "{count} sectors of {size} bytes");
    }
    for call in [encrypt, decrypt] {
        let mut area = [7; 48];
        assert!(matches!(call(&mut area, 0), Err(Error::SectorTooShort { .. })));
        assert!(matches!(call(&mut area, 32), Err(Error::PartialSector { .. })));
        assert_eq!(area, [7; 48]);
    }
}

macro_rules! check_mode {
    ($mode:expr, $model:expr) => {{
        let iv = |index| Block::try_from(&iv(index)[..]).unwrap();
        check(
            &|buf, size| $mode.encrypt_area_with(buf, size, iv),
            &|buf, size| $mode.decrypt_area_with(buf, size, iv),
            &$model,
        );
    }};
}

fn tweaked<C: BlockCipher<BlockSize = U16>>() {
    let key = random_bytes(2, 32);
    let (data, tweak) = (one_block::<C>(&key[..16]), one_block::<C>(&key[16..]));
    let (xts, lrw) = (Xts::<C>::new_from_slice(&key).unwrap(), Lrw::<C>::new_from_slice(&key).unwrap());
    check_mode!(xts, |iv, plain| models::xts(&data, &tweak, u128::from_le_bytes(iv.try_into().unwrap()), plain));
    check_mode!(lrw, |iv, plain| models::lrw(&data, &key[16..], u128::from_be_bytes(iv.try_into().unwrap()), plain));
    assert!(matches!(lrw.encrypt_area_with(&mut [0; 48], 24, |_| Block::default()), Err(Error::PartialBlock { .. })));
}

#[test]
fn xts_and_lrw() {
    tweaked::<Aes128>();
    tweaked::<Serpent>();
}

#[test]
fn essiv() {
    let (data, ivs) = (one_block::<Aes128>(&[1; 16]), one_block::<Aes256>(&Sha256::digest([1; 16])));
    let essiv = CbcEssiv::<Aes128>::new_from_slice(&[1; 16]).unwrap();
    check_mode!(essiv, |iv, plain| models::cbc(&data, &ivs(iv), plain));
}

#[test]
fn plain_cbc() {
    fn with<C: BlockCipher>() {
        let (cipher, one) = (C::new_from_slice(&[1; 16]).unwrap(), one_block::<C>(&[1; 16]));
        let iv = |index| Array::try_from(&iv(index)[..C::block_size()]).unwrap();
        check(
            &|buf, size| cbc::encrypt_area_with(&cipher, buf, size, iv),
            &|buf, size| cbc::decrypt_area_with(&cipher, buf, size, iv),
            &|iv, plain| models::cbc(&one, &iv[..C::block_size()], plain),
        );
        assert!(matches!(cbc::decrypt_area_with(&cipher, &mut [0; 40], 20, iv), Err(Error::PartialBlock { .. })));
    }
    with::<Aes128>();
    with::<Cast5>();
}
