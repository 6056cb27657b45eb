//! The authenticated modes for the kernels on AES instructions.

use crate::block::aes::schedule::Schedule;
use crate::engine::block::aead::{GcmRun, OcbKeys, Walk};
use crate::kernel::abi::assembly;
use core::mem::offset_of;

assembly! {
    files: ["aes/gcm.S", "aes/gcm_siv.S", "aes/ocb.S", "aes/ccm.S"],
    operands: {
        decrypt = const offset_of!(Schedule, decrypt),
        rounds = const offset_of!(Schedule, rounds),
        gcm_nonce = const offset_of!(GcmRun, counter.nonce),
        gcm_count = const offset_of!(GcmRun, counter.count),
        gcm_hash = const offset_of!(GcmRun, hash),
        gcm_header = const offset_of!(GcmRun, header),
        gcm_header_bytes = const offset_of!(GcmRun, header_bytes),
        gcm_text_bytes = const offset_of!(GcmRun, text_bytes),
        gcm_powers = const offset_of!(GcmRun, powers),
        gcm_is_whole = const offset_of!(GcmRun, is_whole),
        ocb_deltas = const offset_of!(OcbKeys, deltas),
        ocb_levels = const offset_of!(OcbKeys, levels),
        ocb_offset = const offset_of!(Walk, offset),
        ocb_checksum = const offset_of!(Walk, checksum),
        ocb_blocks = const offset_of!(Walk, blocks),
    },
}

macro_rules! fused_aead {
    ($symbol:ident) => {
        Some($crate::engine::block::FusedAead {
            gcm_encrypt: $crate::kernel::abi::assembly_fn!($symbol, gcm_encrypt),
            gcm_decrypt: $crate::kernel::abi::assembly_fn!($symbol, gcm_decrypt),
            takes_whole_gcm: true,
            gcm_siv_decrypt: Some($crate::kernel::abi::assembly_fn!($symbol, gcm_siv_decrypt)),
            ocb_encrypt: $crate::kernel::abi::assembly_fn!($symbol, ocb_encrypt),
            ocb_decrypt: $crate::kernel::abi::assembly_fn!($symbol, ocb_decrypt),
            ccm_encrypt: $crate::kernel::abi::assembly_fn!($symbol, ccm_encrypt),
            ccm_decrypt: $crate::kernel::abi::assembly_fn!($symbol, ccm_decrypt),
        })
    };
}

pub(super) use fused_aead;
