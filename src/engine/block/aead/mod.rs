//! What the engine does for the authenticated modes.

#[cfg(feature = "stand-in")]
mod foreign;
mod gcm;
mod ocb;

use crate::kernel::abi::entry_point;
pub(crate) use gcm::{FusedGcm, GcmCounter, GcmRun};
pub(crate) use ocb::{OcbKeys, Walk};

entry_point! {
    /// CTR over whole batches, at least one, and GHASH over as many blocks of the run's text. `table` has 4 KiB, aligned
    /// to 64, and is written only for more than 256 blocks.
    pub(crate) struct GcmFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, run: &mut GcmRun, table: *mut u8,
    );
}

entry_point! {
    /// OCB over any count of blocks but zero, after a multiple of the width. `keys` has the level of each block's
    /// number. Of the walk, only the checksum is written.
    pub(crate) struct OcbFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, walk: &mut Walk,
        keys: &OcbKeys,
    );
}

/// The entry points of a kernel that does these modes itself.
#[derive(Clone, Copy)]
pub(crate) struct FusedAead {
    /// It reads the powers of a GHASH kernel of the row's own width.
    pub gcm: GcmFn,
    pub ocb_encrypt: OcbFn,
    pub ocb_decrypt: OcbFn,
}
