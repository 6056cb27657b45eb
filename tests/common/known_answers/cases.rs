//! The seeded cases whose outputs `digests.txt` records. Any change to what they draw spoils every digest.

use super::algorithms::{Entry, Kind};
use std::fmt;

/// What is done to the data of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Ecb,
    Cbc,
    Cfb,
    Ctr { bits: usize, is_big_endian: bool },
    Xts,
    Lrw,
    Essiv,
    Keystream,
    Digest,
}

impl Mode {
    /// Every mode that takes this type.
    pub fn all_of(entry: &Entry) -> Vec<Self> {
        match entry.kind {
            Kind::Stream => vec![Self::Keystream],
            Kind::Hash => vec![Self::Digest],
            Kind::Block => {
                let block_bits = 8 * entry.iv_lengths.longest;
                let mut modes = vec![Self::Ecb, Self::Cbc, Self::Cfb];
                for bits in [32, 64, 128].into_iter().filter(|bits| *bits <= block_bits) {
                    modes.extend([true, false].map(|is_big_endian| Self::Ctr { bits, is_big_endian }));
                }
                modes.extend([Self::Xts, Self::Lrw].into_iter().filter(|_| block_bits == 128));
                modes.extend(entry.has_essiv.then_some(Self::Essiv));
                modes
            }
        }
    }

    /// The length of this mode's key, over a cipher with a key of `length` bytes.
    pub fn key_length(self, length: usize) -> usize {
        match self {
            Self::Xts => 2 * length,
            Self::Lrw => length + 16,
            _ => length,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ctr { bits, is_big_endian } => write!(f, "ctr{bits}{}", if is_big_endian { "be" } else { "le" }),
            _ => f.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}

pub struct Case {
    pub key: Vec<u8>,
    /// For XTS and ESSIV the first sector's number, little-endian. For LRW the first block's index, big-endian.
    pub iv: Vec<u8>,
    /// Zero in a mode without sectors.
    pub sector_size: usize,
    pub data: Vec<u8>,
}

/// How many cases a quick run takes, from the start.
pub fn quick_count(entry: &Entry) -> usize {
    if entry.kind == Kind::Block { 2 } else { 10 }
}

/// Enough cases to reach every length of key and IV.
pub fn cases(entry: &Entry, mode: Mode) -> impl Iterator<Item = Case> + use<> {
    let mut random = SplitMix64::from_label(&format!("{} {mode}", entry.id));
    let (keys, ivs) = (entry.key_lengths.to_vec(), entry.iv_lengths.to_vec());
    let count = keys.len().max(if entry.kind == Kind::Block { 32 } else { 256 });
    // Each mode starts at another key length, so that a quick run also sees many.
    let first_key = random.below(keys.len());
    (0..count).map(move |index| {
        let key = random.bytes(mode.key_length(keys[(first_key + index) % keys.len()]));
        let (iv_length, block) = (ivs[index % ivs.len()], ivs[0]);
        // Past the widest batch, a few blocks, a partial batch, and past the modes' scratch space.
        let (least, spread) = [(1040, 1200), (0, 100), (100, 940), (0, 6000)][index % 4];
        let length = least + random.below(spread);
        let (iv, sector_size, length) = match mode {
            Mode::Ecb => (Vec::new(), 0, length / block * block),
            Mode::Cbc => (random.bytes(block), 0, length / block * block),
            Mode::Cfb | Mode::Keystream | Mode::Digest => (random.bytes(iv_length), 0, length),
            Mode::Ctr { is_big_endian, .. } => (random.counter(block, is_big_endian), 0, length),
            Mode::Lrw => (random.counter(block, true), 0, length / block * block),
            Mode::Xts | Mode::Essiv => {
                let mut first = random.counter(block, false);
                // Sector numbers must not overflow.
                first[block - 1] &= 0x7f;
                let most_blocks = [4, 40, 150][random.below(3)];
                let stolen = if mode == Mode::Xts && index % 3 != 0 { 1 + random.below(15) } else { 0 };
                let size = block * (1 + random.below(most_blocks)) + stolen;
                (first, size, (length / size + 1) * size)
            }
        };
        Case { key, iv, sector_size, data: random.bytes(length) }
    })
}

/// The generator of Steele, Lea and Flood. It is written out because a crate's stream may change between versions.
struct SplitMix64(u64);

impl SplitMix64 {
    fn from_label(label: &str) -> Self {
        Self(label.bytes().fold(0, |seed, byte| Self(seed ^ u64::from(byte)).next()))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    fn bytes(&mut self, length: usize) -> Vec<u8> {
        std::iter::repeat_with(|| self.next().to_le_bytes()).flatten().take(length).collect()
    }

    /// A number that soon carries out of its lowest 8, 32, 64, 96 or 128 bits.
    fn counter(&mut self, length: usize, is_big_endian: bool) -> Vec<u8> {
        let mut number = self.bytes(length);
        let full_bytes = (4 * self.below(length / 4 + 1)).max(1);
        number[..full_bytes].fill(0xff);
        number[0] -= self.below(70) as u8;
        if is_big_endian {
            number.reverse();
        }
        number
    }
}
