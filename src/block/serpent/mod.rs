//! Serpent, in the byte order of NESSIE, Linux and libgcrypt.

#[rustfmt::skip]
pub(crate) mod circuits;
pub(crate) mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::ROWS;
    } else {
        static ROWS: &[SerpentRow] = &[portable::ROW];
    }
}

use crate::adapter::block_cipher;
use crate::adapter::lenient::{KeyRoom, sealed::Regularise};
use crate::engine::block::backend::ThroughRow;
use crate::engine::block::{Algorithm, BlockRow, Needs, block_table};
use crate::util::words::Word;
use cipher::consts::U16;
use core::mem::MaybeUninit;
use portable::RoundKeys;

struct SerpentAlgorithm;

type SerpentRow = BlockRow<RoundKeys, U16>;

block_table!(algorithm: SerpentAlgorithm, rows: ROWS, costs: SERPENT);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and all read the 33 round keys.
unsafe impl Algorithm for SerpentAlgorithm {
    type BlockSize = U16;
    type Schedule = RoundKeys;
    type Inlined = ThroughRow;

    #[inline(always)]
    fn expand(schedule: &mut MaybeUninit<RoundKeys>, key: &[u8], _: Needs) {
        schedule.write(expand(key));
    }
}

/// Apart from `Algorithm::expand`, which is inlined, so that it is compiled only once.
fn expand(key: &[u8]) -> RoundKeys {
    portable::round_keys(key)
}

block_cipher! {
    /// Serpent with any key of 16 to 32 bytes, as in disk volumes.
    ///
    /// `KeySize` is 16. Modes that insist on `KeySize` take [`Serpent192`] and [`Serpent256`] for longer keys.
    pub struct Serpent(SerpentAlgorithm);
    block_size: U16, key_size: U16, key_lengths: (16..=32, "16 to 32"),
    directions: [encrypt, decrypt], with_256_bit_key: Serpent256,
    timing: never_tables,
}

block_cipher! {
    /// [`Serpent`] with a 128-bit key only, for code that goes by `KeySize`.
    pub struct Serpent128(SerpentAlgorithm);
    block_size: U16, key_size: U16, key_lengths: (16, "16"),
    directions: [encrypt, decrypt], with_256_bit_key: Serpent256,
    timing: never_tables,
}

block_cipher! {
    /// [`Serpent`] with a 192-bit key only, for code that goes by `KeySize`.
    pub struct Serpent192(SerpentAlgorithm);
    block_size: U16, key_size: U24, key_lengths: (24, "24"),
    directions: [encrypt, decrypt], with_256_bit_key: Serpent256,
    timing: never_tables,
}

block_cipher! {
    /// [`Serpent`] with a 256-bit key only, for code that goes by `KeySize`.
    pub struct Serpent256(SerpentAlgorithm);
    block_size: U16, key_size: U32, key_lengths: (32, "32"),
    directions: [encrypt, decrypt], with_256_bit_key: Serpent256,
    timing: never_tables,
}

impl Regularise for Serpent {
    #[inline]
    fn regularise(key: &[u8], room: &mut KeyRoom) -> Result<usize, &'static str> {
        room[..32].get_mut(..key.len()).ok_or("1 to 32")?.copy_from_slice(key);
        // After a key of 32 bytes, this bit falls outside the result.
        room[key.len()] = 1;
        Ok(32)
    }
}
