//! AES, FIPS 197.

mod bitsliced;
mod portable;
#[cfg(feature = "stand-in")]
pub(crate) mod rounds;
mod schedule;
mod types;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use crate::cpu::proof::AesNi as Hardware;
        use x86_64::{InlineAesni as Inlined, ROWS};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use crate::cpu::proof::Armv8Aes as Hardware;
        use aarch64::{InlineArmv8 as Inlined, ROWS};
    } else {
        use crate::cpu::proof::Never as Hardware;
        use crate::engine::block::backend::ThroughRow as Inlined;
        static ROWS: &[AesRow] = &[bitsliced::ROW, portable::ROW];
    }
}

use crate::cpu::proof::{Never, Proof};
use crate::engine::block::{Algorithm, BlockRow, EntryPoints, Instance, Needs, block_table};
use crate::kernel::Kernels;
use cipher::consts::U16;
use core::mem::MaybeUninit;
use schedule::Schedule;
pub use types::*;

/// A layout bit for rows that use the CPU's AES instructions, so that key set-up and single blocks may too.
const HARDWARE: u8 = 1;

/// Key set-up and single steps with the AES instructions that a token proves.
trait Instructions {
    fn expand<const DECRYPTS: bool>(self, schedule: &mut MaybeUninit<Schedule>, key: &[u8]);
    fn invert(self, schedule: &mut Schedule);
    #[cfg(feature = "stand-in")]
    fn round<const DECRYPT: bool, const COUNT: usize>(self, blocks: &mut [[u8; 16]; COUNT], keys: &[[u8; 16]; COUNT]);
    #[cfg(feature = "stand-in")]
    fn mix<const INVERSE: bool>(self, block: &mut [u8; 16]);
}

impl Instructions for Never {
    fn expand<const DECRYPTS: bool>(self, _: &mut MaybeUninit<Schedule>, _: &[u8]) {
        match self {}
    }

    fn invert(self, _: &mut Schedule) {
        match self {}
    }

    #[cfg(feature = "stand-in")]
    fn round<const DECRYPT: bool, const COUNT: usize>(self, _: &mut [[u8; 16]; COUNT], _: &[[u8; 16]; COUNT]) {
        match self {}
    }

    #[cfg(feature = "stand-in")]
    fn mix<const INVERSE: bool>(self, _: &mut [u8; 16]) {
        match self {}
    }
}

/// AES, with or without the round keys for decryption.
struct Aes<const DECRYPTS: bool>;

type AesRow = BlockRow<Schedule, U16>;

block_table!(algorithm: Aes<true>, rows: ROWS, costs: AES128);
block_table!(algorithm: Aes<false>, rows: ROWS, costs: AES128);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and the assembly gets the schedule's offsets from Rust.
unsafe impl<const DECRYPTS: bool> Algorithm for Aes<DECRYPTS>
where
    Self: Kernels<Functions = EntryPoints>,
{
    type BlockSize = U16;
    type Schedule = Schedule;
    type Inlined = Inlined;

    // The optimiser points a single call at the caller's own place. With a call on each branch, it may copy the schedule.
    #[inline(never)]
    fn expand(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
        match Hardware::detect().filter(|_| needs.layouts == HARDWARE) {
            Some(hardware) => hardware.expand::<DECRYPTS>(schedule, key),
            None => expand_in_software(schedule, key, DECRYPTS),
        }
    }
}

#[inline(never)]
fn expand_in_software(schedule: &mut MaybeUninit<Schedule>, key: &[u8], decrypts: bool) {
    let schedule = schedule.write(Schedule::expand(key, None, schedule::sub_word));
    if decrypts {
        invert(schedule);
    }
}

fn invert(schedule: &mut Schedule) {
    match schedule.hardware {
        Some(hardware) => hardware.invert(schedule),
        None => schedule.invert(schedule::inverse_mix_columns),
    }
}

#[allow(unsafe_code)]
fn with_decryption(cipher: &Instance<Aes<false>>) -> Instance<Aes<true>> {
    let mut schedule = *cipher.schedule();
    invert(&mut schedule);
    // SAFETY: the schedule that `expand` would have made.
    unsafe { cipher.with_schedule(schedule) }
}
