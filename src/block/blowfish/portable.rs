//! Blowfish as Schneier gives it.

use super::{BlowfishRow, pi};
use crate::engine::block::rust_kernels::{rust_batch_by_batch, rust_block_by_block};
use crate::engine::scan::Scanned;
use crate::kernel::row;
use crate::util::lanes::Lanes;
use crate::util::word_tables::{Indexed, Lookup, Sboxes, Tables};
use crate::util::words::{self, Arithmetic};
use core::array::from_fn;

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct State {
    pub sboxes: Tables,
    pub subkeys: [u32; 18],
}

/// The big-endian words of some bytes, repeated for ever. No bytes give zeros.
struct Cycle<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Cycle<'_> {
    #[inline]
    fn next_word(&mut self) -> u32 {
        if let [a, b, c, d, ..] = self.bytes[self.at..] {
            self.at += 4;
            return u32::from_be_bytes([a, b, c, d]);
        }
        let (mut word, mut missing) = (0, 4);
        while missing > 0 && !self.bytes.is_empty() {
            if self.at == self.bytes.len() {
                self.at = 0;
            }
            word = word << 8 | self.bytes[self.at] as u32;
            (self.at, missing) = (self.at + 1, missing - 1);
        }
        word
    }
}

// Programs that use bcrypt spend their tests here, unoptimised. There every closure and every step of an iterator is a
// call, so the rounds have neither.
impl State {
    pub(super) const INITIAL: Self = Self { sboxes: pi::SBOXES, subkeys: pi::SUBKEYS };

    /// The key schedule, with bcrypt's salt unless that is empty.
    #[inline(never)]
    pub(super) fn mix_in(&mut self, key: &[u8], salt: &[u8], encrypt: impl Fn(&Self, [u32; 2]) -> [u32; 2]) {
        let is_salted = !salt.is_empty();
        let (mut key, mut salt) = (Cycle { bytes: key, at: 0 }, Cycle { bytes: salt, at: 0 });
        let mut index = 0;
        while index < 18 {
            self.subkeys[index] ^= key.next_word();
            index += 1;
        }
        let (mut left, mut right, mut pair) = (0, 0, 0);
        while pair < 9 + 512 {
            if is_salted {
                left ^= salt.next_word();
                right ^= salt.next_word();
            }
            [left, right] = encrypt(self, [left, right]);
            if pair < 9 {
                (self.subkeys[2 * pair], self.subkeys[2 * pair + 1]) = (left, right);
            } else {
                let (sbox, at) = (&mut self.sboxes[(pair - 9) / 128], (pair - 9) % 128 * 2);
                (sbox[at], sbox[at + 1]) = (left, right);
            }
            pair += 1;
        }
    }

    #[inline(always)]
    pub(super) fn f(&self, x: u32, lookup: impl Lookup) -> u32 {
        let [first, second, third, fourth] = &self.sboxes;
        let sum = lookup.get(first, (x >> 24) as u8).wrapping_add(lookup.get(second, (x >> 16) as u8));
        (sum ^ lookup.get(third, (x >> 8) as u8)).wrapping_add(lookup.get(fourth, x as u8))
    }

    #[inline(always)]
    pub(super) fn process<const DECRYPT: bool>(
        &self,
        [mut left, mut right]: [u32; 2],
        lookup: impl Lookup,
    ) -> [u32; 2] {
        let subkeys = &self.subkeys;
        macro_rules! subkey {
            ($index:expr) => {
                subkeys[if DECRYPT { 17 - $index } else { $index }]
            };
        }
        left ^= subkey!(0);
        let mut round = 1;
        while round < 17 {
            right = (right ^ subkey!(round)) ^ self.f(left, lookup);
            left = (left ^ subkey!(round + 1)) ^ self.f(right, lookup);
            round += 2;
        }
        [right ^ subkey!(17), left]
    }

    /// The same for the words of several blocks.
    #[inline(always)]
    pub(super) fn process_batch<W: Arithmetic>(
        &self,
        decrypts: bool,
        [left, right]: [W; 2],
        sboxes: impl Sboxes<W>,
    ) -> [W; 2] {
        self.finish_batch(decrypts, 1, [left ^ self.subkeys[if decrypts { 17 } else { 0 }].into(), right], sboxes)
    }

    /// From this round on. A batch's round is long, so there is one copy of it for both directions.
    #[inline(never)]
    pub(super) fn finish_batch<W: Arithmetic>(
        &self,
        decrypts: bool,
        first_round: usize,
        [mut left, mut right]: [W; 2],
        sboxes: impl Sboxes<W>,
    ) -> [W; 2] {
        let subkey = |index: usize| W::from(self.subkeys[if decrypts { 17 - index } else { index }]);
        for round in first_round..17 {
            let index = sboxes.index(left);
            let sum = sboxes.entry(&index, 0).wrapping_add(sboxes.entry(&index, 1));
            let f = (sum ^ sboxes.entry(&index, 2)).wrapping_add(sboxes.entry(&index, 3));
            [left, right] = [right ^ subkey(round) ^ f, left];
        }
        [right ^ subkey(17), left]
    }
}

#[inline(always)]
fn process<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, block: [u8; 8], lookup: impl Lookup) -> [u8; 8] {
    if BIG_ENDIAN {
        words::to_be(state.process::<DECRYPT>(words::from_be(&block), lookup))
    } else {
        words::to_le(state.process::<DECRYPT>(words::from_le(&block), lookup))
    }
}

#[inline(always)]
fn by_tables<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, block: [u8; 8]) -> [u8; 8] {
    process::<BIG_ENDIAN, DECRYPT>(state, block, Indexed)
}

/// In constant time, by the scan that `LAYOUTS` names.
#[inline(always)]
pub(super) fn by_scans<const BIG_ENDIAN: bool, const DECRYPT: bool, const LAYOUTS: u8>(
    state: &State,
    block: [u8; 8],
) -> [u8; 8] {
    #[inline(never)]
    fn by_any_scan<const BIG_ENDIAN: bool, const DECRYPT: bool>(
        state: &State,
        block: [u8; 8],
        scan: Scanned,
    ) -> [u8; 8] {
        process::<BIG_ENDIAN, DECRYPT>(state, block, scan)
    }
    by_any_scan::<BIG_ENDIAN, DECRYPT>(state, block, Scanned::new(LAYOUTS))
}

/// In constant time, with the blocks sharing each pass over a table.
#[inline(always)]
fn by_shared_scans<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, blocks: [[u8; 8]; 16]) -> [[u8; 8]; 16] {
    let blocks: [[u32; 2]; 16] =
        blocks.map(|block| if BIG_ENDIAN { words::from_be(&block) } else { words::from_le(&block) });
    let halves = [0, 1].map(|half| Lanes(blocks.map(|block| block[half])));
    let [left, right] = state.process_batch(DECRYPT, halves, &state.sboxes);
    from_fn(
        |at| if BIG_ENDIAN { words::to_be([left.0[at], right.0[at]]) } else { words::to_le([left.0[at], right.0[at]]) },
    )
}

/// The rows that every target has, for one byte order.
pub(super) struct Rows<const BIG_ENDIAN: bool>;

macro_rules! rows {
    (big_endian: $BIG_ENDIAN:literal) => {
        impl Rows<$BIG_ENDIAN> {
            pub const TABLES: BlowfishRow = row! {
                name: "portable", width: 1, features: [], timing: Variable,
                functions: rust_block_by_block!(
                    encrypt: by_tables::<$BIG_ENDIAN, false>, decrypt: by_tables::<$BIG_ENDIAN, true>
                ),
            };

            pub const SHARED_SCANS: BlowfishRow = row! {
                name: "scalar-scan-16", width: 16, features: [], timing: Constant,
                functions: rust_batch_by_batch!(
                    encrypt: by_shared_scans::<$BIG_ENDIAN, false>, decrypt: by_shared_scans::<$BIG_ENDIAN, true>,
                    frames: BITSLICED_FRAMES
                ),
            };

            pub const SCANS: BlowfishRow = row! {
                name: "scalar-scan-1", width: 1, features: [], timing: Constant,
                functions: rust_block_by_block!(
                    encrypt: by_scans::<$BIG_ENDIAN, false, 0>, decrypt: by_scans::<$BIG_ENDIAN, true, 0>
                ),
            };
        }
    };
}

rows!(big_endian: true);
rows!(big_endian: false);
