//! A lookup that reads its whole table, for the constant-time key set-up of Blowfish and CAST.

use crate::cpu::proof::Proof;
use crate::util::word_tables::Lookup;

/// Proof that this CPU has such a lookup.
#[derive(Clone, Copy)]
pub(crate) struct Scanned(Needed);

impl Proof for Scanned {
    #[inline(always)]
    fn detect() -> Option<Self> {
        Needed::detect().map(Self)
    }
}

impl Lookup for Scanned {
    #[inline(always)]
    fn get(self, table: &[u32; 256], index: u8) -> u32 {
        scan(self.0, table, index)
    }
}

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        use crate::cpu::proof::Avx512 as Needed;
        use crate::kernel::abi::{assembly, assembly_fn, entry_point};

        entry_point! {
            /// Gives word `index`, which is below 256.
            struct ScanFn = fn(table: &[u32; 256], index: u32) -> u32;
        }

        assembly! { files: ["word_tables/scan.S"] }

        #[inline(always)]
        fn scan(_: Needed, table: &[u32; 256], index: u8) -> u32 {
            static SCAN: ScanFn = assembly_fn!(scan_table);
            // SAFETY: the token proves AVX-512, and the function reads only the table.
            unsafe { SCAN.invoke(table, index.into()) }
        }
    } else {
        use crate::cpu::proof::Never as Needed;

        fn scan(never: Needed, _: &[u32; 256], _: u8) -> u32 {
            match never {}
        }
    }
}
