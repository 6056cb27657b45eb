//! The passes in Rust. Counters and masks have none, so the scratch list writes them a block at a time.

use super::{CountFn, DoubleFn, XorFn};
use crate::cpu::Level;

#[inline(always)]
pub(super) fn xor<const BACKWARD: bool>(_: Level) -> XorFn {
    XorFn::new(xor_words::<BACKWARD>)
}

unsafe fn xor_words<const BACKWARD: bool>(output: *mut u8, a: *const u8, b: *const u8, bytes: usize) {
    for step in 0..bytes / 8 {
        let at = 8 * if BACKWARD { bytes / 8 - 1 - step } else { step };
        // SAFETY: the contract of `XorFn`.
        unsafe {
            let word = a.add(at).cast::<u64>().read_unaligned() ^ b.add(at).cast::<u64>().read_unaligned();
            output.add(at).cast::<u64>().write_unaligned(word);
        }
    }
}

#[inline(always)]
pub(in super::super) fn count(_: Level) -> Option<CountFn> {
    None
}

#[inline(always)]
pub(in super::super) fn double(_: Level) -> Option<DoubleFn> {
    None
}
