//! Camellia as RFC 3713 gives it, over any way to compute the F-function.

use super::CamelliaRow;
use super::sbox::TABLES;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::kernel::row;

/// The index of the last pair of subkeys.
#[derive(Clone, Copy)]
#[repr(usize)]
pub(super) enum LastPair {
    After18Rounds = 24,
    After24Rounds = 32,
}

/// The subkeys in the order of encryption: two for whitening, six for rounds, two for FL, …, two for whitening.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Subkeys {
    pub words: [u64; 34],
    pub last: LastPair,
}

/// The F-function of an input that already has its subkey added.
#[inline(always)]
pub(super) fn f_by_tables(x: u64) -> u64 {
    let share = |byte: usize| TABLES.0[byte][usize::from((x >> (56 - 8 * byte)) as u8)];
    ((share(7) ^ share(6)) ^ (share(0) ^ share(3))) ^ ((share(5) ^ share(4)) ^ (share(2) ^ share(1)))
}

const SIGMA: [[u64; 2]; 3] = [
    [0xa09e_667f_3bcc_908b, 0xb67a_e858_4caa_73b2],
    [0xc6ef_372f_e94f_82be, 0x54ff_53a5_f1d3_6f1c],
    [0x10e5_27fa_de68_2d1d, 0xb056_88c2_b3e6_c1fd],
];

/// Two rounds on the left and the right half, as key set-up takes them.
#[inline(always)]
pub(super) fn two_rounds([left, right]: [u64; 2], subkeys: &[u64; 2], f: impl Fn(u64) -> u64) -> [u64; 2] {
    let right = right ^ f(left ^ subkeys[0]);
    [left ^ f(right ^ subkeys[1]), right]
}

impl Subkeys {
    #[inline(always)]
    pub(super) fn new<const IS_LONG: bool>(key: &[u8], two_rounds: impl Fn([u64; 2], &[u64; 2]) -> [u64; 2]) -> Self {
        let word = |index: usize| u128::from(u64::from_be_bytes(key.as_chunks().0[index]));
        let two_rounds = |x: u128, sigma: usize| {
            let [left, right] = two_rounds([(x >> 64) as u64, x as u64], &SIGMA[sigma]);
            u128::from(left) << 64 | u128::from(right)
        };
        let kl = word(0) << 64 | word(1);
        let kr = match key.len() {
            _ if !IS_LONG => 0,
            24 => word(2) << 64 | word(2) ^ u128::from(u64::MAX),
            _ => word(2) << 64 | word(3),
        };
        let ka = two_rounds(two_rounds(kl ^ kr, 0) ^ kl, 1);

        // Each pair of subkeys is one of the four values, rotated left.
        macro_rules! pairs {
            ($($value:tt $bits:literal),+) => {
                *[$([($value.rotate_left($bits) >> 64) as u64, $value.rotate_left($bits) as u64]),+]
                    .as_flattened().first_chunk().expect("17 pairs")
            };
        }
        if !IS_LONG {
            let mixed = ka.rotate_left(45) >> 64 << 64 | u128::from(kl.rotate_left(60) as u64);
            let words = pairs!(
                kl 0, ka 0, kl 15, ka 15, ka 30, kl 45, mixed 0, ka 60, kl 77, kl 94, ka 94, kl 111, ka 111,
                kr 0, kr 0, kr 0, kr 0
            );
            Self { words, last: LastPair::After18Rounds }
        } else {
            let kb = two_rounds(ka ^ kr, 2);
            let words = pairs!(
                kl 0, kb 0, kr 15, ka 15, kr 30, kb 30, kl 45, ka 45, kl 60, kr 60, kb 60, kl 77, ka 77,
                kr 94, ka 94, kl 111, kb 111
            );
            Self { words, last: LastPair::After24Rounds }
        }
    }

    /// The whitening keys for the input and for the output.
    #[inline(always)]
    pub(super) fn whitening<const DECRYPT: bool>(&self) -> [[u64; 2]; 2] {
        let (first, last) =
            ([self.words[0], self.words[1]], [self.words[self.last as usize], self.words[self.last as usize + 1]]);
        if DECRYPT { [last, first] } else { [first, last] }
    }

    /// The subkeys of each group of six rounds, followed by those of the FL layer after it.
    #[inline(always)]
    pub(super) fn groups<const DECRYPT: bool>(&self) -> impl ExactSizeIterator<Item = [u64; 8]> {
        (0..self.last as usize / 8).map(|group| {
            let start = if DECRYPT { self.last as usize - 8 * group - 8 } else { 8 * group + 2 };
            let keys = &self.words[start..start + 8];
            core::array::from_fn(|index| keys[if DECRYPT { 7 - index } else { index }])
        })
    }

    #[inline(always)]
    pub(super) fn process<const DECRYPT: bool>(&self, block: [u8; 16], f: impl Fn(u64) -> u64) -> [u8; 16] {
        let block = u128::from_be_bytes(block);
        let [input_keys, output_keys] = self.whitening::<DECRYPT>();
        let (mut left, mut right) = ((block >> 64) as u64 ^ input_keys[0], block as u64 ^ input_keys[1]);
        let mut groups = self.groups::<DECRYPT>();
        while let Some(keys) = groups.next() {
            for round in [0, 2, 4] {
                right ^= f(left ^ keys[round]);
                left ^= f(right ^ keys[round + 1]);
            }
            if groups.len() > 0 {
                left = fl_high(fl_low(left, keys[6]), keys[6]);
                right = fl_low(fl_high(right, keys[7]), keys[7]);
            }
        }
        (u128::from(right ^ output_keys[0]) << 64 | u128::from(left ^ output_keys[1])).to_be_bytes()
    }
}

/// The two steps of FL, each its own inverse.
#[inline(always)]
pub(super) fn fl_low(x: u64, key: u64) -> u64 {
    x ^ u64::from((((x & key) >> 32) as u32).rotate_left(1))
}

#[inline(always)]
pub(super) fn fl_high(x: u64, key: u64) -> u64 {
    x ^ (x | key) << 32
}

#[inline(always)]
fn by_tables<const DECRYPT: bool>(subkeys: &Subkeys, block: [u8; 16]) -> [u8; 16] {
    subkeys.process::<DECRYPT>(block, f_by_tables)
}

pub(super) const ROW: CamelliaRow = row! {
    name: "portable", width: 1, features: [], timing: Variable,
    functions: rust_block_by_block!(encrypt: by_tables::<false>, decrypt: by_tables::<true>),
};
