//! Lookups that read their whole table, for the constant-time key set-up and single blocks of Blowfish and CAST.

use crate::util::word_tables::{Lookup, scan_by_masks};

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::VectorScan;
        pub(crate) use x86_64::{AVX512_SCAN, ExpandFn, lent_encryption, lent_expansion};
    } else if #[cfg(aarch64_kernels)] {
        #[derive(Clone, Copy)]
        struct VectorScan;

        impl VectorScan {
            #[inline(always)]
            fn new(layouts: u8) -> Option<Self> {
                (layouts & VECTOR_SCAN != 0).then_some(Self)
            }

            #[inline(always)]
            fn get(self, table: &[u32; 256], index: u8) -> u32 {
                crate::util::neon::scan(table, index)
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

/// A layout bit for rows that prove AVX2, or NEON. The scan follows the rows and not the CPU, so that any newer CPU can
/// check it.
#[cfg(any(x86_64_kernels, aarch64_kernels))]
pub(crate) const VECTOR_SCAN: u8 = 1 << 4;

/// A scan that this CPU can run. `None` stands for the portable one.
#[derive(Clone, Copy)]
pub(crate) struct Scanned(Option<VectorScan>);

impl Scanned {
    /// The scan that these layouts name.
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
