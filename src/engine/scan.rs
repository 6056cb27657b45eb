//! Lookups that read their whole table, for the constant-time key set-up and single blocks of Blowfish and CAST.

use crate::util::word_tables::{Lookup, scan_by_masks};

/// A layout bit for rows that prove AVX2. The scan follows the rows and not the CPU, so that any newer CPU can check it.
#[allow(dead_code, reason = "only x86-64 has such rows")]
pub(crate) const AVX2_SCAN: u8 = 1 << 4;
/// The same for AVX-512.
#[allow(dead_code, reason = "only x86-64 has such rows")]
pub(crate) const AVX512_SCAN: u8 = 1 << 5;

/// A scan that this CPU can run. `None` stands for the portable one.
#[derive(Clone, Copy)]
pub(crate) struct Scanned(Option<VectorScan>);

impl Scanned {
    /// The widest scan that these layouts name.
    #[inline(always)]
    pub fn new(layouts: u8) -> Self {
        Self(VectorScan::new(layouts))
    }
}

impl Lookup for Scanned {
    #[inline(always)]
    fn get(self, table: &[u32; 256], index: u8) -> u32 {
        match self.0 {
            Some(scan) => scan.get(table, index),
            None => scan_by_masks(table, index),
        }
    }
}

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        use crate::cpu::Features;
        use crate::kernel::abi::{assembly, assembly_fn, entry_point};
        use crate::kernel::lent_function;

        entry_point! {
            /// Gives word `index`, which is below 256.
            struct ScanFn = fn(table: &[u32; 256], index: u32) -> u32;
        }

        assembly! { files: ["word_tables/scan.S"] }

        /// This CPU has the function's features.
        #[derive(Clone, Copy)]
        struct VectorScan(ScanFn);

        impl VectorScan {
            #[inline]
            fn new(layouts: u8) -> Option<Self> {
                static SCANS: [(u8, Features, ScanFn); 2] = [
                    (AVX512_SCAN, Features::AVX512, assembly_fn!(scan_avx512)),
                    (AVX2_SCAN, Features::AVX2, assembly_fn!(scan_avx2)),
                ];
                lent_function(&SCANS, layouts).copied().map(Self)
            }

            #[inline(always)]
            fn get(self, table: &[u32; 256], index: u8) -> u32 {
                // SAFETY: the function is supported, and reads only the table.
                unsafe { self.0.invoke(table, index.into()) }
            }
        }
    } else {
        #[derive(Clone, Copy)]
        enum VectorScan {}

        impl VectorScan {
            fn new(_layouts: u8) -> Option<Self> {
                None
            }

            fn get(self, _: &[u32; 256], _: u8) -> u32 {
                match self {}
            }
        }
    }
}
