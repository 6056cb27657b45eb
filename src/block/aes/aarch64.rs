//! The kernels of AES on AArch64.

#![allow(unsafe_code)]

mod inline;
mod instructions;
mod modes;
mod rounds;

cfg_if::cfg_if! {
    if #[cfg(feature = "aead")] {
        mod authenticated;
        use authenticated::FUSED_AEAD;
    } else {
        const FUSED_AEAD: Option<crate::engine::block::FusedAead> = None;
    }
}

pub(super) use inline::InlineArmv8;

use super::{AesRow, HARDWARE, bitsliced, portable};
use crate::engine::block::functions::{BlocksFn, CtrFn, ModeFn, XtsFn};
use crate::engine::block::rust_kernels::BLOCK_FRAMES;
use crate::engine::block::{BlockFunctions, EntryPoints};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;

/// An entry point whose arguments are those of a `BlocksFn`, and then these.
macro_rules! entry {
    ($Type:ident, $function:expr $(, $argument:ident)*) => {
        intrinsics_fn!($Type, $function, (schedule, output, input, blocks $(, $argument)*), frames: BLOCK_FRAMES)
    };
}

const EVERY_MODE: EntryPoints = EntryPoints {
    ctr_any: Some(entry!(CtrFn, modes::ctr_any::<true>, counter, next)),
    ctr_little_endian: Some(entry!(CtrFn, modes::ctr_any::<false>, counter, next)),
    cbc_encrypt: Some(entry!(ModeFn, modes::chained_encrypt::<true>, iv)),
    cbc_mac: Some(entry!(ModeFn, modes::chained_encrypt::<false>, iv)),
    cbc_decrypt: Some(entry!(ModeFn, modes::chained_decrypt::<true>, iv)),
    cfb_decrypt: Some(entry!(ModeFn, modes::chained_decrypt::<false>, iv)),
    xts_encrypt: Some(entry!(XtsFn, modes::xts::<false>, tweaks, sectors)),
    xts_decrypt: Some(entry!(XtsFn, modes::xts::<true>, tweaks, sectors)),
    aead: FUSED_AEAD,
    ..EntryPoints::unfused(entry!(BlocksFn, modes::ecb::<false>), entry!(BlocksFn, modes::ecb::<true>))
};

pub(super) static ROWS: &[AesRow] = &[
    row! {
        name: "armv8-aes-8", width: 8, features: [ARMV8_AES], timing: Constant,
        own_tails: true, reads: HARDWARE, functions: BlockFunctions::promised(EVERY_MODE),
    },
    bitsliced::ROW,
    portable::ROW,
];
