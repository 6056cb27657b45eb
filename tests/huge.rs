//! Single calls over more than 4 GiB, in which a 32-bit length would wrap: `cargo test --release --test huge -- --ignored`.

#[path = "common/algorithms.rs"]
mod algorithms;

use algorithms::{Listed, each_block_cipher, each_hash, each_stream_cipher};
use widecipher::aead::AeadInOut;
use widecipher::cipher::*;
use widecipher::digest::Digest;
use widecipher::modes::*;
use widecipher::{Aes128, Camellia128};

const PIECE: usize = 1 << 20;

/// `undo` works piece by piece, so a mistake of the one call leaves something other than zeros.
fn check(data: &mut [u8], whole: impl FnOnce(&mut [u8]), mut undo: impl FnMut(&mut [u8], usize)) {
    whole(data);
    assert!(data.chunks(PIECE).all(|piece| piece[..16] != [0; 16]));
    data.chunks_mut(PIECE).enumerate().for_each(|(index, piece)| undo(piece, index));
    assert!(data.iter().fold(0, |all, byte| all | byte) == 0);
}

fn check_keystream<S: KeyIvInit + StreamCipher + Clone>(data: &mut [u8]) {
    let mut pieces = S::new(&Default::default(), &Default::default());
    let mut whole = pieces.clone();
    check(data, |data| whole.apply_keystream(data), |piece, _| pieces.apply_keystream(piece));
}

#[test]
#[ignore = "needs 4 GiB of memory and a few minutes"]
fn one_call_over_4_gib() {
    let data = &mut vec![0; usize::try_from((1_u64 << 32) + 3 * PIECE as u64).expect("a 64-bit target")];
    macro_rules! block_cipher {
        (id: $id:ident, type: $Cipher:ty, role: Lead, $($rest:tt)*) => {
            let cipher = <$Cipher>::new_from_slice(&[1; <$Cipher>::ENTRY.sample_key_length]).unwrap();
            let undo = |piece: &mut [u8], _| cipher.decrypt_blocks(Array::slice_as_chunks_mut(piece).0);
            check(data, |data| cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0), undo);
        };
        ($($other_role:tt)*) => {};
    }
    each_block_cipher!(block_cipher);
    macro_rules! stream_cipher {
        (id: $id:ident, type: $Cipher:ty, role: Lead, $($rest:tt)*) => {
            check_keystream::<$Cipher>(data)
        };
        ($($other_role:tt)*) => {};
    }
    each_stream_cipher!(stream_cipher);
    check_keystream::<Ctr128BE<Aes128>>(data);
    check_keystream::<Ctr64LE<Camellia128>>(data);

    let xts = Xts::<Aes128>::new_from_slice(&[1; 32]).unwrap();
    let undo = |piece: &mut [u8], index: usize| xts.decrypt_area(piece, 512, (index * PIECE / 512) as u128).unwrap();
    check(data, |data| xts.encrypt_area(data, 512, 0).unwrap(), undo);
    let (key, iv) = ([1; 16].into(), [2; 16].into());
    let mut encryptor = cbc::Encryptor::<Aes128>::new(&key, &iv);
    let whole =
        |data: &mut [u8]| cbc::Decryptor::<Aes128>::new(&key, &iv).decrypt_blocks(Array::slice_as_chunks_mut(data).0);
    check(data, whole, |piece, _| encryptor.encrypt_blocks(Array::slice_as_chunks_mut(piece).0));

    let nonce = &Default::default();
    let (gcm, ocb) = (Gcm::<Aes128>::new(&key), Ocb::<Aes128>::new(&key));
    let (mut decryptor, mut tag) = (gcm.unverified_decryptor(nonce).unwrap(), Array::default());
    let whole = |data: &mut [u8]| tag = gcm.encrypt_inout_detached(nonce, b"", data.into()).unwrap();
    check(data, whole, |piece, _| decryptor.decrypt_unverified(piece).unwrap());
    decryptor.verify(&tag).unwrap();
    let mut decryptor = ocb.unverified_decryptor(nonce);
    let whole = |data: &mut [u8]| tag = ocb.encrypt_inout_detached(nonce, b"", data.into()).unwrap();
    check(data, whole, |piece, _| _ = decryptor.decrypt_unverified(&Vec::from(&*piece), piece).unwrap());
    decryptor.verify(&tag, &mut [0; 15]).unwrap();

    macro_rules! hash {
        (id: $id:ident, type: $Hash:ty, role: Lead, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
            assert_eq!(<$Hash>::digest(&data), <$Twin>::digest(&data))
        };
        ($($other_role:tt)*) => {};
    }
    each_hash!(hash);
}

/// Only this much associated data has the last of CCM's three encodings of its length.
#[test]
#[ignore = "needs 4 GiB of address space and a minute"]
fn ccm_with_4_gib_of_associated_data() {
    let associated = &mut vec![0; usize::try_from((1_u64 << 32) + 5).expect("a 64-bit target")];
    associated[..8].copy_from_slice(b"the head");
    let (key, nonce, mut text) = (&[1; 16].into(), &[2; 12].into(), [7; 20]);
    let tag = Ccm::<Aes128>::new(key).encrypt_inout_detached(nonce, associated, text.as_mut_slice().into()).unwrap();
    let theirs = ccm::Ccm::<Aes128, consts::U16, consts::U12>::new(key);
    theirs.decrypt_inout_detached(nonce, associated, text.as_mut_slice().into(), &tag).unwrap();
    assert_eq!(text, [7; 20]);
}
