//! Kuznyechik on AArch64, with the S-box as a lookup in registers. L is its shift register for sixteen blocks,
//! byte-sliced, and its matrix for one.

use super::linear::{COEFFICIENTS, INVERSE_MATRIX, MATRIX, MODULUS};
use super::portable::{self, RoundKeys, State};
use super::{KuznyechikRow, bitsliced};
use crate::engine::block::rust_kernels::{rust_block_by_block, rust_blocks};
use crate::kernel::row;
use crate::util::blocks::Blocks;
use crate::util::gf256::{Affine, NibbleTables};
use crate::util::gost_sbox::{INVERSE_PI, PI};
use crate::util::neon::{BytePlanes, Bytes, for_each_batch, from_planes, load, look_up, to_planes, vectors, whiten};
use crate::util::{short_loop, table};

/// For encryption and for decryption.
static SBOXES: [[u8; 256]; 2] = [PI, INVERSE_PI];

/// The columns of L's matrix, and of its inverse.
static COLUMNS: [[[u8; 16]; 16]; 2] = [
    table!(|from| table!(|to| MATRIX[to][from]; 0, 16); [0; 16], 16),
    table!(|from| table!(|to| INVERSE_MATRIX[to][from]; 0, 16); [0; 16], 16),
];

const fn times(factor: u8) -> NibbleTables {
    Affine::multiply_by(factor, MODULUS).nibble_tables()
}

/// The products stay 16 bits wide until they are summed.
#[cfg_attr(optimised, inline(always))]
fn mix_block(block: Bytes, columns: &[[u8; 16]; 16]) -> Bytes {
    let mut sums = [[Bytes::ZERO; 2]; 2];
    short_loop!(from < 16, at most 16 => {
        let products = block.shuffle(Bytes::splat(from as u8)).carry_less_products(Bytes::new(columns[from]));
        sums[from % 2] = vectors!(|half| sums[from % 2][half] ^ products[half]);
    });
    let [first, second] = vectors!(|half| sums[0][half] ^ sums[1][half]);
    first.even_bytes(second) ^ first.odd_bytes(second).filter(&const { times(MODULUS) })
}

impl State for Bytes {
    #[inline(always)]
    fn from_bytes(bytes: [u8; 16]) -> Self {
        Self::new(bytes)
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 16] {
        self.to_array()
    }

    #[inline(always)]
    fn round(self) -> Self {
        mix_block(look_up(&SBOXES[0], [self])[0], &COLUMNS[0])
    }

    #[inline(always)]
    fn inverse_round(self) -> Self {
        look_up(&SBOXES[1], [mix_block(self, &COLUMNS[1])])[0]
    }
}

pub(super) fn expand(keys: &mut RoundKeys, _layouts: u8) {
    portable::expand::<Bytes>(keys);
}

/// Each step overwrites its oldest plane. The coefficient of tap 3 is the sum of those of taps 0, 1 and 4.
#[cfg_attr(optimised, inline(always))]
fn mix_planes<const INVERSE: bool>(planes: &mut BytePlanes) {
    const PRODUCTS: [NibbleTables; 9] = table!(|tap| times(COEFFICIENTS[tap]); [[0; 16]; 2], 9);
    short_loop!(step < 16, at most 16 => {
        let place = |tap: usize| if INVERSE { (step + tap) % 16 } else { 15 - (step + tap) % 16 };
        let pair = |tap: usize| planes[place(tap)] ^ planes[place(16 - tap)];
        planes[place(0)] ^= pair(7)
            ^ planes[place(8)].filter(&PRODUCTS[8])
            ^ pair(6).filter(&PRODUCTS[6])
            ^ pair(5).filter(&PRODUCTS[5])
            ^ pair(3)
            ^ (pair(4) ^ pair(3)).filter(&PRODUCTS[4])
            ^ pair(2).filter(&PRODUCTS[2])
            ^ (pair(1) ^ pair(3)).filter(&PRODUCTS[1]);
    });
}

#[cfg_attr(optimised, inline(always))]
fn substitute_planes(planes: &mut BytePlanes, sbox: &[u8; 256]) {
    short_loop!(word < 4 => {
        let four = &mut planes.as_chunks_mut::<4>().0[word];
        *four = look_up(sbox, *four);
    });
}

#[cfg_attr(optimised, inline(always))]
fn add_key(planes: &mut BytePlanes, key: &[u8; 16]) {
    short_loop!(byte < 16, at most 16 => { planes[byte] ^= Bytes::splat(key[byte]) });
}

fn encrypt([keys @ .., last]: &RoundKeys, blocks: Blocks<'_, '_>) {
    for_each_batch(blocks, |batch| {
        let mut planes = to_planes(load(batch));
        for key in keys {
            add_key(&mut planes, key);
            substitute_planes(&mut planes, &SBOXES[0]);
            mix_planes::<false>(&mut planes);
        }
        whiten(from_planes(planes), Bytes::new(*last))
    });
}

fn decrypt([keys @ .., last]: &RoundKeys, blocks: Blocks<'_, '_>) {
    for_each_batch(blocks, |batch| {
        let mut planes = to_planes(whiten(load(batch), Bytes::new(*last)));
        for key in keys.iter().rev() {
            mix_planes::<true>(&mut planes);
            substitute_planes(&mut planes, &SBOXES[1]);
            add_key(&mut planes, key);
        }
        from_planes(planes)
    });
}

pub(super) static ROWS: &[KuznyechikRow] = &[
    row! {
        name: "neon-tbl-16", width: 16, features: [], timing: Constant,
        functions: rust_blocks!(encrypt: encrypt, decrypt: decrypt, frames: VECTOR_FRAMES),
    },
    bitsliced::ROW,
    row! {
        name: "neon-tbl-1", width: 1, features: [], timing: Constant,
        functions: rust_block_by_block!(encrypt: portable::encrypt::<Bytes>, decrypt: portable::decrypt::<Bytes>),
    },
    portable::ROW,
];
