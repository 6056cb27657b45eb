//! Another crate's cipher as a row, so that the stand-ins' AEADs need no second implementation for it.

use crate::engine::block::functions::{BlocksFn, ModeFn};
use crate::engine::block::{CipherRef, EntryPoints};
use crate::kernel::abi::kernel_abi;
use crate::kernel::{Row, Rungs, row};
use cipher::consts::U16;
use core::marker::PhantomData;
use core::slice::{from_raw_parts, from_raw_parts_mut};

/// One direction of a cipher, on whole blocks of 16 bytes in place. A panic in it may abort the program.
type Foreign<'a> = &'a dyn Fn(&mut [u8]);

kernel_abi! {
    unsafe fn process(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize) {
        // SAFETY: the contract of `BlocksFn`, and the schedule that `foreign` gives this row.
        unsafe {
            if output.cast_const() != input {
                output.copy_from_nonoverlapping(input, 16 * blocks);
            }
            (*schedule.cast::<Foreign<'_>>())(from_raw_parts_mut(output, 16 * blocks));
        }
    }
}

/// A cipher that also runs CBC-MAC: on whole blocks, and then the chain. A call for each block would be slower than `ccm`.
#[repr(C)]
pub struct Chaining<'a>(pub Foreign<'a>, pub &'a dyn Fn(&[u8], &mut [u8]));

kernel_abi! {
    unsafe fn cbc_mac(schedule: *const u8, _: *mut u8, input: *const u8, blocks: usize, chain: *mut u8) {
        // SAFETY: the contract of `ModeFn`, and the schedule that `foreign_chaining` gives this row.
        unsafe { (*schedule.cast::<Chaining<'_>>()).1(from_raw_parts(input, 16 * blocks), from_raw_parts_mut(chain, 16)) }
    }
}

const UNFUSED: EntryPoints = EntryPoints::unfused(BlocksFn::new(process), BlocksFn::new(process));

static ROW: Row<EntryPoints> = row! { name: "foreign", width: 1, features: [], timing: Variable, functions: UNFUSED, };

static CHAINING_ROW: Row<EntryPoints> = row! {
    name: "foreign", width: 1, features: [], timing: Variable,
    functions: EntryPoints { cbc_mac: Some(ModeFn::new(cbc_mac)), ..UNFUSED },
};

impl<'a> CipherRef<'a, U16> {
    /// It runs `cipher` in whichever direction it is asked for.
    #[inline]
    pub(crate) fn foreign(cipher: &'a Foreign<'a>) -> Self {
        Self { schedule: core::ptr::from_ref(cipher).cast(), rungs: Rungs::only(&ROW), block_size: PhantomData }
    }

    /// `process` finds its cipher at the start of this schedule too.
    #[inline]
    pub(crate) fn foreign_chaining(cipher: &'a Chaining<'a>) -> Self {
        Self {
            schedule: core::ptr::from_ref(cipher).cast(),
            rungs: Rungs::only(&CHAINING_ROW),
            block_size: PhantomData,
        }
    }
}
