//! Seeded messages, against `aes-gcm` and `ocb3`.

use super::erased::{Case, Mode, Modes, Whole, accepts, every_gcm, every_ocb};
use crate::common::algorithms::{Listed, each_block_cipher};
use crate::common::{is_quick, random_bytes, report_skip};
use aes_gcm::AesGcm;
use ocb3::Ocb3;
use std::collections::{BTreeSet, HashMap};
use widecipher::cipher::consts::*;
use widecipher::cipher::*;
use widecipher::modes::{BlockCipher, Gcm, Ocb};
use widecipher::{Aes128, Block, Camellia128};

/// Any cipher, a block at a time, so that the other crates' modes are compiled once. The flag asks for decryption.
pub struct Plain(Box<Process>);

type Process = dyn Fn(bool, InOut<'_, '_, Block>);

impl Plain {
    pub fn new<C: BlockCipher<BlockSize = U16>>(key: &[u8]) -> Self {
        let cipher = C::new_from_slice(key).unwrap();
        Self(Box::new(move |decrypts, block| match decrypts {
            true => cipher.decrypt_block_inout(block),
            false => cipher.encrypt_block_inout(block),
        }))
    }

    fn encrypted(&self, number: u128) -> u128 {
        let mut block = Block::from(number.to_be_bytes());
        self.0(false, (&mut block).into());
        u128::from_be_bytes(block.0)
    }
}

impl BlockSizeUser for Plain {
    type BlockSize = U16;
}

impl ParBlocksSizeUser for Plain {
    type ParBlocksSize = U1;
}

impl BlockCipherEncBackend for Plain {
    fn encrypt_block(&self, block: InOut<'_, '_, Block>) {
        self.0(false, block);
    }
}

impl BlockCipherDecBackend for Plain {
    fn decrypt_block(&self, block: InOut<'_, '_, Block>) {
        self.0(true, block);
    }
}

impl BlockCipherEncrypt for Plain {
    fn encrypt_with_backend(&self, f: impl BlockCipherEncClosure<BlockSize = U16>) {
        f.call(self);
    }
}

impl BlockCipherDecrypt for Plain {
    fn decrypt_with_backend(&self, f: impl BlockCipherDecClosure<BlockSize = U16>) {
        f.call(self);
    }
}

pub fn sealed_by(reference: &dyn Whole, nonce: Vec<u8>, associated: usize, length: usize) -> Case {
    let (associated, plaintext) = (random_bytes(1, associated), random_bytes(length as u64, length));
    let mut ciphertext = plaintext.clone();
    let tag = reference.seal(&nonce, &associated, ciphertext.as_mut_slice().into()).unwrap();
    Case { nonce, associated, plaintext, ciphertext, tag }
}

fn cuts(length: usize) -> Vec<usize> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..random.usize(1..5)).map(|_| random.usize(0..=length)).collect()
}

/// Every length within a block of the first multiples of each width, and every count of blocks between those.
fn lengths(mode: &dyn Mode) -> Vec<usize> {
    let mut lengths = BTreeSet::new();
    for batch in mode.batch_bytes() {
        lengths.extend((0..=3).flat_map(|batches| (batches * batch).saturating_sub(17)..=batches * batch + 17));
        lengths.extend((0..3 * batch).step_by(16));
    }
    lengths.into_iter().rev().step_by(if is_quick() { 67 } else { 1 }).collect()
}

pub fn agree_around_each_width(reference: &dyn Whole, modes: Modes) {
    let mut cases = HashMap::new();
    for mode in modes {
        for length in lengths(&*mode) {
            // Every fifth has as much associated data as text, which takes that through every width too.
            let associated = if length % 5 == 0 { length } else { length * 7 % 50 };
            let make =
                || sealed_by(reference, random_bytes(length as u64, reference.nonce_bytes()), associated, length);
            accepts(&*mode, cases.entry(length).or_insert_with(make), &cuts(length));
        }
    }
}

fn check_cipher<C: BlockCipher<BlockSize = U16> + Listed>() {
    let key = &random_bytes(1, C::ENTRY.sample_key_length);
    agree_around_each_width(&AesGcm::<_, U12>::from(Plain::new::<C>(key)), every_gcm::<C, U12, U16>(key));
    agree_around_each_width(&Ocb3::<_>::from(Plain::new::<C>(key)), every_ocb::<C, U12, U16>(key));
}

macro_rules! cipher_test {
    (id: $id:ident, type: $Type:ty, role: Narrowed, $($rest:tt)*) => {};
    (id: $id:ident, type: $Type:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt, block: 16, $($rest:tt)*) => {
        #[test]
        fn $id() {
            check_cipher::<$Type>();
        }
    };
    ($($narrow_block:tt)*) => {};
}

each_block_cipher!(cipher_test);

const KEY: &[u8; 16] = b"sixteen byte key";

fn is_fused(mode: &dyn Mode) -> bool {
    mode.kernels()[0].name().contains("aes")
}

#[test]
fn split_anywhere() {
    let modes: [(&dyn Whole, &dyn Mode); 2] = [
        (&AesGcm::<aes::Aes128, U12>::new(KEY.into()), &Gcm::<Aes128>::new(KEY.into())),
        (&Ocb3::<aes::Aes128>::new(KEY.into()), &Ocb::<Aes128>::new(KEY.into())),
    ];
    let stride = if is_quick() { 211 } else { 1 };
    for (reference, mode) in modes {
        let (short, long) = (sealed_by(reference, vec![1; 12], 50, 50), sealed_by(reference, vec![2; 12], 1700, 1700));
        (0..51 * 51).step_by(stride).for_each(|cuts| accepts(mode, &short, &[cuts / 51, cuts % 51]));
        (0..=1700).step_by(stride).for_each(|cut| accepts(mode, &long, &[cut]));
        accepts(mode, &short, &Vec::from_iter(0..50));
    }
}

/// A whole message has a path for each count of blocks in its first batch, and of bytes in the last of header and text.
#[test]
fn gcm_at_every_length() {
    let reference = AesGcm::<aes::Aes128, U12>::new(KEY.into());
    let mut modes = every_gcm::<Aes128, U12, U16>(KEY);
    modes.retain(|mode| is_fused(&**mode));
    for length in (0..1100).step_by(if is_quick() { 13 } else { 1 }) {
        for (associated, length) in [(0, length), (13, length), (length, length % 50), (length % 35, length)] {
            let case = sealed_by(&reference, vec![6; 12], associated, length);
            modes.iter().for_each(|mode| accepts(&**mode, &case, &[]));
        }
    }
}

/// Without a fused kernel, the tag's mask joins the last list of 2 KiB, and over 16 KiB the text goes in chunks.
#[test]
fn gcm_around_its_lists_and_chunks() {
    fn check<N: array::ArraySize>() {
        let reference = AesGcm::<_, N>::from(Plain::new::<Camellia128>(KEY));
        let mode = Gcm::<Camellia128, N>::new(KEY.into());
        let lengths = [2048, 4096, 16384].into_iter().flat_map(|end| end - 34..end + 18);
        for length in lengths.step_by(if is_quick() { 31 } else { 1 }) {
            accepts(&mode, &sealed_by(&reference, vec![7; N::USIZE], 13, length), &[]);
        }
    }
    check::<U12>();
    check::<U16>();
}

/// GCM reads its cached rounds from the 257th block on, and a cut makes that start from any counter.
#[test]
fn gcm_with_cached_rounds() {
    let reference = AesGcm::<_, U12>::from(Plain::new::<Aes128>(KEY));
    let modes: Modes = every_gcm::<Aes128, U12, U16>(KEY).into_iter().filter(|mode| is_fused(&**mode)).collect();
    let long = sealed_by(&reference, vec![3; 12], 5, 16 * 900 + 5);
    for blocks in (256..360).step_by(if is_quick() { 100 } else { 1 }).rev() {
        let case = sealed_by(&reference, vec![4; 12], 0, 16 * blocks);
        modes.iter().for_each(|mode| accepts(&**mode, &case, &[]));
    }
    for cut in (0..256).step_by(if is_quick() { 300 } else { 1 }) {
        modes.iter().for_each(|mode| accepts(&**mode, &long, &[16 * (255 - cut)]));
    }
}

/// GCM's counter passes 16 bits, and OCB needs two keys beyond its table.
fn over_two_mebibytes<C: BlockCipher<BlockSize = U16> + Listed>() {
    if is_quick() {
        return report_skip("GCM and OCB over 2 MiB", "WIDECIPHER_QUICK is set");
    }
    let (length, cipher) = ((2 << 20) + 1000, || Plain::new::<C>(KEY));
    let cases = [
        (sealed_by(&AesGcm::<_, U12>::from(cipher()), vec![5; 12], 0, length), every_gcm::<C, U12, U16>(KEY)),
        (sealed_by(&Ocb3::<_>::from(cipher()), vec![5; 12], length / 2, length), every_ocb::<C, U12, U16>(KEY)),
    ];
    for (case, modes) in cases {
        let chosen = modes.iter().enumerate().filter(|(index, mode)| *index == 0 || is_fused(&***mode));
        chosen.take(4).for_each(|(_, mode)| accepts(&**mode, &case, &[1000, (1 << 20) - 16]));
    }
}

#[test]
fn aes_over_two_mebibytes() {
    over_two_mebibytes::<Aes128>();
}

#[test]
fn camellia_over_two_mebibytes() {
    over_two_mebibytes::<Camellia128>();
}

/// In GCM's field, on big-endian numbers, as algorithm 1 of NIST SP 800-38D has it.
fn multiply(a: u128, mut b: u128) -> u128 {
    (0..128).rev().fold(0, |product, bit| {
        let term = if a >> bit & 1 == 1 { b } else { 0 };
        b = b >> 1 ^ if b & 1 == 1 { 0xe1 << 120 } else { 0 };
        product ^ term
    })
}

/// Only a nonce that goes through GHASH can start the counter near its end, so this solves for one.
#[test]
fn the_32_bit_counter_wraps_in_every_lane() {
    fn check<C: BlockCipher<BlockSize = U16> + Listed>(length: usize) {
        let cipher = Plain::new::<C>(KEY);
        let (reference, hash_key) = (AesGcm::<_, U16>::from(Plain::new::<C>(KEY)), cipher.encrypted(0));
        let inverse = (1..128).fold(1 << 127, |power, _| {
            let product = multiply(power, hash_key);
            multiply(product, product)
        });
        let mut modes = every_gcm::<C, U16, U16>(KEY);
        modes.retain(|mode| mode.kernels()[0].width() >= 8);
        let fixed = 0x0123_4567_89ab_cdef_0123_45ff << 32;
        for wraps_at in (0..length / 16).rev().step_by(if is_quick() { 500 } else { 1 + length / 2000 }) {
            let first = fixed | u128::from(u32::MAX - wraps_at as u32);
            let nonce = multiply(multiply(first, inverse) ^ 128, inverse).to_be_bytes();
            let case = sealed_by(&reference, nonce.into(), 3, length);
            let block = |text: &[u8]| u128::from_be_bytes(text[16 * wraps_at..][..16].try_into().unwrap());
            assert_eq!(block(&case.plaintext) ^ block(&case.ciphertext), cipher.encrypted(fixed), "no wrap");
            modes.iter().for_each(|mode| accepts(&**mode, &case, &[length / 3]));
        }
    }
    check::<Aes128>(32);
    check::<Aes128>(470);
    check::<Aes128>(1600 + 7);
    check::<Aes128>(5500);
    check::<Camellia128>(1100);
}

#[test]
fn every_size_of_nonce_and_tag() {
    macro_rules! check {
        ($Theirs:ident, $Ours:ident, $([$Nonce:ident, $Tag:ident])+) => {$(
            let reference = $Theirs::<_, $Nonce, $Tag>::from(Plain::new::<Aes128>(KEY));
            let case = sealed_by(&reference, random_bytes(1, size_of::<Array<u8, $Nonce>>()), 20, 100);
            accepts(&$Ours::<Aes128, $Nonce, $Tag>::new(KEY.into()), &case, &[33]);
        )+};
    }
    check!(AesGcm, Gcm, [U1, U4] [U11, U8] [U12, U12] [U13, U13] [U17, U14] [U200, U15]);
    check!(Ocb3, Ocb, [U6, U1] [U7, U2] [U8, U3] [U9, U4] [U10, U5] [U11, U6] [U12, U7] [U13, U8] [U14, U9]);
    check!(Ocb3, Ocb, [U15, U10] [U15, U11] [U15, U12] [U15, U13] [U15, U14] [U15, U15] [U15, U16]);
}
