//! Blowfish, in both byte orders.

#[cfg(feature = "bcrypt")]
mod bcrypt;
mod pi;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{BIG_ENDIAN_ROWS, LITTLE_ENDIAN_ROWS, Planes, lent_kernel, update_planes};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::{BIG_ENDIAN_ROWS, LITTLE_ENDIAN_ROWS, Planes, update_planes};
    } else {
        use portable::Rows;
        static BIG_ENDIAN_ROWS: &[BlowfishRow] = &[Rows::<true>::TABLES, Rows::<true>::SHARED_SCANS, Rows::<true>::SCANS];
        static LITTLE_ENDIAN_ROWS: &[BlowfishRow] = &[Rows::<false>::TABLES, Rows::<false>::SHARED_SCANS, Rows::<false>::SCANS];
        type Planes = ();
        fn update_planes(_: &mut Schedule, _layouts: u8) {}
    }
}

#[cfg(not(x86_64_kernels))]
fn lent_kernel(_layouts: u8) -> Option<impl Fn(&State, [u32; 2]) -> [u32; 2]> {
    None::<fn(&_, _) -> _>
}

use crate::adapter::block_cipher;
use crate::adapter::lenient::{KeyRoom, sealed::Regularise};
use crate::engine::block::backend::ThroughRow;
use crate::engine::block::rust_kernels::starts_with;
use crate::engine::block::{Algorithm, BlockRow, EntryPoints, Needs, block_table};
use crate::engine::scan::Scanned;
use crate::kernel::Kernels;
use crate::util::word_tables::Indexed;
use cipher::consts::U8;
use core::mem::MaybeUninit;
use portable::State;

#[derive(Clone, Copy)]
#[repr(C)]
struct Schedule {
    state: State,
    /// The S-boxes again, if a row reads them byte by byte.
    planes: Planes,
}

starts_with!(Schedule, state: State);

impl Schedule {
    fn mix_in(&mut self, key: &[u8], salt: &[u8], needs: Needs) {
        if !needs.is_constant_time {
            self.state.mix_in(
                key,
                salt,
                #[inline(always)]
                |state, block| state.process::<false>(block, Indexed),
            );
        } else if let Some(encrypt) = lent_kernel(needs.layouts) {
            self.state.mix_in(key, salt, encrypt);
        } else {
            let scan = Scanned::new(needs.layouts);
            self.state.mix_in(key, salt, |state, block| state.process::<false>(block, scan));
        }
        update_planes(self, needs.layouts);
    }
}

struct BlowfishAlgorithm<const BIG_ENDIAN: bool>;

type BlowfishRow = BlockRow<Schedule, U8>;

block_table!(algorithm: BlowfishAlgorithm<true>, rows: BIG_ENDIAN_ROWS, costs: BLOWFISH);
block_table!(algorithm: BlowfishAlgorithm<false>, rows: LITTLE_ENDIAN_ROWS, costs: BLOWFISH);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and the assembly gets the schedule's offsets from Rust.
unsafe impl<const BIG_ENDIAN: bool> Algorithm for BlowfishAlgorithm<BIG_ENDIAN>
where
    Self: Kernels<Functions = EntryPoints>,
{
    type BlockSize = U8;
    type Schedule = Schedule;
    type Inlined = ThroughRow;

    /// An empty key, which only `bc_init_state` passes, gives the initial state.
    #[inline(never)]
    fn expand(schedule: &mut MaybeUninit<Schedule>, key: &[u8], needs: Needs) {
        // SAFETY: the schedule is made of integers.
        let schedule = unsafe { crate::util::zeroed(schedule) };
        schedule.state = State::INITIAL;
        if key.is_empty() {
            update_planes(schedule, needs.layouts);
        } else {
            schedule.mix_in(key, &[], needs);
        }
    }
}

block_cipher! {
    /// Blowfish with a key of 4 to 72 bytes, as in old protocols and files. The feature `bcrypt` adds that hash's steps.
    ///
    /// Its 64-bit block makes it unfit for gigabytes under one key.
    pub struct Blowfish(BlowfishAlgorithm<true>);
    block_size: U8, key_size: U56, key_lengths: (4..=72, "4 to 72"),
    directions: [encrypt, decrypt], with_256_bit_key: Blowfish,
    timing: tables_on_request,
}

block_cipher! {
    /// [`Blowfish`] as some programs got it wrong, with the words of a block read as little-endian.
    pub struct BlowfishLE(BlowfishAlgorithm<false>);
    block_size: U8, key_size: U56, key_lengths: (4..=72, "4 to 72"),
    directions: [encrypt, decrypt], with_256_bit_key: BlowfishLE,
    timing: tables_on_request,
}

impl Regularise for Blowfish {
    /// The schedule reads 72 bytes, going round the key as often as that takes.
    #[inline]
    fn regularise(key: &[u8], room: &mut KeyRoom) -> Result<usize, &'static str> {
        room.iter_mut().zip(key.iter().cycle()).for_each(|(byte, from)| *byte = *from);
        Ok(room.len())
    }
}

impl Regularise for BlowfishLE {
    #[inline]
    fn regularise(key: &[u8], room: &mut KeyRoom) -> Result<usize, &'static str> {
        Blowfish::regularise(key, room)
    }
}
