//! The scan in assembly, and what the kernels for AVX-512 lend to key set-up in its place.

use super::VECTOR_SCAN;
use crate::cpu::Features;
use crate::engine::block::functions::BlocksFn;
use crate::kernel::abi::{assembly, assembly_fn, entry_point};
use crate::kernel::lent_function;

/// A layout bit for rows that prove AVX-512.
pub(crate) const AVX512_SCAN: u8 = 1 << 5;

entry_point! {
    /// Gives word `index`, which is below 256.
    struct ScanFn = fn(table: &[u32; 256], index: u32) -> u32;
}

entry_point! {
    /// Writes the words from which a cipher's subkeys are taken, from those of its key.
    pub(crate) struct ExpandFn = fn(key: *const u32, results: *mut u32);
}

assembly! { files: ["word_tables/scan.S"] }

/// This CPU has the function's features.
#[derive(Clone, Copy)]
pub(super) struct VectorScan(ScanFn);

impl VectorScan {
    #[inline]
    pub fn new(layouts: u8) -> Option<Self> {
        static SCANS: [(u8, Features, ScanFn); 1] = [(VECTOR_SCAN, Features::AVX2, assembly_fn!(scan_avx2))];
        lent_function(&SCANS, layouts).copied().map(Self)
    }

    #[inline(always)]
    pub fn get(self, table: &[u32; 256], index: u8) -> u32 {
        // SAFETY: the function is supported, and reads only the table.
        unsafe { self.0.invoke(table, index.into()) }
    }
}

/// The results of the [`lent_function`] among these.
///
/// # Safety
/// On a CPU with its features, each function reads `WORDS` words, and writes `ROWS` times eight.
#[inline(always)]
pub(crate) unsafe fn lent_expansion<const WORDS: usize, const ROWS: usize>(
    functions: &'static [(u8, Features, ExpandFn)],
    layouts: u8,
    key: &[u32; WORDS],
) -> Option<[[u32; 8]; ROWS]> {
    let (function, mut results) = (lent_function(functions, layouts)?, [[0; 8]; ROWS]);
    // SAFETY: the caller's promise, and the CPU has the features.
    unsafe { function.invoke(key.as_ptr(), results.as_mut_ptr().cast()) };
    Some(results)
}

/// The [`lent_function`] among these, as a safe closure that encrypts one block under a schedule that is still being made.
///
/// # Safety
/// On a CPU with its features, each function takes one block of two words, and reads only an `S` of any value.
#[inline(always)]
pub(crate) unsafe fn lent_encryption<S>(
    functions: &'static [(u8, Features, BlocksFn)],
    layouts: u8,
) -> Option<impl Fn(&S, [u32; 2]) -> [u32; 2]> {
    let function = lent_function(functions, layouts)?;
    Some(|schedule: &S, mut block: [u32; 2]| {
        let bytes = block.as_mut_ptr().cast();
        // SAFETY: the caller's promise, and the CPU has the features.
        unsafe { function.invoke(core::ptr::from_ref(schedule).cast(), bytes, bytes, 1) };
        block
    })
}
