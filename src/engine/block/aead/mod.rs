//! What the engine does for the authenticated modes.

mod ccm;
#[cfg(feature = "stand-in")]
pub(crate) mod foreign;
mod gcm;
mod gcm_siv;
mod ocb;

use crate::kernel::abi::entry_point;
use crate::util::blocks::Block;
pub(crate) use gcm::{FusedGcm, GcmCounter, GcmRun};
pub(crate) use gcm_siv::FusedGcmSiv;
pub(crate) use ocb::{OcbKeys, Walk};

entry_point! {
    /// GCM's cipher and hash over whole batches, at least one, or over a whole message with any count of bytes. The
    /// counter wraps in 32 bits. It steers no branch unless there is a `table`, which has 4 KiB and is aligned to 64.
    pub(crate) struct GcmFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, bytes: usize, run: &GcmRun, table: *mut u8,
    );
}

entry_point! {
    /// GCM-SIV's decryption of whole batches, at least two, whose plaintext it adds to POLYVAL's `sum`. The counter is as
    /// for `ctr_little_endian`, and the key is POLYVAL's.
    pub(crate) struct GcmSivFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, counter_and_key: &[Block; 2],
        sum: &mut Block,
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

entry_point! {
    /// CCM's cipher and MAC over any count of blocks but zero. The last eight bytes of `counter` count, big-endian. It
    /// is replaced by the keystream for the block after these.
    pub(crate) struct CcmFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, mac: &mut Block, counter: &mut Block,
    );
}

/// The entry points of a kernel that does these modes itself.
#[derive(Clone, Copy)]
pub(crate) struct FusedAead {
    /// Both read the powers of a GHASH kernel of the row's own width.
    pub gcm_encrypt: GcmFn,
    pub gcm_decrypt: GcmFn,
    /// Whether they take a whole message.
    pub takes_whole_gcm: bool,
    pub gcm_siv_decrypt: Option<GcmSivFn>,
    pub ocb_encrypt: OcbFn,
    pub ocb_decrypt: OcbFn,
    pub ccm_encrypt: CcmFn,
    pub ccm_decrypt: CcmFn,
}
