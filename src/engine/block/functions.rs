//! A block cipher kernel's entry points, and the types that tie them to their cipher.

use super::{Algorithm, FusedAead};
use crate::kernel::Row;
use crate::kernel::abi::entry_point;
use core::marker::PhantomData;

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

/// The optional ones are the modes that a kernel does itself.
pub(crate) struct EntryPoints {
    pub encrypt: BlocksFn,
    pub decrypt: BlocksFn,
    /// For whole batches. The counter is the last two bytes of `state`, big-endian, and `state` is not written. Blocks
    /// after a wrap of the counter may come out wrong.
    pub ctr: Option<ModeFn>,
    /// With the same counter. A row that has this needs no `ctr`.
    pub ctr_any: Option<CtrFn>,
    /// Beside `ctr_any`. Like `ctr`, but from a counter that is a multiple of the width, and quicker only on long input.
    pub ctr_long: Option<ModeFn>,
    /// Like `ctr_any`, but the counter is the first four bytes, little-endian. It wraps in those, and steers no branch.
    pub ctr_little_endian: Option<CtrFn>,
    /// Takes any count whatever the row's width, and leaves the last ciphertext block in `state`.
    /// It is used from the row that does single blocks, and serves CFB encryption too.
    pub cbc_encrypt: Option<ModeFn>,
    /// The same, but it writes only `state`, and `output` is null.
    pub cbc_mac: Option<ModeFn>,
    /// Leaves the last ciphertext block in `state`.
    pub cbc_decrypt: Option<ModeFn>,
    /// `state` is the ciphertext block before the first, and becomes the last.
    pub cfb_decrypt: Option<ModeFn>,
    pub xts_encrypt: Option<XtsFn>,
    pub xts_decrypt: Option<XtsFn>,
    pub masked_encrypt: Option<MaskedFn>,
    pub masked_decrypt: Option<MaskedFn>,
    pub aead: Option<FusedAead>,
}

impl EntryPoints {
    pub const fn unfused(encrypt: BlocksFn, decrypt: BlocksFn) -> Self {
        Self {
            encrypt,
            decrypt,
            ctr: None,
            ctr_any: None,
            ctr_long: None,
            ctr_little_endian: None,
            cbc_encrypt: None,
            cbc_mac: None,
            cbc_decrypt: None,
            cfb_decrypt: None,
            xts_encrypt: None,
            xts_decrypt: None,
            masked_encrypt: None,
            masked_decrypt: None,
            aead: None,
        }
    }

    #[inline(always)]
    pub(super) fn direction<const DECRYPT: bool>(&self) -> BlocksFn {
        if DECRYPT { self.decrypt } else { self.encrypt }
    }
}

/// Entry points that read a schedule `S`, and take blocks of `N` bytes.
#[repr(transparent)]
pub(crate) struct BlockFunctions<S, N>(pub(super) EntryPoints, PhantomData<fn(&S, N)>);

pub(crate) type BlockRow<S, N> = Row<BlockFunctions<S, N>>;

impl<S, N> BlockFunctions<S, N> {
    /// For assembly, and Rust on raw pointers. The `unsafe impl` of their [`Algorithm`] promises that they fit these
    /// types. The compiler checks that for the kernels of [`rust_kernels`](super::rust_kernels).
    pub const fn promised(entry_points: EntryPoints) -> Self {
        Self(entry_points, PhantomData)
    }

    /// Adds a function for which the same promise is made.
    #[cfg(aarch64_kernels)]
    pub const fn with_ctr(self, ctr: Option<ModeFn>) -> Self {
        Self::promised(EntryPoints { ctr, ..self.0 })
    }
}

/// Rows that fit `A`, without their types, so that the code over them is compiled only once.
pub(crate) const fn rows_of<A: Algorithm>(rows: &[BlockRow<A::Schedule, A::BlockSize>]) -> &[Row<EntryPoints>] {
    // SAFETY: a row has the layout of C, and `BlockFunctions` is transparent.
    unsafe { core::slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) }
}

/// `kernel_table!` for a block cipher. It does not build unless the rows have the cipher's schedule and block size.
macro_rules! block_table {
    (algorithm: $Algorithm:ty, rows: $rows:path, costs: $COSTS:ident) => {
        $crate::kernel::kernel_table! {
            algorithm: $Algorithm, functions: $crate::engine::block::EntryPoints,
            rows: $crate::engine::block::functions::rows_of::<$Algorithm>($rows), costs: $COSTS,
        }
    };
}

pub(crate) use block_table;

/// The assembly functions `<symbol>_encrypt` and `<symbol>_decrypt`, and `<symbol>_<mode>` for each mode that it fuses.
#[cfg(x86_64_kernels)]
macro_rules! assembly_blocks {
    (symbol: $symbol:ident $(, fuses: [$($mode:ident),+])? $(, aead: $aead:expr)?) => {
        $crate::engine::block::BlockFunctions::promised($crate::engine::block::EntryPoints {
            $($($mode: Some($crate::kernel::abi::assembly_fn!($symbol, $mode)),)+)?
            $(aead: $aead,)?
            ..$crate::engine::block::EntryPoints::unfused(
                $crate::kernel::abi::assembly_fn!($symbol, encrypt),
                $crate::kernel::abi::assembly_fn!($symbol, decrypt),
            )
        })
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
