//! GCM-SIV, against RFC 8452, Wycheproof and `aes-gcm-siv`.

use super::agreement::{agree_around_each_width, sealed_by};
use super::erased::{Case, Mode, Modes, Whole, accepts, each_kernel, on_every_kernel, refuses};
use super::refusals::{each_refuses_and_restores, refuses_every_flipped_bit};
use super::vectors::check_wycheproof;
use crate::common::algorithms::Listed;
use crate::common::{is_quick, random_bytes};
use aes_gcm_siv::AesGcmSiv;
use hex_literal::hex;
use widecipher::aead::KeyInit;
use widecipher::aead::consts::U16;
use widecipher::modes::{BlockCipher, GcmSiv};
use widecipher::{Aes128, Aes256, Camellia128, Error, Kernel, KernelSelect, Serpent};

impl<C: BlockCipher<BlockSize = U16>> Mode for GcmSiv<C> {
    fn kernels(&self) -> Vec<Kernel> {
        vec![self.kernel(), self.polyval_kernel()]
    }

    /// A fused decryption starts at eight batches.
    fn batch_bytes(&self) -> Vec<usize> {
        vec![48 * self.kernel().width(), 16 * self.polyval_kernel().width()]
    }
}

/// On each kernel of the cipher, and then on each of POLYVAL.
fn every_kernel<C: BlockCipher<BlockSize = U16> + Listed>(key: &[u8]) -> Modes {
    let of_polyval =
        |name: &str| Box::new(GcmSiv::with_polyval_kernel(C::new_from_slice(key).unwrap(), name).unwrap()) as _;
    let mut modes = on_every_kernel::<C, GcmSiv<C>>(key);
    modes.append(&mut each_kernel("POLYVAL", GcmSiv::<C>::polyval_kernels().collect(), &of_polyval));
    modes
}

fn over_aes(key: &[u8]) -> Option<Modes> {
    match key.len() {
        16 => Some(every_kernel::<Aes128>(key)),
        32 => Some(every_kernel::<Aes256>(key)),
        _ => None,
    }
}

fn original<C: BlockCipher<BlockSize = U16>>(key: &[u8]) -> impl Whole {
    AesGcmSiv::<C>::new_from_slice(key).unwrap()
}

#[test]
fn wycheproof() {
    check_wycheproof("aes-gcm-siv", &|key, _| over_aes(key));
}

#[test]
fn the_examples_of_rfc_8452() {
    let check = |key: &[u8], nonce: [u8; 12], associated: &[u8], plaintext: &[u8], result: &[u8]| {
        let (ciphertext, tag) = result.split_at(plaintext.len());
        let [nonce, associated, plaintext, ciphertext, tag] =
            [&nonce, associated, plaintext, ciphertext, tag].map(Vec::from);
        let case = Case { nonce, associated, plaintext, ciphertext, tag };
        over_aes(key).unwrap().iter().for_each(|mode| accepts(&**mode, &case, &[]));
    };
    // Section 8.
    let (key, nonce) = (hex!("ee8e1ed9ff2540ae8f2ba9f50bc2f27c"), hex!("752abad3e0afb5f434dc4310"));
    check(&key, nonce, b"example", b"Hello world", &hex!("5d349ead175ef6b1def6fd 4fbcdeb7e4793f4a1d7e4faa70100af1"));

    // The first of appendices C.1 and C.2.
    let (key, nonce) =
        (core::array::from_fn::<_, 32, _>(|index| u8::from(index == 0)), hex!("030000000000000000000000"));
    check(&key[..16], nonce, b"", b"", &hex!("dc20e2d83f25705bb49e439eca56de25"));
    check(&key, nonce, b"", b"", &hex!("07f5f4169bbf55a8400cd47ea6fd400f"));

    // In appendix C.3 the counter wraps.
    let plaintext = hex!("00000000000000000000000000000000 4db923dc793ee6497c76dcc03a98e108");
    let result =
        hex!("f3f80f2cf0cb2dd9c5984fcda908456c c537703b5ba70324a6793a7bf218d3ea ffffffff000000000000000000000000");
    check(&[0; 32], [0; 12], b"", &plaintext, &result);
}

#[test]
fn around_each_width() {
    let key = &random_bytes(5, 32);
    agree_around_each_width(&original::<Aes128>(&key[..16]), every_kernel::<Aes128>(&key[..16]));
    agree_around_each_width(&original::<Aes256>(key), on_every_kernel::<Aes256, GcmSiv<Aes256>>(key));
    let unfused = GcmSiv::<Camellia128>::new_from_slice(&key[..16]).unwrap();
    agree_around_each_width(&original::<Camellia128>(&key[..16]), vec![Box::new(unfused)]);
}

/// POLYVAL makes as many powers as the longer of the two needs, and takes either block by block if it is short.
#[test]
fn header_and_text_on_each_side_of_each_count_of_powers() {
    let lengths = [0, 1, 48, 49, 112, 113, 128, 129, 240, 241, 256, 257, 600];
    let (reference, modes) = (original::<Aes128>(&[3; 16]), every_kernel::<Aes128>(&[3; 16]));
    for associated in lengths.into_iter().step_by(if is_quick() { 5 } else { 1 }) {
        for length in lengths {
            let case = sealed_by(&reference, vec![4; 12], associated, length);
            modes.iter().for_each(|mode| accepts(&**mode, &case, &[]));
        }
    }
}

#[test]
fn messages_of_several_chunks() {
    let (reference, modes) = (original::<Aes128>(&[3; 16]), every_kernel::<Aes128>(&[3; 16]));
    for length in [16384, 16385, 32768, 40001].into_iter().skip(if is_quick() { 3 } else { 0 }) {
        let case = sealed_by(&reference, vec![4; 12], 21, length);
        for mode in modes.iter().step_by(if is_quick() { 7 } else { 1 }) {
            accepts(&**mode, &case, &[]);
            refuses(&**mode, &Case { associated: Vec::new(), ..case.clone() });
        }
    }
}

#[test]
fn altered_messages_are_refused() {
    refuses_every_flipped_bit(&GcmSiv::<Aes256>::new(&[1; 32].into()));
    each_refuses_and_restores(every_kernel::<Aes128>(&[1; 16]));
}

/// The keys of its messages would be shorter than such a key.
#[test]
fn a_key_of_another_length_that_the_cipher_takes_is_refused() {
    assert!(Serpent::new_from_slice(&[1; 32]).is_ok() && GcmSiv::<Serpent>::new_from_slice(&[1; 16]).is_ok());
    assert!(GcmSiv::<Serpent>::new_from_slice(&[1; 32]).is_err());
    let refusal = GcmSiv::<Serpent>::new_constant_time(&[1; 32]).unwrap_err();
    assert_eq!(refusal, Error::KeyLength { length: 32, expected: "16" });
}

#[test]
fn polyval_follows_the_choice_of_kernel() {
    let quickest = GcmSiv::<Aes128>::polyval_kernels().next().unwrap();
    assert_eq!(GcmSiv::<Aes128>::new(&[1; 16].into()).polyval_kernel(), quickest);
    assert_eq!(GcmSiv::<Aes128>::with_kernel(&[1; 16], "portable").unwrap().polyval_kernel().name(), "portable");
    let refusal = GcmSiv::with_polyval_kernel(Aes128::new(&[1; 16].into()), "none").unwrap_err();
    assert_eq!(refusal, Error::UnknownKernel);
}

/// By appendix A of RFC 8452, GHASH is POLYVAL with every block reversed, and the key also times x.
#[cfg(feature = "stand-in")]
#[test]
fn the_hashes_of_the_stand_ins_agree_with_polyval_on_every_kernel() {
    use polyval::{Polyval, universal_hash::UniversalHash};
    use widecipher::stand_in::{RawGhash, RawPolyval, times_x};

    let key = &hex!("a5629347589242761d31f826ba4b757b").into();
    let reversed_key = times_x(u128::from_be_bytes(widecipher::Block::into(*key))).to_le_bytes();
    for name in crate::common::runnable_names("POLYVAL", GcmSiv::<Aes128>::polyval_kernels()) {
        let (mut ours, mut theirs) = (RawPolyval::with_kernel(key, name).unwrap(), Polyval::new(key));
        let (mut ghash, mut reversed) = (RawGhash::with_kernel(key, name).unwrap(), Polyval::new(&reversed_key.into()));
        for blocks in 0..100 {
            let mut bytes = random_bytes(blocks as u64, 16 * blocks + blocks % 16);
            ours.update_padded(&bytes);
            theirs.update_padded(&bytes);
            assert_eq!(ours.value(), theirs.clone().finalize(), "POLYVAL, {name}, {blocks} blocks");

            ghash.update_padded(&bytes);
            bytes.resize(bytes.len().next_multiple_of(16), 0);
            bytes.chunks_mut(16).for_each(<[u8]>::reverse);
            reversed.update_padded(&bytes);
            assert!(ghash.value().iter().rev().eq(&reversed.clone().finalize()), "GHASH, {name}, {blocks} blocks");
        }
    }
}
