//! Twofish as its specification gives it, with the keyed S-boxes and the MDS matrix merged into four tables.

use super::TwofishRow;
use crate::engine::block::rust_kernels::rust_block_by_block;
use crate::kernel::row;
use crate::util::gf256::multiply;
use crate::util::word_tables::Tables;
use crate::util::words::{self, Arithmetic};
use crate::util::{linear_table, table};
use core::array::from_fn;

/// The 4-bit tables t0 to t3 of q0 and of q1.
pub(super) const NIBBLE_TABLES: [[[u8; 16]; 4]; 2] = [
    [
        [8, 1, 7, 13, 6, 15, 3, 2, 0, 11, 5, 9, 14, 12, 10, 4],
        [14, 12, 11, 8, 1, 2, 3, 5, 15, 4, 10, 6, 7, 0, 9, 13],
        [11, 10, 5, 14, 6, 13, 9, 0, 12, 8, 15, 3, 2, 4, 7, 1],
        [13, 7, 15, 4, 1, 2, 6, 14, 9, 11, 3, 0, 8, 5, 12, 10],
    ],
    [
        [2, 8, 11, 13, 15, 7, 6, 14, 3, 1, 9, 4, 0, 10, 12, 5],
        [1, 14, 2, 11, 4, 12, 3, 7, 6, 13, 10, 5, 15, 9, 0, 8],
        [4, 12, 7, 5, 1, 6, 9, 10, 0, 14, 13, 8, 2, 11, 3, 15],
        [11, 9, 5, 1, 12, 3, 13, 14, 6, 4, 7, 15, 2, 0, 8, 10],
    ],
];

pub(super) const fn rotate_nibble_right(x: u8, bits: u32) -> u8 {
    (x >> bits | x << (4 - bits)) & 15
}

const fn permute(t: &[[u8; 16]; 4], x: u8) -> u8 {
    const fn mix(a: u8, b: u8) -> (usize, usize) {
        ((a ^ b) as usize, (a ^ rotate_nibble_right(b, 1) ^ (a << 3 & 15)) as usize)
    }
    let (a, b) = mix(x >> 4, x & 15);
    let (a, b) = mix(t[0][a], t[1][b]);
    t[3][b] << 4 | t[2][a]
}

pub(super) static Q: [[u8; 256]; 2] = table!(|q| table!(|x| permute(&NIBBLE_TABLES[q], x as u8); 0, 256); [0; 256], 2);

/// Which q each S-box uses at each stage. A key byte follows each but the last; shorter keys skip the first stages.
pub(super) const Q_ORDER: [[usize; 5]; 4] = [[1, 1, 0, 0, 1], [0, 1, 1, 0, 0], [0, 0, 0, 1, 1], [1, 0, 1, 1, 0]];

pub(super) const MDS_MODULUS: u8 = 0x69;
pub(super) const MDS_FACTORS: [u8; 3] = [0x01, 0x5b, 0xef];

/// The columns of the MDS matrix, as indices of its factors.
pub(super) const MDS_COLUMNS: [[usize; 4]; 4] = [[0, 1, 2, 2], [2, 2, 1, 0], [1, 2, 0, 2], [1, 0, 2, 1]];

/// The last q of each S-box, times its column.
static LAST_STAGE: Tables = table!(|sbox| {
    let (q, factors) = (&Q[Q_ORDER[sbox][4]], table!(|row| MDS_FACTORS[MDS_COLUMNS[sbox][row]]; 0, 4));
    let columns = linear_table!(|y| u32::from_le_bytes(table!(|row| multiply(y, factors[row], MDS_MODULUS); 0, 4)));
    table!(|x| columns[q[x] as usize]; 0, 256)
}; [0; 256], 4);

/// The key bytes of each stage of h, by S-box.
pub(super) type Stages = [[u8; 4]; 4];

/// The three lists of words that h takes: for even subkeys, for odd subkeys, and for g.
pub(super) struct KeyLists {
    pub first_stage: usize,
    pub even: Stages,
    pub odd: Stages,
    pub sboxes: Stages,
}

impl KeyLists {
    #[inline(always)]
    pub fn new(key: &[u8]) -> Self {
        let first_stage = 4 - key.len() / 8;
        let mut lists = Self { first_stage, even: [[0; 4]; 4], odd: [[0; 4]; 4], sboxes: [[0; 4]; 4] };
        for (index, eight) in key.as_chunks::<8>().0.iter().enumerate() {
            let [even, odd] = words::from_le(eight);
            (lists.even[3 - index], lists.odd[3 - index]) = (even.to_le_bytes(), odd.to_le_bytes());
            lists.sboxes[first_stage + index] = reed_solomon(u64::from_le_bytes(*eight)).to_le_bytes();
        }
        lists
    }
}

/// The RS matrix times eight key bytes, in constant time.
#[inline(always)]
fn reed_solomon(bytes: u64) -> u32 {
    const MATRIX: [[u8; 8]; 4] = [
        [0x01, 0xa4, 0x55, 0x87, 0x5a, 0x58, 0xdb, 0x9e],
        [0xa4, 0x56, 0x82, 0xf3, 0x1e, 0xc6, 0x68, 0xe5],
        [0x02, 0xa1, 0xfc, 0xc1, 0x47, 0xae, 0x3d, 0x19],
        [0xa4, 0x55, 0x87, 0x5a, 0x58, 0xdb, 0x9e, 0x03],
    ];
    // For each bit of a byte and each row: the eight entries times that bit.
    const MULTIPLES: [[u64; 4]; 8] = table!(|bit| table!(|row| {
        u64::from_le_bytes(table!(|column| multiply(MATRIX[row][column], 1 << bit, 0x4d); 0, 8))
    }; 0, 4); [0; 4], 8);
    let mut rows = [0; 4];
    for (bit, multiples) in MULTIPLES.iter().enumerate() {
        let mask = (bytes >> bit & 0x0101_0101_0101_0101).wrapping_mul(0xff);
        rows = from_fn(|row| rows[row] ^ mask & multiples[row]);
    }
    let sum_bytes = |x: u64| [32, 16, 8].into_iter().fold(x, |x, shift| x ^ x >> shift) as u8;
    u32::from_le_bytes(from_fn(|row| sum_bytes(rows[row])))
}

/// Subkeys 2i and 2i + 1, from h of those two numbers.
#[inline(always)]
pub(super) fn subkey_pair(even: u32, odd: u32) -> [u32; 2] {
    let odd = odd.rotate_left(8);
    [even.wrapping_add(odd), even.wrapping_add(odd).wrapping_add(odd).rotate_left(9)]
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Expanded {
    pub tables: Tables,
    pub subkeys: [[u32; 2]; 20],
    /// The key of g, for kernels that compute it without tables.
    pub(super) sbox_keys: Stages,
    /// The key's length in 64-bit words. It picks the stages to run, and no value of it can cause a wrong access.
    pub key_words: u32,
}

impl Expanded {
    #[inline(always)]
    pub(super) fn keep_sbox_keys(&mut self, lists: &KeyLists) {
        (self.sbox_keys, self.key_words) = (lists.sboxes, 4 - lists.first_stage as u32);
    }

    /// The tables and subkeys, by lookups at secret indices.
    pub(super) fn fill(&mut self, lists: &KeyLists) {
        match lists.first_stage {
            0 => self.fill_from::<0>(lists),
            1 => self.fill_from::<1>(lists),
            _ => self.fill_from::<2>(lists),
        }
    }

    fn fill_from<const FIRST_STAGE: usize>(&mut self, lists: &KeyLists) {
        let share = |sbox: usize, x: usize, stages: &Stages| {
            let stage = |x: usize, stage: usize| usize::from(Q[Q_ORDER[sbox][stage]][x] ^ stages[stage][sbox]);
            LAST_STAGE[sbox][(FIRST_STAGE..4).fold(x, stage)]
        };
        let h = |x: usize, stages: &Stages| {
            share(0, x, stages) ^ share(1, x, stages) ^ share(2, x, stages) ^ share(3, x, stages)
        };
        self.subkeys = from_fn(|pair| subkey_pair(h(2 * pair, &lists.even), h(2 * pair + 1, &lists.odd)));
        for x in 0..256 {
            for sbox in 0..4 {
                self.tables[sbox][x] = share(sbox, x, &lists.sboxes);
            }
        }
    }

    #[inline(always)]
    fn by_tables<const DECRYPT: bool>(&self, block: [u8; 16]) -> [u8; 16] {
        let g = |x: u32| (0..4).fold(0, |sum, sbox| sum ^ self.tables[sbox][usize::from((x >> (8 * sbox)) as u8)]);
        self.process::<DECRYPT>(block, |[a, b]| [g(a), g(b)])
    }

    /// `g` takes both words of a round.
    #[inline(always)]
    pub(super) fn process<const DECRYPT: bool>(&self, block: [u8; 16], g: impl Fn([u32; 2]) -> [u32; 2]) -> [u8; 16] {
        let round = |x: [u32; 4], number: usize| self.mix::<DECRYPT, _>(x, number, g([x[0], x[1].rotate_left(8)]));
        let start = self.whiten(words::from_le(&block), DECRYPT);
        let [a, b, c, d] = (0..8).fold(start, |x, pair| round(round(x, 2 * pair), 2 * pair + 1));
        words::to_le(self.whiten([c, d, a, b], !DECRYPT))
    }

    /// Encryption starts with the first four subkeys, and ends with the `second` four.
    #[inline(always)]
    pub(super) fn whiten<W: Arithmetic>(&self, x: [W; 4], second: bool) -> [W; 4] {
        words::xor(x, self.subkeys.as_flattened().as_chunks().0[usize::from(second)])
    }

    /// The rest of a round, given the two results of g.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn mix<const DECRYPT: bool, W: Arithmetic>(
        &self,
        [a, b, c, d]: [W; 4],
        number: usize,
        [first, second]: [W; 2],
    ) -> [W; 4] {
        let (sum, keys) = (first.wrapping_add(second), self.subkeys[if DECRYPT { 19 - number } else { 4 + number }]);
        let f = [sum.wrapping_add(keys[0].into()), sum.wrapping_add(second).wrapping_add(keys[1].into())];
        if DECRYPT {
            [c.rotate_left(1) ^ f[0], (d ^ f[1]).rotate_right(1), a, b]
        } else {
            [(c ^ f[0]).rotate_right(1), d.rotate_left(1) ^ f[1], a, b]
        }
    }
}

pub(super) const ROW: TwofishRow = row! {
    name: "portable", width: 1, features: [], timing: Variable,
    functions: rust_block_by_block!(encrypt: Expanded::by_tables::<false>, decrypt: Expanded::by_tables::<true>),
};
