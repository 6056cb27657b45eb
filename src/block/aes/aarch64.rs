//! The kernels of AES on AArch64.

#![allow(unsafe_code)]

#[cfg(feature = "aead")]
mod authenticated;
mod inline;
mod instructions;
mod modes;
mod rounds;

pub(super) use inline::InlineArmv8;

use super::{HARDWARE, bitsliced, portable};
use crate::engine::block::functions::{BLOCK_FRAMES, BlocksFn, CtrFn, ModeFn, XtsFn};
#[cfg(feature = "aead")]
use crate::engine::block::functions::{GcmFn, OcbFn, VECTOR_FRAMES};
use crate::engine::block::{BlockFunctions, BlockRow};
use crate::kernel::abi::intrinsics_fn;
use crate::kernel::row;

/// An entry point whose arguments are those of a `BlocksFn`, and then these.
macro_rules! entry {
    ($Type:ident, $function:expr $(, $argument:ident)*) => {
        intrinsics_fn!($Type, $function, (schedule, output, input, blocks $(, $argument)*), frames: BLOCK_FRAMES)
    };
}

const EVERY_MODE: BlockFunctions = BlockFunctions {
    ctr_any: Some(entry!(CtrFn, modes::ctr_any, counter, next)),
    cbc_encrypt: Some(entry!(ModeFn, modes::cbc_encrypt, iv)),
    cbc_decrypt: Some(entry!(ModeFn, modes::chained_decrypt::<true>, iv)),
    cfb_decrypt: Some(entry!(ModeFn, modes::chained_decrypt::<false>, iv)),
    xts_encrypt: Some(entry!(XtsFn, modes::xts::<false>, tweaks, sectors)),
    xts_decrypt: Some(entry!(XtsFn, modes::xts::<true>, tweaks, sectors)),
    #[cfg(feature = "aead")]
    gcm: Some(
        intrinsics_fn!(GcmFn, authenticated::gcm, (schedule, output, input, blocks, run, table), frames: VECTOR_FRAMES),
    ),
    #[cfg(feature = "aead")]
    ocb_encrypt: Some(entry!(OcbFn, authenticated::ocb::<false>, walk, keys)),
    #[cfg(feature = "aead")]
    ocb_decrypt: Some(entry!(OcbFn, authenticated::ocb::<true>, walk, keys)),
    ..BlockFunctions::unfused(entry!(BlocksFn, modes::ecb::<false>), entry!(BlocksFn, modes::ecb::<true>))
};

pub(super) static ROWS: &[BlockRow] = &[
    row! {
        name: "armv8-aes-8", width: 8, features: [ARMV8_AES], timing: Constant,
        own_tails: true, reads: HARDWARE, functions: EVERY_MODE,
    },
    bitsliced::ROW,
    portable::ROW,
];
