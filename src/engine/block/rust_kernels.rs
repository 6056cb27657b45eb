//! Entry points from functions in safe Rust, which must fit the row's schedule and block size.

use super::functions::{BlocksFn, ModeFn};
use super::{BlockFunctions, EntryPoints};
use crate::util::blocks::{BlockLength, Blocks, number};
use core::marker::PhantomData;

/// A schedule from which a kernel may read a `Part`. `starts_with!` implements this.
///
/// # Safety
/// It has a `Part` at its start.
pub(crate) unsafe trait StartsWith<Part> {}

// SAFETY: the whole is at the start.
unsafe impl<S> StartsWith<S> for S {}

/// Lets the kernels that read only the first field of an architecture's schedule stand in its rows.
macro_rules! starts_with {
    ($Schedule:ident, $field:ident: $Part:ty) => {
        const _: () = {
            assert!(core::mem::offset_of!($Schedule, $field) == 0);
            // A pointer, since a reference could be coerced.
            let _: fn(&$Schedule) -> *const $Part = |schedule| &raw const schedule.$field;
        };

        #[allow(unsafe_code)]
        // SAFETY: the field's place and type are checked above.
        unsafe impl $crate::engine::block::rust_kernels::StartsWith<$Part> for $Schedule {}
    };
}

/// A pointer `F` to an entry point that reads a schedule `S`, and takes blocks of `N` bytes.
///
/// Each constructor takes the function that the entry point calls too, so that the compiler compares their types.
pub(crate) struct Fitting<F, S, N>(F, PhantomData<fn(&S, N)>);

impl<F, S, N: BlockLength> Fitting<F, S, N> {
    pub const fn all_blocks<Part>(entry_point: F, _: unsafe fn(&Part, Blocks<'_, '_, N>)) -> Self
    where
        S: StartsWith<Part>,
    {
        Self(entry_point, PhantomData)
    }

    pub const fn each_block<Part, Block>(entry_point: F, _: unsafe fn(&Part, Block) -> Block) -> Self
    where
        S: StartsWith<Part>,
        N: BlockLength<ArrayType<u8> = Block>,
    {
        Self(entry_point, PhantomData)
    }

    pub const fn each_batch<Part, Block, const WIDTH: usize>(
        entry_point: F,
        _: unsafe fn(&Part, [Block; WIDTH]) -> [Block; WIDTH],
    ) -> Self
    where
        S: StartsWith<Part>,
        N: BlockLength<ArrayType<u8> = Block>,
    {
        Self(entry_point, PhantomData)
    }
}

impl<S, N> BlockFunctions<S, N> {
    pub const fn in_rust(encrypt: Fitting<BlocksFn, S, N>, decrypt: Fitting<BlocksFn, S, N>) -> Self {
        Self::promised(EntryPoints::unfused(encrypt.0, decrypt.0))
    }

    pub const fn with_cbc_encrypt(self, chain: Fitting<ModeFn, S, N>) -> Self {
        Self::promised(EntryPoints { cbc_encrypt: Some(chain.0), ..self.0 })
    }
}

/// From two `fn(&Schedule, Blocks<'_, '_, N>)`, which are safe on a CPU with the row's features. `frames` names one of
/// the constants below.
macro_rules! rust_blocks {
    (encrypt: $encrypt:expr, decrypt: $decrypt:expr, frames: $FRAMES:ident) => {
        $crate::engine::block::rust_kernels::rust_blocks!(@both all_blocks, $FRAMES, $encrypt, $decrypt)
    };
    (@both $driver:ident, $FRAMES:ident, $encrypt:expr, $decrypt:expr $(, $features:literal)?) => {
        $crate::engine::block::BlockFunctions::in_rust(
            $crate::engine::block::rust_kernels::rust_blocks!(@entry $driver, $FRAMES, $encrypt $(, $features)?),
            $crate::engine::block::rust_kernels::rust_blocks!(@entry $driver, $FRAMES, $decrypt $(, $features)?),
        )
    };
    (@entry $driver:ident, $FRAMES:ident, $function:expr $(, $features:literal)?) => {{
        use $crate::engine::block::rust_kernels::{$FRAMES, Fitting, $driver};
        $crate::kernel::abi::kernel_abi! {
            #[allow(unsafe_code)]
            $(#[target_feature(enable = $features)])?
            unsafe fn function(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize) {
                // SAFETY: the contract of `BlocksFn`, for the types that `Fitting` has compared.
                let work = move || unsafe { $driver(schedule, output, input, blocks, $function) };
                $crate::cpu::without_residue::<$FRAMES>(work)
            }
        }
        Fitting::$driver($crate::engine::block::functions::BlocksFn::new(function), $function)
    }};
}

/// From two safe `fn(&Schedule, [u8; N]) -> [u8; N]`, perhaps compiled for CPU features. It fuses CBC encryption.
macro_rules! rust_block_by_block {
    (encrypt: $encrypt:expr, decrypt: $decrypt:expr $(, target_features: $features:literal)?) => {{
        use $crate::engine::block::rust_kernels::{BLOCK_FRAMES, Fitting, chain_blocks, rust_blocks};
        $crate::kernel::abi::kernel_abi! {
            #[allow(unsafe_code)]
            $(#[target_feature(enable = $features)])?
            unsafe fn chain(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize, iv: *mut u8) {
                // SAFETY: the contract of `ModeFn`, for the types that `Fitting` has compared.
                let work = move || unsafe { chain_blocks(schedule, output, input, blocks, iv, $encrypt) };
                $crate::cpu::without_residue::<BLOCK_FRAMES>(work)
            }
        }
        rust_blocks!(@both each_block, BLOCK_FRAMES, $encrypt, $decrypt $(, $features)?)
            .with_cbc_encrypt(Fitting::each_block($crate::engine::block::functions::ModeFn::new(chain), $encrypt))
    }};
}

/// From two safe `fn(&Schedule, [[u8; N]; WIDTH]) -> [[u8; N]; WIDTH]`. `frames` names one of the constants below.
macro_rules! rust_batch_by_batch {
    (encrypt: $encrypt:expr, decrypt: $decrypt:expr, frames: $FRAMES:ident) => {
        $crate::engine::block::rust_kernels::rust_blocks!(@both each_batch, $FRAMES, $encrypt, $decrypt)
    };
}

pub(crate) use {rust_batch_by_batch, rust_block_by_block, rust_blocks, starts_with};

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
/// As for `each_block`.
#[inline(always)]
pub(crate) unsafe fn each_batch<S, const N: usize, const WIDTH: usize>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    process: impl FnMut(&S, [[u8; N]; WIDTH]) -> [[u8; N]; WIDTH],
) {
    assert!(blocks.is_multiple_of(WIDTH), "the row's width is not this function's");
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
