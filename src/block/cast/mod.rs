//! CAST-128 and CAST-256, which share their round functions.

mod bitsliced;
mod portable;
mod sboxes;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{CAST128_ROWS, CAST256_ROWS, lent_words_128, lent_words_256};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::{CAST128_ROWS, CAST256_ROWS};
    } else {
        static CAST128_ROWS: &[Cast128Row] = &[cast128::ROW, bitsliced::CAST128_ROW, cast128::SCAN_ROW];
        static CAST256_ROWS: &[Cast256Row] = &[cast256::ROW, bitsliced::CAST256_ROW, cast256::SCAN_ROW];
    }
}

#[cfg(not(x86_64_kernels))]
use {none_is_lent as lent_words_128, none_is_lent as lent_words_256};

#[cfg(not(x86_64_kernels))]
fn none_is_lent<T>(_key: &[u32], _layouts: u8) -> Option<T> {
    None
}

use crate::adapter::block_cipher;
use crate::cpu::without_residue;
use crate::engine::block::backend::ThroughRow;
use crate::engine::block::{Algorithm, BlockRow, Needs, block_table};
use crate::engine::scan::Scanned;
use crate::util::word_tables::Indexed;
use crate::util::words;
use cipher::consts::{U8, U16};
use core::mem::MaybeUninit;
use portable::{cast128, cast256};

struct Cast128;

type Cast128Row = BlockRow<cast128::Schedule, U8>;

block_table!(algorithm: Cast128, rows: CAST128_ROWS, costs: CAST5);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and the assembly gets the schedule's offsets from Rust.
unsafe impl Algorithm for Cast128 {
    type BlockSize = U8;
    type Schedule = cast128::Schedule;
    type Inlined = ThroughRow;

    #[inline(always)]
    fn expand(schedule: &mut MaybeUninit<cast128::Schedule>, key: &[u8], needs: Needs) {
        schedule.write(expand_128(key, needs));
    }
}

/// Apart from `Algorithm::expand`, which is inlined, so that it is compiled only once.
fn expand_128(key: &[u8], needs: Needs) -> cast128::Schedule {
    let padded = words::from_be(&words::padded::<16>(key));
    let words = if needs.is_constant_time {
        lent_words_128(&padded, needs.layouts)
            .unwrap_or_else(|| cast128::key_words(&padded, Scanned::new(needs.layouts)))
    } else {
        cast128::key_words(&padded, Indexed)
    };
    cast128::Schedule::new(&words, key.len())
}

struct Cast256;

type Cast256Row = BlockRow<cast256::Schedule, U16>;

block_table!(algorithm: Cast256, rows: CAST256_ROWS, costs: CAST6);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and all read the 48 subkeys.
unsafe impl Algorithm for Cast256 {
    type BlockSize = U16;
    type Schedule = cast256::Schedule;
    type Inlined = ThroughRow;

    #[inline(always)]
    fn expand(schedule: &mut MaybeUninit<cast256::Schedule>, key: &[u8], needs: Needs) {
        // Inside a mode, its frames can go deeper than the stack that set-up clears.
        without_residue::<3072>(|| _ = schedule.write(expand_256(key, needs)));
    }
}

fn expand_256(key: &[u8], needs: Needs) -> cast256::Schedule {
    let padded = words::from_be(&words::padded::<32>(key));
    let words = if needs.is_constant_time {
        lent_words_256(&padded, needs.layouts)
            .unwrap_or_else(|| cast256::key_words(&padded, Scanned::new(needs.layouts)))
    } else {
        cast256::key_words(&padded, Indexed)
    };
    cast256::subkeys(&words)
}

block_cipher! {
    /// CAST-128 (RFC 2144) with a key of 5 to 16 bytes, as in older OpenPGP messages.
    ///
    /// Its 64-bit block makes it unfit for gigabytes under one key.
    pub struct Cast5(Cast128);
    block_size: U8, key_size: U16, key_lengths: (5..=16, "5 to 16"),
    directions: [encrypt, decrypt],
    timing: tables_on_request,
}

block_cipher! {
    /// CAST-256 (RFC 2612) with a key of 16, 20, 24, 28 or 32 bytes, as in some LUKS volumes.
    pub struct Cast6(Cast256);
    block_size: U16, key_size: U32, key_lengths: (16 | 20 | 24 | 28 | 32, "16, 20, 24, 28 or 32"),
    directions: [encrypt, decrypt], with_256_bit_key: Cast6,
    timing: tables_on_request,
}
