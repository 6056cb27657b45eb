//! ChaCha20-Poly1305 and its form with a long nonce, against published vectors and `chacha20poly1305`.

use super::agreement::{agree_around_each_width, sealed_by};
use super::erased::{Case, Mode, Modes, accepts, each_kernel, on_every_kernel};
use super::refusals::{each_refuses_and_restores, refuses_every_flipped_bit};
use super::vectors::check_wycheproof;
use crate::common::is_quick;
use hex_literal::hex;
use widecipher::aead::KeyInit;
use widecipher::hash::Poly1305;
use widecipher::modes::{ChaCha20Poly1305, XChaCha20Poly1305};
use widecipher::stream::ChaCha20;
use widecipher::{Error, Kernel, KernelSelect};

const KEY: &[u8; 32] = b"a key of exactly thirty-two byte";

macro_rules! modes {
    ($($Type:ident)+) => {$(
        impl Mode for $Type {
            fn kernels(&self) -> Vec<Kernel> {
                vec![self.kernel(), self.poly1305_kernel()]
            }

            fn batch_bytes(&self) -> Vec<usize> {
                vec![64 * self.kernel().width(), 16 * self.poly1305_kernel().width()]
            }

            fn verifies_first(&self) -> bool {
                true
            }
        }
    )+};
}

modes!(ChaCha20Poly1305 XChaCha20Poly1305);

/// On each kernel of ChaCha, and then on each of Poly1305.
fn every(key: &[u8]) -> Modes {
    let of_poly1305 = |name: &str| Box::new(ChaCha20Poly1305::with_poly1305_kernel(key, name).unwrap()) as _;
    let mut modes = on_every_kernel::<ChaCha20, ChaCha20Poly1305>(key);
    modes.append(&mut each_kernel("Poly1305", Poly1305::kernels().collect(), &of_poly1305));
    modes
}

fn every_extended(key: &[u8]) -> Modes {
    on_every_kernel::<ChaCha20, XChaCha20Poly1305>(key)
}

fn original() -> chacha20poly1305::ChaCha20Poly1305 {
    KeyInit::new(KEY.into())
}

/// Section 2.8.2 of RFC 8439, and appendix A.3.1 of draft-irtf-cfrg-xchacha-03.
#[test]
fn the_examples_of_the_specifications() {
    let plaintext = b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, \
        sunscreen would be it.";
    let check = |modes: Modes, nonce: Vec<u8>, ciphertext: [u8; 114], tag: [u8; 16]| {
        let (associated, plaintext) = (hex!("50515253c0c1c2c3c4c5c6c7").into(), plaintext.into());
        let case = Case { nonce, associated, plaintext, ciphertext: ciphertext.into(), tag: tag.into() };
        modes.iter().for_each(|mode| accepts(&**mode, &case, &[]));
    };
    let key = &Vec::from_iter(0x80..0xa0);
    let ciphertext = hex!(
        "d31a8d34648e60db7b86afbc53ef7ec2a4aded51296e08fea9e2b5a736ee62d63dbea45e8ca9671282fafb69da92728b"
        "1a71de0a9e060b2905d6a5b67ecd3b3692ddbd7f2d778b8c9803aee328091b58fab324e4fad675945585808b4831d7bc"
        "3ff4def08e4b7a9de576d26586cec64b6116"
    );
    check(every(key), hex!("070000004041424344454647").into(), ciphertext, hex!("1ae10b594f09e26a7e902ecbd0600691"));
    let ciphertext = hex!(
        "bd6d179d3e83d43b9576579493c0e939572a1700252bfaccbed2902c21396cbb731c7f1b0b4aa6440bf3a82f4eda7e39"
        "ae64c6708c54c216cb96b72e1213b4522f8c9ba40db5d945b11b69b982c1bb9e3f3fac2bc369488f76b2383565d3fff9"
        "21f9664c97637da9768812f615c68b13b52e"
    );
    check(every_extended(key), (0x40..0x58).collect(), ciphertext, hex!("c0875924c1c7987947deafd8780acf49"));
}

#[test]
fn wycheproof() {
    check_wycheproof("chacha20-poly1305", &|key, case| (case.nonce.len() == 12).then(|| every(key)));
    check_wycheproof("xchacha20-poly1305", &|key, case| (case.nonce.len() == 24).then(|| every_extended(key)));
}

#[test]
fn around_each_width() {
    agree_around_each_width(&original(), every(KEY));
    let extended = chacha20poly1305::XChaCha20Poly1305::new(KEY.into());
    agree_around_each_width(&extended, vec![Box::new(XChaCha20Poly1305::new(KEY.into()))]);
}

/// Each count of blocks beside the one-time key, with a batch after them or none, and text in several chunks.
#[test]
fn every_division_of_the_text() {
    let ours = ChaCha20Poly1305::new(KEY.into());
    let lengths = (0..4200).step_by(if is_quick() { 191 } else { 1 });
    for length in lengths.chain([(96 << 10) + 64, (192 << 10) + 1001]) {
        accepts(&ours, &sealed_by(&original(), vec![1; 12], length % 601, length), &[]);
    }
}

#[test]
fn altered_messages_are_refused() {
    refuses_every_flipped_bit(&XChaCha20Poly1305::new(KEY.into()));
    each_refuses_and_restores(every(KEY));
}

#[test]
fn poly1305_keeps_to_the_vectors_of_a_named_kernel() {
    for kernel in ChaCha20::kernels().filter(Kernel::is_supported) {
        let chosen = ChaCha20Poly1305::with_kernel(KEY, kernel.name()).unwrap().poly1305_kernel().name();
        for wide in ["avx512", "avx2", "portable"] {
            assert_eq!(chosen.starts_with(wide), kernel.name().starts_with(wide), "{chosen} beside {}", kernel.name());
        }
    }
}

#[test]
fn a_bad_key_or_name_is_refused() {
    let bad_length = Error::KeyLength { length: 16, expected: "32" };
    assert_eq!(ChaCha20Poly1305::new_constant_time(&KEY[..16]).unwrap_err(), bad_length);
    assert_eq!(ChaCha20Poly1305::with_poly1305_kernel(KEY, "none").unwrap_err(), Error::UnknownKernel);
    assert!(XChaCha20Poly1305::new_from_slice(&KEY[..31]).is_err());
}
