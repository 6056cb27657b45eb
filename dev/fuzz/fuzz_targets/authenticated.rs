//! GCM and OCB on any kernel, in any pieces, must agree with `aes-gcm` and `ocb3`, and refuse any altered message.

#![no_main]

#[path = "../../../tests/common/algorithms.rs"]
mod algorithms;

use algorithms::each_block_cipher;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use widecipher::Kernel;
use widecipher::aead::AeadInOut;
use widecipher::aead::consts::{U12, U15, U16};
use widecipher::cipher::{Array, array::ArraySize};
use widecipher::modes::{BlockCipher, Gcm, Ocb};

#[derive(Arbitrary, Debug)]
struct Case<'a> {
    cipher: u8,
    mode: u8,
    kernel: u8,
    ghash_kernel: Option<u8>,
    key: [u8; 32],
    nonce: [u8; 16],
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

    /// `in_pieces` encrypts associated data and text, and gives the ciphertext followed by the tag.
    fn check<A: AeadInOut<TagSize = U16>>(
        &self,
        ours: &A,
        theirs: &impl AeadInOut<NonceSize = A::NonceSize, TagSize = U16>,
        in_pieces: impl Fn(&Array<u8, A::NonceSize>, &[&[u8]], &[&[u8]]) -> Vec<u8>,
    ) {
        let nonce = &Array::from_fn(|index| self.nonce[index]);
        let (associated, text) =
            (self.repeated(self.associated_length % 1200), self.repeated(self.text_length % 10000));
        let mut ciphertext = text.clone();
        let tag = theirs.encrypt_inout_detached(nonce, &associated, ciphertext.as_mut_slice().into()).unwrap();
        assert_eq!(in_pieces(nonce, &self.pieces(&associated), &self.pieces(&text)), [&ciphertext[..], &tag].concat());

        let mut altered = [&nonce[..], &tag, &associated, &ciphertext].concat();
        let bit = self.flipped_bit % (8 * altered.len());
        altered[bit / 8] ^= 1 << (bit % 8);
        let before = altered.clone();
        let (other_nonce, rest) = altered.split_at_mut(nonce.len());
        let (other_tag, rest) = rest.split_first_chunk_mut().unwrap();
        let (other_associated, data) = rest.split_at_mut(associated.len());
        let other_nonce = (&*other_nonce).try_into().unwrap();
        ours.decrypt_inout_detached(other_nonce, other_associated, data.into(), &(*other_tag).into()).unwrap_err();
        assert_eq!(altered, before);

        ours.decrypt_inout_detached(nonce, &associated, ciphertext.as_mut_slice().into(), &tag).unwrap();
        assert_eq!(ciphertext, text);
    }

    fn check_gcm<C: BlockCipher<BlockSize = U16>, N: ArraySize>(&self, cipher: C, reference: C) {
        let ours = match self.ghash_kernel {
            Some(index) => Gcm::<C, N>::with_ghash_kernel(cipher, pick(Gcm::<C>::ghash_kernels(), index)).unwrap(),
            None => cipher.into(),
        };
        self.check(&ours, &aes_gcm::AesGcm::<C, N>::from(reference), |nonce, associated, text| {
            let (mut encryptor, mut output) = (ours.encryptor(nonce).unwrap(), Vec::new());
            associated.iter().for_each(|piece| encryptor.associate(piece).unwrap());
            for piece in text {
                let start = output.len();
                output.extend_from_slice(piece);
                encryptor.encrypt(&mut output[start..]).unwrap();
            }
            [&output[..], &encryptor.finish()].concat()
        });
    }

    fn check_ocb<C: BlockCipher<BlockSize = U16>>(&self, cipher: C, reference: C) {
        let ours = Ocb::<C, U15>::from(cipher);
        self.check(&ours, &ocb3::Ocb3::<C, U15>::from(reference), |nonce, associated, text| {
            let (mut encryptor, mut output, mut done) = (ours.encryptor(nonce), vec![0; text.concat().len() + 15], 0);
            associated.iter().for_each(|piece| encryptor.associate(piece).unwrap());
            text.iter().for_each(|piece| done += encryptor.encrypt(piece, &mut output[done..]).unwrap());
            let (last, tag) = encryptor.finish(output[done..].first_chunk_mut().unwrap());
            [&output[..done + last], &tag].concat()
        });
    }

    fn check_cipher<C: BlockCipher<BlockSize = U16>>(&self) {
        let key = &self.key.into_iter().cycle().take(C::key_size()).collect::<Vec<_>>();
        let [cipher, reference] =
            [pick(C::kernels(), self.kernel), "portable"].map(|name| C::with_kernel(key, name).unwrap());
        match self.mode % 3 {
            0 => self.check_gcm::<C, U12>(cipher, reference),
            1 => self.check_gcm::<C, U16>(cipher, reference),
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
    checks
}

libfuzzer_sys::fuzz_target!(|case: Case<'_>| {
    let checks = checks();
    checks[usize::from(case.cipher) % checks.len()](&case)
});
