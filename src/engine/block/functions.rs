//! A block cipher kernel's entry points, from assembly or from safe Rust.

use crate::kernel::Row;
use crate::kernel::abi::entry_point;
use crate::util::blocks::{BlockLength, Blocks, number};

entry_point! {
    /// Processes `blocks` blocks: at least one, and a multiple of the row's width unless it takes any count.
    /// `output` and `input` are initialised, are the same or do not overlap, and need no alignment.
    pub(crate) struct BlocksFn = fn(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize);
}

entry_point! {
    /// A [`BlocksFn`] with a mode fused into it. `state` is one block, the IV or counter.
    pub(crate) struct ModeFn = fn(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, state: *mut u8);
}

entry_point! {
    /// CTR over any count of blocks, or none. Unless `next` is null, it gets one more block of keystream.
    pub(crate) struct CtrFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, counter: *const u8, next: *mut u8,
    );
}

entry_point! {
    /// A [`BlocksFn`] that XORs each block with its own one of `masks`, before and after the cipher.
    pub(crate) struct MaskedFn = fn(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, masks: *const u8);
}

entry_point! {
    /// XTS over `sectors` sectors (at least one) of `sector_blocks` blocks, a count that a [`BlocksFn`] would take.
    /// `tweaks` holds each sector's first tweak, already encrypted.
    pub(crate) struct XtsFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, sector_blocks: usize, tweaks: *const u8, sectors: usize,
    );
}

#[cfg(feature = "aead")]
entry_point! {
    /// CTR over whole batches, at least one, and GHASH over as many blocks of the run's text. `table` has 4 KiB, aligned
    /// to 64, and is written only for more than 256 blocks.
    pub(crate) struct GcmFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, run: &mut super::GcmRun, table: *mut u8,
    );
}

#[cfg(feature = "aead")]
entry_point! {
    /// OCB over any count of blocks but zero, after a multiple of the width. `keys` has the level of each block's
    /// number. Of the walk, only the checksum is written.
    pub(crate) struct OcbFn = fn(
        schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, walk: &mut super::Walk,
        keys: &super::OcbKeys,
    );
}

/// The optional ones are the modes that a kernel does itself.
pub(crate) struct BlockFunctions {
    pub encrypt: BlocksFn,
    pub decrypt: BlocksFn,
    /// For whole batches. The counter is the last two bytes of `state`, big-endian, and `state` is not written. Blocks
    /// after a wrap of the counter may come out wrong.
    pub ctr: Option<ModeFn>,
    /// With the same counter. A row that has this needs no `ctr`.
    pub ctr_any: Option<CtrFn>,
    /// Beside `ctr_any`. Like `ctr`, but from a counter that is a multiple of the width, and quicker only on long input.
    pub ctr_long: Option<ModeFn>,
    /// Takes any count whatever the row's width, and leaves the last ciphertext block in `state`.
    /// It is used from the row that does single blocks, and serves CFB encryption too.
    pub cbc_encrypt: Option<ModeFn>,
    /// Leaves the last ciphertext block in `state`.
    pub cbc_decrypt: Option<ModeFn>,
    /// `state` is the ciphertext block before the first, and becomes the last.
    pub cfb_decrypt: Option<ModeFn>,
    pub xts_encrypt: Option<XtsFn>,
    pub xts_decrypt: Option<XtsFn>,
    pub masked_encrypt: Option<MaskedFn>,
    pub masked_decrypt: Option<MaskedFn>,
    /// It reads the powers of a GHASH kernel of the row's own width.
    #[cfg(feature = "aead")]
    pub gcm: Option<GcmFn>,
    #[cfg(feature = "aead")]
    pub ocb_encrypt: Option<OcbFn>,
    #[cfg(feature = "aead")]
    pub ocb_decrypt: Option<OcbFn>,
}

pub(crate) type BlockRow = Row<BlockFunctions>;

impl BlockFunctions {
    pub const fn unfused(encrypt: BlocksFn, decrypt: BlocksFn) -> Self {
        Self {
            encrypt,
            decrypt,
            ctr: None,
            ctr_any: None,
            ctr_long: None,
            cbc_encrypt: None,
            cbc_decrypt: None,
            cfb_decrypt: None,
            xts_encrypt: None,
            xts_decrypt: None,
            masked_encrypt: None,
            masked_decrypt: None,
            #[cfg(feature = "aead")]
            gcm: None,
            #[cfg(feature = "aead")]
            ocb_encrypt: None,
            #[cfg(feature = "aead")]
            ocb_decrypt: None,
        }
    }

    #[inline(always)]
    pub(super) fn direction<const DECRYPT: bool>(&self) -> BlocksFn {
        if DECRYPT { self.decrypt } else { self.encrypt }
    }
}

/// The assembly functions `<symbol>_encrypt` and `<symbol>_decrypt`, and `<symbol>_<mode>` for each mode that it fuses.
/// Those under `aead` exist only with that feature.
#[cfg(x86_64_kernels)]
macro_rules! assembly_blocks {
    (symbol: $symbol:ident $(, fuses: [$($mode:ident),+])? $(, aead: [$($aead:ident),+])?) => {
        $crate::engine::block::BlockFunctions {
            $($($mode: Some($crate::kernel::abi::assembly_fn!($symbol, $mode)),)+)?
            $($(#[cfg(feature = "aead")] $aead: Some($crate::kernel::abi::assembly_fn!($symbol, $aead)),)+)?
            ..$crate::engine::block::BlockFunctions::unfused(
                $crate::kernel::abi::assembly_fn!($symbol, encrypt),
                $crate::kernel::abi::assembly_fn!($symbol, decrypt),
            )
        }
    };
}

/// The functions that `asm/include/plane_modes.inc` defines from AVX2 on.
#[cfg(x86_64_kernels)]
macro_rules! plane_modes {
    ($symbol:ident) => {
        $crate::engine::block::functions::assembly_blocks!(
            symbol: $symbol, fuses: [ctr, cbc_decrypt, cfb_decrypt, masked_encrypt, masked_decrypt]
        )
    };
}

#[cfg(x86_64_kernels)]
pub(crate) use {assembly_blocks, plane_modes};

/// From two `fn(&Schedule, Blocks<'_, '_, N>)`, which are safe on a CPU with the row's features. `Schedule` may be the start
/// of the real one, and `frames` names one of the constants below.
macro_rules! rust_blocks {
    (encrypt: $encrypt:expr, decrypt: $decrypt:expr, frames: $FRAMES:ident) => {
        $crate::engine::block::BlockFunctions::unfused(
            $crate::engine::block::functions::rust_blocks!(@entry all_blocks, $FRAMES, $encrypt),
            $crate::engine::block::functions::rust_blocks!(@entry all_blocks, $FRAMES, $decrypt),
        )
    };
    (@entry $driver:ident, $FRAMES:ident, $function:expr $(, $features:literal)?) => {{
        $crate::kernel::abi::kernel_abi! {
            #[allow(unsafe_code)]
            $(#[target_feature(enable = $features)])?
            unsafe fn function(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize) {
                use $crate::engine::block::functions::{$FRAMES, $driver};
                // SAFETY: the contract of `BlocksFn`.
                let work = move || unsafe { $driver(schedule, output, input, blocks, $function) };
                $crate::cpu::without_residue::<$FRAMES>(work)
            }
        }
        $crate::engine::block::functions::BlocksFn::new(function)
    }};
}

/// From two safe `fn(&Schedule, [u8; N]) -> [u8; N]`, perhaps compiled for CPU features. It fuses CBC encryption.
macro_rules! rust_block_by_block {
    (encrypt: $encrypt:expr, decrypt: $decrypt:expr $(, target_features: $features:literal)?) => {{
        $crate::kernel::abi::kernel_abi! {
            #[allow(unsafe_code)]
            $(#[target_feature(enable = $features)])?
            unsafe fn chain(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, iv: *mut u8) {
                use $crate::engine::block::functions::{BLOCK_FRAMES, chain_blocks};
                // SAFETY: the contract of `ModeFn`.
                let work = move || unsafe { chain_blocks(schedule, output, input, blocks, iv, $encrypt) };
                $crate::cpu::without_residue::<BLOCK_FRAMES>(work)
            }
        }
        $crate::engine::block::BlockFunctions {
            cbc_encrypt: Some($crate::engine::block::functions::ModeFn::new(chain)),
            ..$crate::engine::block::BlockFunctions::unfused(
                $crate::engine::block::functions::rust_blocks!(@entry each_block, BLOCK_FRAMES, $encrypt $(, $features)?),
                $crate::engine::block::functions::rust_blocks!(@entry each_block, BLOCK_FRAMES, $decrypt $(, $features)?),
            )
        }
    }};
}

pub(crate) use {rust_block_by_block, rust_blocks};

/// From two safe `fn(&Schedule, [[u8; N]; WIDTH]) -> [[u8; N]; WIDTH]`. `frames` names one of the constants below.
macro_rules! rust_batch_by_batch {
    (encrypt: $encrypt:expr, decrypt: $decrypt:expr, frames: $FRAMES:ident) => {
        $crate::engine::block::BlockFunctions::unfused(
            $crate::engine::block::functions::rust_blocks!(@entry each_batch, $FRAMES, $encrypt),
            $crate::engine::block::functions::rust_blocks!(@entry each_batch, $FRAMES, $decrypt),
        )
    };
}

pub(crate) use rust_batch_by_batch;

/// The stack that a kernel in Rust may take: for bit-sliced batches and wide scans, for batches in vectors, and for a
/// few blocks.
pub(crate) const BITSLICED_FRAMES: usize = 8 << 10;
#[cfg(aarch64_kernels)]
pub(crate) const VECTOR_FRAMES: usize = 2 << 10;
/// For batches whose words do not fit the vectors.
#[cfg(aarch64_kernels)]
pub(crate) const WIDE_VECTOR_FRAMES: usize = 4 << 10;
pub(crate) const BLOCK_FRAMES: usize = 768;

/// # Safety
/// As for a [`BlocksFn`] with blocks of `N` bytes, and a schedule that starts with an `S`. `process` needs only the row's
/// features.
#[inline(always)]
pub(crate) unsafe fn all_blocks<S, N: BlockLength>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    process: unsafe fn(&S, Blocks<'_, '_, N>),
) {
    // SAFETY: the caller's promise.
    unsafe { process(&*schedule.cast(), Blocks::from_raw(input.cast(), output.cast(), blocks)) }
}

/// # Safety
/// As for a [`BlocksFn`] whose blocks are `B`, an array of bytes, and a schedule that starts with an `S`.
#[inline(always)]
pub(crate) unsafe fn each_block<S, B>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    mut process: impl FnMut(&S, B) -> B,
) {
    let (output, input) = (output.cast::<B>(), input.cast::<B>());
    for index in 0..blocks {
        // SAFETY: the caller's promise.
        unsafe { output.add(index).write(process(&*schedule.cast(), input.add(index).read())) };
    }
}

/// # Safety
/// As for `each_block`, in a row of this `WIDTH`.
#[inline(always)]
pub(crate) unsafe fn each_batch<S, const N: usize, const WIDTH: usize>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    process: impl FnMut(&S, [[u8; N]; WIDTH]) -> [[u8; N]; WIDTH],
) {
    // SAFETY: the caller's promise.
    unsafe { each_block(schedule, output, input, blocks / WIDTH, process) }
}

/// CBC encryption, with the chain in registers.
///
/// # Safety
/// As for a [`ModeFn`] with blocks of `N` bytes, 8 or 16, and a schedule that starts with an `S`.
#[inline(always)]
pub(crate) unsafe fn chain_blocks<S, const N: usize>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    iv: *mut u8,
    encrypt: impl Fn(&S, [u8; N]) -> [u8; N],
) {
    let (output, input, iv) = (output.cast::<[u8; N]>(), input.cast::<[u8; N]>(), iv.cast::<[u8; N]>());
    let block = |number: u128| *number.to_le_bytes().first_chunk().expect("a block has at most 16 bytes");
    // SAFETY: the caller's promise.
    unsafe {
        // As an array of bytes, the chain would be kept in a vector register or in memory.
        let mut chain = number(&iv.read());
        for index in 0..blocks {
            chain = number(&encrypt(&*schedule.cast(), block(chain ^ number(&input.add(index).read()))));
            output.add(index).write(block(chain));
        }
        iv.write(block(chain));
    }
}
