//! CMAC and each AEAD, on any kernel and in any pieces, must agree with RustCrypto's. An AEAD must refuse any altered
//! message.

#![no_main]

#[path = "../../../tests/common/algorithms.rs"]
mod algorithms;

use algorithms::each_block_cipher;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use widecipher::aead::consts::{U12, U15, U16};
use widecipher::aead::{AeadInOut, KeyInit};
use widecipher::cipher::{Array, InOutBuf, array::ArraySize};
use widecipher::digest::{Mac, common::InnerInit};
use widecipher::modes::{BlockCipher, Ccm, Cmac, Gcm, GcmSiv, Ocb};
use widecipher::{Kernel, KernelSelect, XChaCha20Poly1305, hash::Poly1305};

#[derive(Arbitrary, Debug)]
struct Case<'a> {
    cipher: u8,
    mode: u8,
    kernel: u8,
    hash_kernel: Option<u8>,
    key: [u8; 32],
    nonce: [u8; 24],
    associated_length: u16,
    text_length: u16,
    piece_lengths: Vec<u16>,
    flipped_bit: usize,
    /// Repeated to make the associated data and the text.
    bytes: &'a [u8],
}

impl Case<'_> {
    fn repeated(&self, length: u16) -> Vec<u8> {
        self.bytes.iter().chain(&[0]).cycle().take(length.into()).copied().collect()
    }

    fn pieces<'a>(&self, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
        let lengths = self.piece_lengths.iter().map(|&length| usize::from(length)).chain([usize::MAX]);
        lengths.map(|length| bytes.split_off(..length.min(bytes.len())).unwrap()).collect()
    }

    /// The nonce, the associated data and the text.
    fn message<N: ArraySize>(&self) -> (Array<u8, N>, Vec<u8>, Vec<u8>) {
        let nonce = Array::from_fn(|index| self.nonce[index]);
        (nonce, self.repeated(self.associated_length % 1200), self.repeated(self.text_length % 10000))
    }

    /// Checks any AEAD on a whole message. Gives the ciphertext followed by the tag.
    fn check<A: AeadInOut>(
        &self,
        ours: &A,
        theirs: &impl AeadInOut<NonceSize = A::NonceSize, TagSize = A::TagSize>,
    ) -> Vec<u8> {
        let (nonce, associated, text) = &self.message();
        let (mut ciphertext, mut data) = (text.clone(), vec![0; text.len()]);
        let tag = theirs.encrypt_inout_detached(nonce, associated, ciphertext.as_mut_slice().into()).unwrap();
        let our_tag = ours.encrypt_inout_detached(nonce, associated, InOutBuf::new(text, &mut data).unwrap()).unwrap();
        assert_eq!((&data, &our_tag), (&ciphertext, &tag));

        let mut altered = [&nonce[..], &tag, associated, &ciphertext].concat();
        let bit = self.flipped_bit % (8 * altered.len());
        altered[bit / 8] ^= 1 << (bit % 8);
        let before = altered.clone();
        let (other_nonce, rest) = altered.split_at_mut(nonce.len());
        let (other_tag, rest) = rest.split_at_mut(tag.len());
        let (other_associated, other_text) = rest.split_at_mut(associated.len());
        let (other_nonce, other_tag) = ((&*other_nonce).try_into().unwrap(), (&*other_tag).try_into().unwrap());
        ours.decrypt_inout_detached(other_nonce, other_associated, other_text.into(), other_tag).unwrap_err();
        assert_eq!(altered, before);

        ours.decrypt_inout_detached(nonce, associated, data.as_mut_slice().into(), &tag).unwrap();
        assert_eq!(&data, text);
        [&ciphertext[..], &tag].concat()
    }

    fn check_gcm<C: BlockCipher<BlockSize = U16>, N: ArraySize>(&self, cipher: C, reference: C) {
        let ours = match self.hash_kernel {
            Some(index) => Gcm::<C, N>::with_ghash_kernel(cipher, pick(Gcm::<C>::ghash_kernels(), index)).unwrap(),
            None => cipher.into(),
        };
        let sealed = self.check(&ours, &aes_gcm::AesGcm::<C, N>::from(reference));
        let (nonce, associated, text) = &self.message();
        let (mut encryptor, mut output) = (ours.encryptor(nonce).unwrap(), Vec::new());
        self.pieces(associated).iter().for_each(|piece| encryptor.associate(piece).unwrap());
        for piece in self.pieces(text) {
            let start = output.len();
            output.extend_from_slice(piece);
            encryptor.encrypt(&mut output[start..]).unwrap();
        }
        assert_eq!([&output[..], &encryptor.finish()].concat(), sealed);
    }

    fn check_ocb<C: BlockCipher<BlockSize = U16>>(&self, cipher: C, reference: C) {
        let ours = Ocb::<C, U15>::from(cipher);
        let sealed = self.check(&ours, &ocb3::Ocb3::<C, U15>::from(reference));
        let (nonce, associated, text) = &self.message();
        let (mut encryptor, mut output, mut done) = (ours.encryptor(nonce), vec![0; text.len() + 15], 0);
        self.pieces(associated).iter().for_each(|piece| encryptor.associate(piece).unwrap());
        self.pieces(text).iter().for_each(|piece| done += encryptor.encrypt(piece, &mut output[done..]).unwrap());
        let (last, tag) = encryptor.finish(output[done..].first_chunk_mut().unwrap());
        assert_eq!([&output[..done + last], &tag].concat(), sealed);
    }

    fn check_cmac<C: BlockCipher<BlockSize = U16>>(&self, cipher: C, reference: C) {
        let (mut ours, message) = (Cmac::from(cipher), self.repeated(self.text_length % 10000));
        self.pieces(&message).iter().for_each(|piece| ours.update(piece));
        let expected = cmac::Cmac::inner_init(reference).chain_update(&message).finalize();
        assert_eq!(ours.finalize().into_bytes(), expected.into_bytes());
    }

    /// The cipher on the case's kernel, and on the portable one.
    fn ciphers<C: BlockCipher>(&self) -> [C; 2] {
        let key = &self.key.into_iter().cycle().take(C::key_size()).collect::<Vec<_>>();
        [pick(C::kernels(), self.kernel), "portable"].map(|name| C::with_kernel(key, name).unwrap())
    }

    /// It is apart from the other modes, since not every cipher has a size of key for it.
    fn check_gcm_siv<C: BlockCipher<BlockSize = U16>>(&self) {
        let [cipher, reference] = self.ciphers::<C>();
        let kernel = pick(GcmSiv::<C>::polyval_kernels(), self.hash_kernel.unwrap_or(0));
        self.check(&GcmSiv::with_polyval_kernel(cipher, kernel).unwrap(), &aes_gcm_siv::AesGcmSiv::from(reference));
    }

    fn check_chacha20_poly1305(&self) {
        let ours = match self.hash_kernel {
            Some(index) => XChaCha20Poly1305::with_poly1305_kernel(&self.key, pick(Poly1305::kernels(), index)),
            None => XChaCha20Poly1305::with_kernel(&self.key, pick(XChaCha20Poly1305::kernels(), self.kernel)),
        };
        self.check(&ours.unwrap(), &chacha20poly1305::XChaCha20Poly1305::new(&self.key.into()));
    }

    /// Unlike the AEAD, this lets the fuzzer choose every bit of the key and the blocks.
    fn check_poly1305(&self) {
        let text = self.repeated(self.text_length % 10000);
        let ours = Poly1305::with_kernel(&self.key, pick(Poly1305::kernels(), self.kernel)).unwrap();
        assert_eq!(ours.compute_unpadded(&text), poly1305::Poly1305::new(&self.key.into()).compute_unpadded(&text));
    }

    fn check_cipher<C: BlockCipher<BlockSize = U16>>(&self) {
        let [cipher, reference] = self.ciphers::<C>();
        match self.mode % 5 {
            0 => self.check_gcm::<C, U12>(cipher, reference),
            1 => self.check_gcm::<C, U16>(cipher, reference),
            2 => _ = self.check(&Ccm::<C>::from(cipher), &ccm::Ccm::<C, U16, U12>::from(reference)),
            3 => self.check_cmac(cipher, reference),
            _ => self.check_ocb(cipher, reference),
        }
    }
}

fn pick(kernels: impl Iterator<Item = Kernel>, index: u8) -> &'static str {
    let supported: Vec<_> = kernels.filter(Kernel::is_supported).collect();
    supported[usize::from(index) % supported.len()].name()
}

/// One check for each type with blocks of 16 bytes, but for those that only narrow another's key lengths.
#[allow(clippy::vec_init_then_push, reason = "each row is a statement")]
fn checks() -> Vec<fn(&Case<'_>)> {
    let mut checks: Vec<fn(&Case<'_>)> = Vec::new();
    macro_rules! add {
        (id: $id:ident, type: $Cipher:ty, role: Narrowed, $($rest:tt)*) => {};
        (id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt, block: 16, $($rest:tt)*) => {
            checks.push(|case| case.check_cipher::<$Cipher>())
        };
        ($($narrow_block:tt)*) => {};
    }
    each_block_cipher!(add);
    checks.push(|case| case.check_gcm_siv::<widecipher::Aes128>());
    checks.push(|case| case.check_gcm_siv::<widecipher::Aes256>());
    checks.push(|case| case.check_gcm_siv::<widecipher::Camellia128>());
    checks.push(|case| case.check_chacha20_poly1305());
    checks.push(|case| case.check_poly1305());
    checks
}

libfuzzer_sys::fuzz_target!(|case: Case<'_>| {
    let checks = checks();
    checks[usize::from(case.cipher) % checks.len()](&case)
});
