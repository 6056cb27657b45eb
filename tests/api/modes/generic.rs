//! Code that knows a cipher only by the public bounds can make and use every mode.

use crate::common::random_bytes;
use widecipher::cipher::consts::U16;
use widecipher::cipher::*;
use widecipher::modes::{self, BlockCipher, CbcEssiv, Decrypts, Encrypts, Essiv, FromKey, Lrw, Xts};
use widecipher::{Aes128, Aes128Dec, Aes128Enc, Camellia128, KernelSelect};

const KEYS: [u8; 32] = *b"one key, and then a second after";

/// Runs CTR, CBC and CFB of the given crates, one after another.
macro_rules! chain {
    ($data:ident, $Cipher:ty, $($ctr:ident)::+, $($cbc:ident)::+, $($cfb:ident)::+) => {{
        let (key, iv) = KEYS.split_at(16);
        $($ctr::)+Ctr128BE::<$Cipher>::new_from_slices(key, iv).unwrap().apply_keystream($data);
        let blocks = Array::slice_as_chunks_mut($data).0;
        $($cbc::)+Encryptor::<$Cipher>::new_from_slices(key, iv).unwrap().encrypt_blocks(&mut blocks[1..]);
        $($cbc::)+Decryptor::<$Cipher>::new_from_slices(key, iv).unwrap().decrypt_blocks(&mut blocks[2..]);
        $($cfb::)+Encryptor::<$Cipher>::new_from_slices(key, iv).unwrap().encrypt(&mut $data[3..]);
        $($cfb::)+BufDecryptor::<$Cipher>::new_from_slices(key, iv).unwrap().decrypt(&mut $data[4..]);
    }};
}

#[test]
fn block_cipher_is_the_only_bound_needed() {
    fn chained<C: BlockCipher<BlockSize = U16>>(data: &mut [u8]) {
        chain!(data, C, modes, modes::cbc, modes::cfb);
    }
    fn tweaked<C: BlockCipher<BlockSize = U16>>(data: &mut [u8]) {
        let xts = Xts::<C>::new_constant_time(&KEYS).unwrap().clone();
        std::thread::scope(|scope| _ = scope.spawn(|| xts.encrypt_area(data, 512, 5).unwrap()));
        Lrw::<C>::new_from_slice(&KEYS).unwrap().encrypt(data, 1).unwrap();
    }
    let (ours, theirs) = (&mut random_bytes(1, 1024)[..], &mut random_bytes(1, 1024)[..]);
    chained::<Camellia128>(ours);
    chain!(theirs, camellia::Camellia128, ctr, cbc, cfb_mode);
    assert_eq!(ours, theirs);
    tweaked::<Camellia128>(ours);
    Lrw::<Camellia128>::new_from_slice(&KEYS).unwrap().decrypt(ours, 1).unwrap();
    Xts::<Camellia128>::new_from_slice(&KEYS).unwrap().decrypt_area(ours, 512, 5).unwrap();
    assert_eq!(ours, theirs);
}

#[test]
fn the_narrower_bounds_can_be_named() {
    fn encrypt<C: Encrypts + FromKey>(blocks: &mut [Block<C>]) {
        modes::cbc::Encryptor::<C>::new(&Default::default(), &Default::default()).encrypt_blocks(blocks);
    }
    fn decrypt<C: Decrypts>(cipher: C, blocks: &mut [Block<C>]) {
        modes::cbc::Decryptor::inner_iv_init(cipher, &Default::default()).decrypt_blocks(blocks);
    }
    fn sector<C: Essiv>(data: &mut [u8]) {
        CbcEssiv::<C>::new_from_slice(&KEYS[..16]).unwrap().encrypt_sector(data, 9).unwrap();
    }
    let mut blocks = [[7; 16].into(); 3];
    encrypt::<Aes128Enc>(&mut blocks);
    decrypt(&Aes128Dec::new(&Default::default()), &mut blocks);
    let data = Array::slice_as_flattened_mut(&mut blocks);
    sector::<Aes128>(data);
    CbcEssiv::<Aes128>::new_from_slice(&KEYS[..16]).unwrap().decrypt_sector(data, 9).unwrap();
    assert_eq!(data, [7; 48]);
}

#[test]
fn xts_lets_go_of_borrowed_ciphers_at_its_last_use() {
    let (data, tweak) = (Aes128::new(&[1; 16].into()), Aes128::new(&[2; 16].into()));
    let (borrowing, mut sector) = (Xts::new(&data, &tweak), [7; 32]);
    borrowing.encrypt_sector(&mut sector, 0).unwrap();
    Xts::new(data, tweak).decrypt_sector(&mut sector, 0).unwrap();
    assert_eq!(sector, [7; 32]);
}
