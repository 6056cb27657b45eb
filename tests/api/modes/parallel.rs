//! The `par_` methods give the bytes of their serial twins.

use crate::common::random_bytes;
use widecipher::cipher::*;
use widecipher::modes::{CbcEssiv, Ctr32BE, Ctr128BE, Lrw, Xts, cbc};
use widecipher::{Aes128, Serpent};

/// Several tasks, and a whole number of sectors of 512 or 520 bytes.
const LENGTH: usize = 512 * 520 * 3;

fn same(serial: impl FnOnce(&mut [u8]), parallel: impl FnOnce(&mut [u8])) {
    let (mut a, mut b) = (random_bytes(1, LENGTH), random_bytes(1, LENGTH));
    serial(&mut a);
    parallel(&mut b);
    assert!(a == b && a != random_bytes(1, LENGTH));
}

#[test]
fn ctr_and_cbc_continue_where_they_stop() {
    let mut ctr = Ctr128BE::<Serpent>::new(&[1; 16].into(), &[0xff; 16].into());
    let mut twin = ctr.clone();
    same(
        |data| ctr.apply_keystream(data),
        |data| data.chunks_mut(300_007).for_each(|piece| twin.par_apply_keystream(piece).unwrap()),
    );

    let mut short = Ctr32BE::<Aes128>::new(&[1; 16].into(), &[2; 16].into());
    short.seek((16_u64 << 32) - 100);
    let mut data = [0; 100];
    assert!(short.par_apply_keystream(&mut data).is_err() && data == [0; 100]);

    let mut cbc = cbc::Decryptor::<Serpent>::new(&[1; 16].into(), &[2; 16].into());
    let mut twin = cbc.clone();
    same(
        |data| cbc.decrypt_blocks(Array::slice_as_chunks_mut(data).0),
        |data| Array::slice_as_chunks_mut(data).0.chunks_mut(30_001).for_each(|piece| twin.par_decrypt_blocks(piece)),
    );
}

#[test]
fn sector_modes() {
    let (xts, essiv) =
        (Xts::<Serpent>::new_from_slice(&[1; 32]).unwrap(), CbcEssiv::<Aes128>::new_from_slice(&[1; 16]).unwrap());
    for size in [512, 520, LENGTH] {
        same(|data| xts.encrypt_area(data, size, 9).unwrap(), |data| xts.par_encrypt_area(data, size, 9).unwrap());
        same(|data| xts.decrypt_area(data, size, 9).unwrap(), |data| xts.par_decrypt_area(data, size, 9).unwrap());
    }
    same(|data| essiv.encrypt_area(data, 512, 9).unwrap(), |data| essiv.par_encrypt_area(data, 512, 9).unwrap());
    same(|data| essiv.decrypt_area(data, 512, 9).unwrap(), |data| essiv.par_decrypt_area(data, 512, 9).unwrap());
    let (lrw, first) = (Lrw::<Aes128>::new_from_slice(&[1; 32]).unwrap(), u128::MAX - 10_000);
    same(|data| lrw.encrypt(data, first).unwrap(), |data| lrw.par_encrypt(data, first).unwrap());
    same(|data| lrw.decrypt(data, first).unwrap(), |data| lrw.par_decrypt(data, first).unwrap());
}
