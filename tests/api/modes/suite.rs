//! Checks that every mode must pass, on each kernel of a block cipher.

use super::ciphers::{Choice, Cipher, Constructors, Direction, DiskMode, Erased, Make, Route};
use super::models;
use crate::common::constant_time::Promise;
use crate::common::known_answers::{Case, Mode, answers};
use crate::common::{assert_same, check_in_pieces, for_all, is_quick, random_bytes, report_skip, runnable, vectors};
use proptest::prelude::*;
use sha2::{Digest, Sha256};
use std::cell::RefCell;
use std::rc::Rc;
use widecipher::Kernel;

/// The files of vectors that must be there. Those of any other cipher or mode are used where they exist.
const PUBLISHED: [(&str, &[&str]); 7] = [
    ("aes", &["cbc", "cfb", "ctr", "xts", "lrw"]),
    ("camellia", &["cbc", "cfb", "ctr", "xts", "lrw"]),
    ("serpent", &["cbc", "ctr", "xts", "lrw"]),
    ("twofish", &["cbc", "ctr", "xts", "lrw"]),
    ("blowfish", &["cbc", "cfb", "ctr"]),
    ("cast128", &["cbc", "ctr"]),
    ("cast256", &["cbc", "ctr", "xts", "lrw"]),
];

/// The types for which such a file has no key.
const LEFT_OUT: [(&str, &str); 2] = [("aes192", "xts"), ("camellia192", "xts")];

const PORTABLE: Choice = Choice::Pinned("portable");

type Model = fn(models::Encrypt<'_>, &[u8], &[u8]) -> Vec<u8>;
type Ciphers = Rc<[Box<dyn Cipher>]>;

pub struct Suite {
    make: Constructors,
    block: usize,
    kernels: Vec<Kernel>,
    /// The last key, and its cipher for each choice. Blowfish's constant-time set-up would take most of the time.
    keyed: RefCell<(Vec<u8>, Ciphers)>,
}

fn one_block(cipher: Box<dyn Cipher>) -> impl Fn(&[u8]) -> Vec<u8> {
    move |input| {
        let mut block = input.to_vec();
        cipher.start(Route::Ecb, Direction::Encrypt, &[])(block.as_mut_slice().into());
        block
    }
}

/// The first is the plainest, and takes every length that the mode does.
fn routes(mode: Mode) -> Vec<Route> {
    match mode {
        Mode::Ecb => vec![Route::Ecb],
        Mode::Cbc => vec![Route::Cbc],
        Mode::Cfb => vec![Route::CfbMessage, Route::CfbBuffered, Route::CfbBlocks],
        Mode::Ctr { bits, is_big_endian } => vec![Route::Ctr { bits, is_big_endian }],
        _ => panic!("{mode} does not borrow a block cipher"),
    }
}

/// The number of a case's first sector, or for LRW of its first block.
fn first_number(mode: Mode, case: &Case) -> u128 {
    let append = |number: u128, byte: &u8| number << 8 | u128::from(*byte);
    if mode == Mode::Lrw { case.iv.iter().fold(0, append) } else { case.iv.iter().rfold(0, append) }
}

/// Sector sizes in blocks, counts of sectors, and first sectors that carry soon.
fn areas() -> impl Strategy<Value = (usize, usize, u128, u64)> {
    let shapes = prop_oneof![(1..8_usize, 0..300_usize), (Just(32), 0..70_usize), (1..300_usize, 0..4_usize)];
    let first = prop_oneof![Just(0), Just(u128::from(u32::MAX) - 2), Just(u128::from(u64::MAX) - 300)];
    (shapes, first, any::<u64>()).prop_map(|((blocks, sectors), first, seed)| (blocks, sectors, first, seed))
}

impl Suite {
    pub fn new<C: Erased>() -> Self {
        let make = C::constructors();
        let kernels = runnable(make.entry.type_name(), (make.entry.kernels)().into_iter());
        Self { block: make.entry.iv_lengths.longest, make, kernels, keyed: RefCell::default() }
    }

    fn choices(&self) -> impl Iterator<Item = Choice> {
        self.kernels.iter().map(|kernel| Choice::Pinned(kernel.name())).chain([Choice::Default, Choice::VariableTime])
    }

    /// One for each of `choices`.
    fn ciphers(&self, key: &[u8]) -> Ciphers {
        let mut keyed = self.keyed.borrow_mut();
        if keyed.0 != key {
            *keyed = (key.into(), self.choices().map(|choice| (self.make.cipher)(key, choice).unwrap()).collect());
        }
        keyed.1.clone()
    }

    fn disk_mode(&self, mode: Mode) -> Option<Make<dyn DiskMode>> {
        self.make.disk_modes.iter().find(|(other, _)| *other == mode).map(|(_, make)| *make)
    }

    /// The flavour of CTR in which the whole block counts, big-endian.
    fn ctr(&self) -> Mode {
        Mode::Ctr { bits: 8 * self.block, is_big_endian: true }
    }

    fn key(&self, mode: Mode, seed: u64) -> Vec<u8> {
        random_bytes(seed, mode.key_length(self.make.entry.sample_key_length))
    }

    fn portable(&self, key: &[u8]) -> impl Fn(&[u8]) -> Vec<u8> + use<> {
        one_block((self.make.cipher)(key, PORTABLE).unwrap())
    }

    fn encrypt(&self, mode: Mode, case: &Case) -> Vec<u8> {
        let mut data = case.data.clone();
        if let Some(make) = self.disk_mode(mode) {
            let instance = make(&case.key, PORTABLE).unwrap();
            instance.process(Direction::Encrypt, &mut data, case.sector_size, first_number(mode, case)).unwrap();
        } else {
            let cipher = (self.make.cipher)(&case.key, PORTABLE).unwrap();
            cipher.start(routes(mode)[0], Direction::Encrypt, &case.iv)(data.as_mut_slice().into());
        }
        data
    }

    /// Each kernel must turn either text into the other. A mode without sectors gets them in pieces, cut at `cuts`.
    fn check(&self, mode: Mode, case: &Case, encrypted: &[u8], cuts: &[usize]) {
        let texts = [(Direction::Encrypt, &case.data[..], encrypted), (Direction::Decrypt, encrypted, &case.data[..])];
        let (key, iv) = (hex::encode(&case.key), hex::encode(&case.iv));
        for (index, choice) in self.choices().enumerate() {
            let context = format!("{mode}, {choice:?}, key {key}, IV {iv}");
            if let Some(make) = self.disk_mode(mode) {
                let (instance, size) = (make(&case.key, choice).unwrap(), case.sector_size);
                for (direction, input, expected) in texts {
                    let mut data = input.to_vec();
                    instance.process(direction, &mut data, size, first_number(mode, case)).unwrap();
                    assert_same(&data, expected, format_args!("{context}, sectors of {size}, {direction:?}"));
                }
                continue;
            }
            let cipher = &self.ciphers(&case.key)[index];
            for route in routes(mode) {
                let unit = if matches!(route, Route::Ecb | Route::Cbc | Route::CfbBlocks) { self.block } else { 1 };
                let cuts = if matches!(route, Route::CfbMessage) { &[] } else { cuts };
                let cuts: Vec<_> = cuts.iter().map(|cut| cut / unit * unit).collect();
                let length = encrypted.len() / unit * unit;
                // CTR is its own inverse.
                let directions = if matches!(route, Route::Ctr { .. }) { 1 } else { 2 };
                for &(direction, input, expected) in &texts[..directions] {
                    let start = || cipher.start(route, direction, &case.iv);
                    let context = format_args!("{context}, {route:?}, {direction:?}");
                    check_in_pieces(start, &input[..length], &cuts, &expected[..length], context);
                }
            }
        }
    }

    pub fn known_answers(&self) {
        for mode in Mode::all_of(&self.make.entry) {
            for (case, encrypted) in answers(&self.make.entry, mode, |case| self.encrypt(mode, case)) {
                self.check(mode, &case, &encrypted, &[]);
            }
        }
    }

    pub fn published_vectors(&self) {
        let entry = &self.make.entry;
        let Some(stem) = entry.vectors else {
            return report_skip(&format!("the published vectors of {}", entry.id), "there are none");
        };
        let files =
            [("cbc", Mode::Cbc), ("cfb", Mode::Cfb), ("ctr", self.ctr()), ("xts", Mode::Xts), ("lrw", Mode::Lrw)];
        for (name, mode) in files.into_iter().filter(|(_, mode)| Mode::all_of(entry).contains(mode)) {
            let file = format!("{stem}-{name}");
            let is_required = PUBLISHED.iter().any(|(cipher, modes)| *cipher == stem && modes.contains(&name));
            if LEFT_OUT.contains(&(entry.id, name)) || !(is_required || vectors::exists(&file)) {
                report_skip(&format!("the published vectors of {} in {name}", entry.id), "there are none");
                continue;
            }
            let lengths: Vec<_> =
                entry.key_lengths.to_vec().into_iter().map(|length| mode.key_length(length)).collect();
            let fits = |vector: &vectors::Case| lengths.contains(&vector.bytes("key").len());
            let Some(vectors) = vectors::load(&file, fits) else { continue };
            for vector in vectors {
                let (key, iv, data) = (vector.bytes("key"), vector.bytes("iv"), vector.bytes("pt"));
                self.check(mode, &Case { key, iv, sector_size: data.len(), data }, &vector.bytes("ct"), &[]);
            }
        }
    }

    pub fn random_cbc_cfb_and_ctr(&self) {
        let lengths = || prop_oneof![0..100_usize, 0..1200_usize, 0..7000_usize];
        for_all(24, (lengths(), prop::collection::vec(lengths(), 0..4), any::<u64>()), |(length, cuts, seed)| {
            let (key, iv, plain) =
                (self.key(Mode::Cbc, seed), random_bytes(!seed, self.block), random_bytes(1, length));
            let (encrypt, whole) = (self.portable(&key), &plain[..length / self.block * self.block]);
            for (mode, plain, encrypted) in [
                (Mode::Cbc, whole, models::cbc(&encrypt, &iv, whole)),
                (Mode::Cfb, &plain, models::cfb(&encrypt, &iv, &plain)),
                (self.ctr(), &plain, models::ctr(&encrypt, &iv, &plain)),
            ] {
                let case = Case { key: key.clone(), iv: iv.clone(), sector_size: 0, data: plain.to_vec() };
                self.check(mode, &case, &encrypted, &cuts);
            }
        });
    }

    pub fn the_counter_carries_in_every_lane(&self) {
        let lanes = self.kernels.iter().map(Kernel::width).fold(64, usize::max);
        let (key, data) = (self.key(self.ctr(), 1), random_bytes(2, (2 * lanes + 3) * self.block - 3));
        let (encrypt, mut case) = (self.portable(&key), Case { key, iv: Vec::new(), sector_size: 0, data });
        for bits in [8, 16, 32, 64, 96, 128].into_iter().filter(|bits| *bits <= 8 * self.block) {
            for lane in (0..lanes as u128 + 2).step_by(if is_quick() { 13 } else { 1 }) {
                case.iv = ((u128::MAX >> (128 - bits)) - lane).to_be_bytes()[16 - self.block..].to_vec();
                self.check(self.ctr(), &case, &models::ctr(&encrypt, &case.iv, &case.data), &[]);
            }
        }
    }

    /// Checks a message that is cut after each of `counts` blocks, and again within the next block.
    fn check_cut_after(&self, mode: Mode, model: Model, counts: impl Iterator<Item = usize> + Clone) {
        let (key, mut iv) = (self.key(mode, 1), random_bytes(3, self.block));
        iv[..2].copy_from_slice(&0x12f0_u16.to_le_bytes());
        let data = random_bytes(2, (counts.clone().max().unwrap() + 2) * self.block);
        let encrypted = model(&self.portable(&key), &iv, &data);
        for count in counts.step_by(if is_quick() { 7 } else { 1 }) {
            let (whole, longer) = (count * self.block, (count + 2) * self.block);
            let partial = whole + 1 + count % (self.block - 1);
            for (length, cuts) in [(longer, &[whole][..]), (longer, &[partial]), (partial, &[])] {
                let case = Case { key: key.clone(), iv: iv.clone(), sector_size: 0, data: data[..length].to_vec() };
                self.check(mode, &case, &encrypted[..length], cuts);
            }
        }
    }

    /// Each count of blocks up to two of AES's widest batches.
    pub fn ctr_ends_anywhere_in_a_batch(&self) {
        self.check_cut_after(self.ctr(), models::ctr, 0..65);
        self.check_cut_after(Mode::Ctr { bits: 32, is_big_endian: false }, models::ctr_little_endian, 0..65);
    }

    /// The keystream for a partial block shares the last batch, unless that or the mode's list of 2 KiB is full.
    pub fn cfb_ends_around_a_batch(&self) {
        let counts = [2, 16, 32, 64, 2048 / self.block].into_iter().flat_map(|count| count - 1..=count + 1);
        self.check_cut_after(Mode::Cfb, models::cfb, counts);
    }

    /// A call long enough for AES to read its table of cached rounds three times, from counters around a batch's
    /// start and a group's. The last two run into a carry out of the low 16 bits.
    pub fn long_ctr_from_any_counter(&self) {
        let (key, data) = (self.key(self.ctr(), 1), random_bytes(2, 1100 * self.block + 5));
        let (encrypt, mut case) =
            (self.portable(&key), Case { key, iv: random_bytes(3, self.block), sector_size: 0, data });
        let lows: &[u16] = if is_quick() { &[0xfcf9] } else { &[0, 1, 0x1f, 0x20, 0x7be0, 0x12ff, 0xfcf9, 0xfff0] };
        for low in lows {
            case.iv[self.block - 2..].copy_from_slice(&low.to_be_bytes());
            self.check(self.ctr(), &case, &models::ctr(&encrypt, &case.iv, &case.data), &[]);
        }
    }

    pub fn random_essiv(&self) {
        for_all(16, areas(), |(blocks, sectors, first, seed)| {
            let (key, size) = (self.key(Mode::Essiv, seed), blocks * self.block);
            let encrypt_iv = one_block(self.make.iv_cipher.unwrap()(&Sha256::digest(&key), PORTABLE).unwrap());
            let (encrypt, data) = (self.portable(&key), random_bytes(1, size * sectors));
            let sector = |(plain, number): (&[u8], u128)| {
                models::cbc(&encrypt, &encrypt_iv(&number.to_le_bytes()[..self.block]), plain)
            };
            let encrypted: Vec<_> = data.chunks(size).zip(first..).flat_map(sector).collect();
            let case = Case { key, iv: first.to_le_bytes().to_vec(), sector_size: size, data };
            self.check(Mode::Essiv, &case, &encrypted, &[]);
        });
    }

    fn check_modelled_xts(&self, size: usize, sectors: usize, first: u128, seed: u64) {
        let (key, data) = (self.key(Mode::Xts, seed), random_bytes(1, size * sectors));
        let (encrypt, encrypt_tweak) = (self.portable(&key[..key.len() / 2]), self.portable(&key[key.len() / 2..]));
        let sector = |(plain, number): (&[u8], u128)| models::xts(&encrypt, &encrypt_tweak, number, plain);
        let encrypted: Vec<_> = data.chunks(size).zip(first..).flat_map(sector).collect();
        let case = Case { key, iv: first.to_le_bytes().to_vec(), sector_size: size, data };
        self.check(Mode::Xts, &case, &encrypted, &[]);
    }

    pub fn xts_at_every_short_size(&self) {
        for size in (16..80).chain((80..1200).step_by(16)).step_by(if is_quick() { 7 } else { 1 }) {
            self.check_modelled_xts(size, 2, u128::from(u64::MAX), 1);
        }
    }

    /// Masks come in groups of 32, and in lists of 128.
    pub fn lrw_from_anywhere_in_a_group(&self) {
        let (key, data) = (self.key(Mode::Lrw, 1), random_bytes(1, 16 * 300));
        let (cipher_key, tweak_key) = key.split_at(key.len() - 16);
        for start in [0, u128::MAX - 40] {
            let encrypted = models::lrw(&self.portable(cipher_key), tweak_key, start, &data);
            for skipped in (0..34).step_by(if is_quick() { 11 } else { 1 }) {
                let count = if skipped % 11 == 0 { 257 } else { 32 + skipped % 3 - skipped.min(31) };
                let (part, iv) = (16 * skipped..16 * (skipped + count), (start + skipped as u128).to_be_bytes().into());
                let case = Case { key: key.clone(), iv, sector_size: 0, data: data[part.clone()].to_vec() };
                self.check(Mode::Lrw, &case, &encrypted[part], &[]);
            }
        }
    }

    pub fn random_xts_and_lrw(&self) {
        let stolen = prop_oneof![3 => Just(0), 1 => 1..16_usize];
        for_all(16, (areas(), stolen), |((blocks, sectors, first, seed), stolen)| {
            self.check_modelled_xts(16 * blocks + stolen, if stolen > 0 { sectors % 5 } else { sectors }, first, seed);
            for first in [first, u128::MAX - blocks as u128] {
                let (key, data) = (self.key(Mode::Lrw, seed), random_bytes(1, 16 * (blocks + sectors)));
                let (cipher_key, tweak_key) = key.split_at(key.len() - 16);
                let encrypted = models::lrw(&self.portable(cipher_key), tweak_key, first, &data);
                let case = Case { key, iv: first.to_be_bytes().to_vec(), sector_size: 0, data };
                self.check(Mode::Lrw, &case, &encrypted, &[]);
            }
        });
    }

    pub fn disk_modes_are_constant_time_as_documented(&self) {
        assert!(!self.make.disk_modes.is_empty());
        for &(mode, make) in &self.make.disk_modes {
            let (what, key) = (format!("{mode} over {}", self.make.entry.id), self.key(mode, 1));
            let is_constant_time = |choice| make(&key, choice).map(|instance| instance.is_constant_time());
            let from_new = is_constant_time(Choice::Default).unwrap();
            let promise = Promise::of(&self.make.entry);
            promise.check(&what, from_new, is_constant_time(Choice::ConstantTime));
            promise.check_variable_time(&what, is_constant_time(Choice::VariableTime).unwrap());
            for kernel in &self.kernels {
                let name = kernel.name();
                assert_eq!(is_constant_time(Choice::Pinned(name)), Ok(kernel.is_constant_time()), "{what}, {name}");
            }
        }
    }
}
