//! Camellia, RFC 3713.

mod bitsliced;
#[cfg(any(x86_64_kernels, aarch64_kernels))]
mod filters;
mod portable;
mod sbox;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{ROWS, Schedule, vector_rounds, write_schedule};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::{ROWS, vector_rounds};
    } else {
        static ROWS: &[CamelliaRow] = &[portable::ROW, bitsliced::ROW, bitsliced::CIRCUIT_ROW];
        fn vector_rounds(_layouts: u8) -> Option<impl Fn([u64; 2], &[u64; 2]) -> [u64; 2]> {
            None::<fn(_, &_) -> _>
        }
    }
}

cfg_if::cfg_if! {
    if #[cfg(not(x86_64_kernels))] {
        use Subkeys as Schedule;
        fn write_schedule(schedule: &mut MaybeUninit<Schedule>, _layouts: u8, subkeys: impl FnOnce() -> Subkeys) {
            schedule.write(subkeys());
        }
    }
}

use crate::adapter::block_cipher;
use crate::engine::block::backend::ThroughRow;
use crate::engine::block::{Algorithm, BlockRow, Needs, block_table};
use cipher::consts::U16;
use core::mem::MaybeUninit;
use portable::{Subkeys, two_rounds};

struct Camellia;

type CamelliaRow = BlockRow<Schedule, U16>;

block_table!(algorithm: Camellia, rows: ROWS, costs: CAMELLIA128);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and the assembly gets the schedule's offsets from Rust.
unsafe impl Algorithm for Camellia {
    type BlockSize = U16;
    type Schedule = Schedule;
    type Inlined = ThroughRow;

    #[inline(always)]
    fn expand(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
        if key.len() == 16 { expand_short(schedule, key, needs) } else { expand_long(schedule, key, needs) }
    }
}

// Apart, since the two lists of subkeys would otherwise meet on the stack.
fn expand_short(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
    expand::<false>(schedule, key, needs);
}

fn expand_long(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
    expand::<true>(schedule, key, needs);
}

#[inline(always)]
fn expand<const IS_LONG: bool>(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
    let by_vectors = vector_rounds(needs.layouts);
    write_schedule(schedule, needs.layouts, || {
        Subkeys::new::<IS_LONG>(
            key,
            #[inline(always)]
            |halves, subkeys| match &by_vectors {
                _ if !needs.is_constant_time => two_rounds(halves, subkeys, portable::f_by_tables),
                Some(two_rounds) => two_rounds(halves, subkeys),
                None => two_rounds(halves, subkeys, bitsliced::f_by_circuit),
            },
        )
    });
}

block_cipher! {
    /// Camellia (RFC 3713) with a 128-bit key, as in TLS, OpenPGP and disk volumes.
    pub struct Camellia128(Camellia);
    block_size: U16, key_size: U16, key_lengths: (16, "16"),
    directions: [encrypt, decrypt], with_256_bit_key: Camellia256,
    timing: tables_on_request,
}

block_cipher! {
    /// Camellia (RFC 3713) with a 192-bit key, as in TLS, OpenPGP and disk volumes.
    pub struct Camellia192(Camellia);
    block_size: U16, key_size: U24, key_lengths: (24, "24"),
    directions: [encrypt, decrypt], with_256_bit_key: Camellia256,
    timing: tables_on_request,
}

block_cipher! {
    /// Camellia (RFC 3713) with a 256-bit key, as in TLS, OpenPGP and disk volumes.
    pub struct Camellia256(Camellia);
    block_size: U16, key_size: U32, key_lengths: (32, "32"),
    directions: [encrypt, decrypt], with_256_bit_key: Camellia256,
    timing: tables_on_request,
}

#[cfg(feature = "stand-in")]
impl Camellia256 {
    /// With a key of any of the three sizes, since the `camellia` crate has one generic type for them all.
    #[doc(hidden)]
    #[inline(always)]
    pub fn with_any_key(key: &[u8]) -> Self {
        use crate::engine::block::Instance;
        assert!(matches!(key.len(), 16 | 24 | 32));
        crate::cpu::make_secret(|| Self(Instance::by_default(key)))
    }
}
