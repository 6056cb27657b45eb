//! Blowfish as Schneier gives it.

use super::pi;
use crate::engine::block::BlockRow;
use crate::engine::block::functions::rust_block_by_block;
use crate::kernel::row;
use crate::util::word_tables::{Indexed, Lookup, Tables};
use crate::util::words;

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct State {
    pub sboxes: Tables,
    pub subkeys: [u32; 18],
}

/// The big-endian words of `bytes`, repeated for ever.
pub(super) fn cycle_words(bytes: &[u8]) -> impl FnMut() -> u32 {
    let mut bytes = bytes.iter().copied().cycle();
    move || u32::from_be_bytes(core::array::from_fn(|_| bytes.next().unwrap_or(0)))
}

impl State {
    pub(super) const INITIAL: Self = Self { sboxes: pi::SBOXES, subkeys: pi::SUBKEYS };

    /// The key schedule, with bcrypt's salt.
    #[inline(always)]
    pub(super) fn mix_in(&mut self, key: &[u8], mut salt: impl FnMut() -> u32, lookup: impl Lookup) {
        let mut key = cycle_words(key);
        self.subkeys.iter_mut().for_each(|subkey| *subkey ^= key());
        let mut block = [0; 2];
        for index in 0..9 + 512 {
            block = self.process::<false>([block[0] ^ salt(), block[1] ^ salt()], lookup);
            match index {
                0..9 => self.subkeys.as_chunks_mut().0[index] = block,
                _ => self.sboxes.as_flattened_mut().as_chunks_mut().0[index - 9] = block,
            }
        }
    }

    #[inline(always)]
    fn process<const DECRYPT: bool>(&self, [mut left, mut right]: [u32; 2], lookup: impl Lookup) -> [u32; 2] {
        let subkey = |index: usize| self.subkeys[if DECRYPT { 17 - index } else { index }];
        let f = |x: u32| {
            let entry = |sbox: usize| lookup.get(&self.sboxes[sbox], (x >> (24 - 8 * sbox)) as u8);
            (entry(0).wrapping_add(entry(1)) ^ entry(2)).wrapping_add(entry(3))
        };
        left ^= subkey(0);
        for pair in 0..8 {
            right = (right ^ subkey(2 * pair + 1)) ^ f(left);
            left = (left ^ subkey(2 * pair + 2)) ^ f(right);
        }
        [right ^ subkey(17), left]
    }
}

#[inline(always)]
fn process<const BIG_ENDIAN: bool, const DECRYPT: bool>(state: &State, block: [u8; 8]) -> [u8; 8] {
    if BIG_ENDIAN {
        words::to_be(state.process::<DECRYPT>(words::from_be(&block), Indexed))
    } else {
        words::to_le(state.process::<DECRYPT>(words::from_le(&block), Indexed))
    }
}

pub(super) const BIG_ENDIAN_ROW: BlockRow = row! {
    name: "portable", width: 1, features: [], timing: Variable, cycles: 170,
    functions: rust_block_by_block!(encrypt: process::<true, false>, decrypt: process::<true, true>),
};

pub(super) const LITTLE_ENDIAN_ROW: BlockRow = row! {
    name: "portable", width: 1, features: [], timing: Variable, cycles: 170,
    functions: rust_block_by_block!(encrypt: process::<false, false>, decrypt: process::<false, true>),
};
