//! Twofish.

mod bitsliced;
mod circuit;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{ROWS, Schedule, fill};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::{ROWS, Schedule, fill};
    } else {
        use Expanded as Schedule;
        static ROWS: &[TwofishRow] = &[portable::ROW, bitsliced::ROW, circuit::ROW];
        fn fill(schedule: &mut Schedule, lists: &KeyLists, needs: Needs) {
            schedule.keep_sbox_keys(lists);
            fill_without_vectors(schedule, lists, needs);
        }
    }
}

use crate::adapter::block_cipher;
use crate::adapter::lenient::{KeyRoom, sealed::Regularise};
use crate::engine::block::backend::ThroughRow;
use crate::engine::block::{Algorithm, BlockRow, EntryPoints, Needs, block_table};
use crate::kernel::{Choice, Error, Selection, kernel_table};
use cipher::consts::U16;
use core::mem::MaybeUninit;
use portable::{Expanded, KeyLists};

struct TwofishAlgorithm;

type TwofishRow = BlockRow<Schedule, U16>;

block_table!(algorithm: TwofishAlgorithm, rows: ROWS, costs: TWOFISH);

/// The same rows with their costs for a 256-bit key, for which the `pshufb` kernels have two more stages to run.
struct LongKey;

kernel_table!(algorithm: LongKey, functions: EntryPoints, rows: TwofishAlgorithm::ROWS, costs: TWOFISH256);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and the assembly gets the schedule's offsets from Rust.
unsafe impl Algorithm for TwofishAlgorithm {
    type BlockSize = U16;
    type Schedule = Schedule;
    type Inlined = ThroughRow;

    #[inline(always)]
    fn choose(choice: Choice<'_>, key_bytes: usize) -> Result<Selection<Self>, Error> {
        if key_bytes == 32 { Selection::<LongKey>::new(choice).map(Selection::cast) } else { Selection::new(choice) }
    }

    #[inline(always)]
    fn expand(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
        expand(schedule, key, needs);
    }
}

#[allow(unsafe_code)]
fn expand(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
    // SAFETY: the schedule is made of integers.
    fill(unsafe { crate::util::zeroed(schedule) }, &KeyLists::new(key), needs);
}

/// A constant-time ladder that asks for no layout has only rows that compute their S-boxes.
#[inline(always)]
fn fill_without_vectors(expanded: &mut Expanded, lists: &KeyLists, needs: Needs) {
    if needs.is_constant_time { circuit::fill_subkeys(expanded, lists) } else { expanded.fill(lists) }
}

block_cipher! {
    /// Twofish with a key of 16, 24 or 32 bytes, as in disk volumes, KeePass databases and OpenPGP.
    ///
    /// `KeySize` is 32. Modes that insist on `KeySize` take [`Twofish128`] and [`Twofish192`] for shorter keys.
    pub struct Twofish(TwofishAlgorithm);
    block_size: U16, key_size: U32, key_lengths: (16 | 24 | 32, "16, 24 or 32"),
    directions: [encrypt, decrypt], with_256_bit_key: Twofish256,
    timing: tables_on_request,
}

block_cipher! {
    /// [`Twofish`] with a 128-bit key only, for code that goes by `KeySize`.
    pub struct Twofish128(TwofishAlgorithm);
    block_size: U16, key_size: U16, key_lengths: (16, "16"),
    directions: [encrypt, decrypt], with_256_bit_key: Twofish256,
    timing: tables_on_request,
}

block_cipher! {
    /// [`Twofish`] with a 192-bit key only, for code that goes by `KeySize`.
    pub struct Twofish192(TwofishAlgorithm);
    block_size: U16, key_size: U24, key_lengths: (24, "24"),
    directions: [encrypt, decrypt], with_256_bit_key: Twofish256,
    timing: tables_on_request,
}

block_cipher! {
    /// [`Twofish`] with a 256-bit key only, for code that goes by `KeySize`.
    pub struct Twofish256(TwofishAlgorithm);
    block_size: U16, key_size: U32, key_lengths: (32, "32"),
    directions: [encrypt, decrypt], with_256_bit_key: Twofish256,
    timing: tables_on_request,
}

impl Regularise for Twofish {
    #[inline]
    fn regularise(key: &[u8], room: &mut KeyRoom) -> Result<usize, &'static str> {
        room[..32].get_mut(..key.len()).ok_or("1 to 32")?.copy_from_slice(key);
        Ok(key.len().next_multiple_of(8).max(16))
    }
}
