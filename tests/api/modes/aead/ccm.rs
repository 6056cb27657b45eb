//! CCM, against published vectors and `ccm`.

use super::agreement::{Plain, agree_around_each_width, sealed_by};
use super::erased::{Case, Mode, Modes, Whole, accepts, on_every_kernel};
use super::refusals::{each_refuses_and_restores, refuses_every_flipped_bit};
use super::vectors::check_wycheproof;
use crate::common::{is_quick, report_skip};
use crate::modes::any_cipher::aes_on_every_kernel;
use hex_literal::hex;
use widecipher::aead::consts::*;
use widecipher::aead::{AeadInOut, KeyInit};
use widecipher::cipher::{InOutBuf, typenum::Unsigned};
use widecipher::modes::{BlockCipher, Ccm};
use widecipher::{Aes128, AnyCipher, Camellia128, Kernel, KernelSelect};

const KEY: &[u8; 16] = b"sixteen byte key";

impl<C: BlockCipher<BlockSize = U16>> Mode for Ccm<C> {
    fn kernels(&self) -> Vec<Kernel> {
        vec![self.kernel()]
    }
}

/// CCM over `AnyCipher`, which keeps each pair of sizes to one type.
struct OtherSizes(Box<dyn Whole>, Kernel);

impl Whole for OtherSizes {
    fn nonce_bytes(&self) -> usize {
        self.0.nonce_bytes()
    }

    fn seal(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>) -> Option<Vec<u8>> {
        self.0.seal(nonce, associated, data)
    }

    fn open(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> bool {
        self.0.open(nonce, associated, data, tag)
    }
}

impl Mode for OtherSizes {
    fn kernels(&self) -> Vec<Kernel> {
        vec![self.1]
    }
}

/// AES on every kernel, if the case's sizes are among those of the published vectors.
fn aes_for(key: &[u8], case: &Case) -> Option<Modes> {
    let with_sizes = |cipher: AnyCipher<U16>| {
        let kernel = cipher.kernel();
        macro_rules! by_sizes {
            ($([$Nonce:ident, $Tag:ident])+) => {$(
                if [case.nonce.len(), case.tag.len()] == [$Nonce::USIZE, $Tag::USIZE] {
                    return Some(Box::new(OtherSizes(Box::new(Ccm::<_, $Nonce, $Tag>::from(cipher)), kernel)) as _);
                }
            )+};
        }
        by_sizes!([U7, U16] [U8, U16] [U9, U16] [U10, U16] [U11, U16] [U12, U16] [U13, U16]);
        by_sizes!([U12, U4] [U12, U6] [U12, U8] [U12, U10] [U12, U12] [U12, U14]);
        by_sizes!([U7, U4] [U8, U6] [U13, U8] [U13, U14]);
        None
    };
    aes_on_every_kernel(key).into_iter().map(with_sizes).collect()
}

fn check_example(key: &[u8], nonce: Vec<u8>, associated: usize, plaintext: Vec<u8>, result: &[u8]) {
    let (ciphertext, tag) = result.split_at(plaintext.len());
    let associated = (0..=255).cycle().take(associated).collect();
    let case = Case { nonce, associated, plaintext, ciphertext: ciphertext.into(), tag: tag.into() };
    aes_for(key, &case).unwrap().iter().for_each(|mode| accepts(&**mode, &case, &[]));
}

/// Appendix C. The last has the second encoding of the associated data's length.
#[test]
fn the_examples_of_nist() {
    let check = |nonce: u8, associated, length: u8, result: &[u8]| {
        let key = &Vec::from_iter(0x40..0x50);
        check_example(key, (0x10..0x10 + nonce).collect(), associated, (0x20..0x20 + length).collect(), result);
    };
    check(7, 8, 4, &hex!("7162015b 4dac255d"));
    check(8, 16, 16, &hex!("d2a1f0e051ea5f62081a7792073d593d 1fc64fbfaccd"));
    check(12, 20, 24, &hex!("e3b201a9f5b71a7a9b1ceaeccd97e70b6176aad9a4428aa5 484392fbc1b09951"));
    let last = hex!("69915dad1e84c6376a68c2967e4dab615ae0fd1faec44cc484828529463ccf72 b4ac6bec93e8598e7f0dadbcea5b");
    check(13, 1 << 16, 32, &last);
}

#[test]
fn the_first_packet_of_rfc_3610() {
    let result = hex!("588c979a61c663d2f066d0c2c0f989806d5f6b61dac384 17e8d12cfdf926e0");
    let nonce = hex!("00000003020100a0a1a2a3a4a5").into();
    check_example(&Vec::from_iter(0xc0..0xd0), nonce, 8, (8..31).collect(), &result);
}

#[test]
fn wycheproof() {
    check_wycheproof("aes-ccm", &aes_for);
}

fn reference<C: BlockCipher<BlockSize = U16>>() -> ccm::Ccm<Plain, U16, U12> {
    Plain::new::<C>(KEY).into()
}

fn every_aes() -> Modes {
    on_every_kernel::<Aes128, Ccm<Aes128>>(KEY)
}

#[test]
fn aes_around_each_width() {
    agree_around_each_width(&reference::<Aes128>(), every_aes());
}

#[test]
fn camellia_around_each_width() {
    agree_around_each_width(&reference::<Camellia128>(), on_every_kernel::<Camellia128, Ccm<Camellia128>>(KEY));
}

/// Its first block also holds its length, in two bytes and then in six. `tests/huge.rs` reaches ten.
#[test]
fn associated_data_at_every_length_around_each_encoding() {
    let (reference, mode) = (reference::<Aes128>(), Ccm::<Aes128>::new(KEY.into()));
    for associated in (0..50).chain(0xff00 - 17..0xff00 + 17).step_by(if is_quick() { 13 } else { 1 }) {
        accepts(&mode, &sealed_by(&reference, vec![1; 12], associated, associated % 19), &[]);
    }
}

#[test]
fn the_counter_passes_16_bits() {
    if is_quick() {
        return report_skip("CCM over 1 MiB", "WIDECIPHER_QUICK is set");
    }
    let case = sealed_by(&reference::<Aes128>(), vec![0xff; 12], 0, (1 << 20) + 100);
    let mut modes = every_aes();
    modes.retain(|mode| !mode.kernels()[0].name().contains("bitsliced"));
    modes.iter().for_each(|mode| accepts(&**mode, &case, &[]));
}

#[test]
fn altered_messages_are_refused() {
    refuses_every_flipped_bit(&Ccm::<Aes128>::new(KEY.into()));
    each_refuses_and_restores(every_aes());
}

#[test]
fn text_must_fit_the_length_field() {
    let (ours, theirs) =
        (Ccm::<Aes128, U13>::new(KEY.into()), ccm::Ccm::<_, U16, U13>::from(Plain::new::<Aes128>(KEY)));
    let (nonce, mut data) = (&[0xff; 13].into(), vec![7; 1 << 16]);
    assert!(ours.encrypt_inout_detached(nonce, b"", data.as_mut_slice().into()).is_err());
    assert!(ours.decrypt_inout_detached(nonce, b"", data.as_mut_slice().into(), &Default::default()).is_err());
    assert!(data == [7; 1 << 16]);

    let tag = ours.encrypt_inout_detached(nonce, b"", (&mut data[1..]).into()).unwrap();
    theirs.decrypt_inout_detached(nonce, b"", (&mut data[1..]).into(), &tag).unwrap();
    assert!(data == [7; 1 << 16]);
}
