//! The scans in assembly.

use super::VECTOR_SCAN;
use crate::cpu::Features;
use crate::engine::block::functions::BlocksFn;
use crate::kernel::abi::{assembly, assembly_fn, entry_point};
use crate::kernel::lent_function;
use crate::util::word_tables::{Sboxes, Tables};

/// A layout bit for rows that prove AVX-512.
pub(crate) const AVX512_SCAN: u8 = 1 << 5;

entry_point! {
    /// Gives word `index`, which is below 256.
    struct ScanFn = fn(table: &[u32; 256], index: u32) -> u32;
}

entry_point! {
    /// Writes each table's entries for the four bytes of `word`, from the most significant.
    struct PermuteFn = fn(tables: &Tables, word: u32, entries: &mut [[u32; 4]; 4]);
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

/// Tables that give all sixteen entries for a word in one pass. This CPU has the function's features.
#[derive(Clone, Copy)]
pub(crate) struct Permuted(&'static Tables, PermuteFn);

impl Permuted {
    #[inline]
    pub fn new(tables: &'static Tables, layouts: u8) -> Option<Self> {
        static SCANS: [(u8, Features, PermuteFn); 1] = [(AVX512_SCAN, Features::AVX512, assembly_fn!(scan_avx512))];
        lent_function(&SCANS, layouts).map(|function| Self(tables, *function))
    }
}

impl Sboxes for Permuted {
    type Index = [[u32; 4]; 4];

    #[inline(always)]
    fn index(self, x: u32) -> Self::Index {
        let mut entries = [[0; 4]; 4];
        // SAFETY: the function is supported, and touches only the tables and the entries.
        unsafe { self.1.invoke(self.0, x, &mut entries) };
        entries
    }

    #[inline(always)]
    fn entry(self, entries: &Self::Index, sbox: usize, byte: usize) -> u32 {
        entries[sbox][byte]
    }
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
