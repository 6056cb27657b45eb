//! Another crate's cipher as a row, so that the stand-ins' GCM and OCB need no second implementation for it.

use crate::engine::block::functions::BlocksFn;
use crate::engine::block::{CipherRef, EntryPoints};
use crate::kernel::abi::kernel_abi;
use crate::kernel::{Row, Rungs, row};
use cipher::consts::U16;
use core::marker::PhantomData;

/// One direction of a cipher, on whole blocks of 16 bytes in place. A panic in it may abort the program.
type Foreign<'a> = &'a dyn Fn(&mut [u8]);

kernel_abi! {
    unsafe fn process(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize) {
        // SAFETY: the contract of `BlocksFn`, and the schedule that `foreign` gives this row.
        unsafe {
            if output.cast_const() != input {
                output.copy_from_nonoverlapping(input, 16 * blocks);
            }
            (*schedule.cast::<Foreign<'_>>())(core::slice::from_raw_parts_mut(output, 16 * blocks));
        }
    }
}

static ROW: Row<EntryPoints> = row! {
    name: "foreign", width: 1, features: [], timing: Variable,
    functions: EntryPoints::unfused(BlocksFn::new(process), BlocksFn::new(process)),
};

impl<'a> CipherRef<'a, U16> {
    /// It runs `cipher` in whichever direction it is asked for.
    #[inline]
    pub(crate) fn foreign(cipher: &'a Foreign<'a>) -> Self {
        Self { schedule: core::ptr::from_ref(cipher).cast(), rungs: Rungs::only(&ROW), block_size: PhantomData }
    }
}
