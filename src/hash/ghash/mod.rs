//! GHASH, from NIST SP 800-38D. Only GCM uses it, and every kernel is constant-time.

mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::ROWS;
    } else {
        static ROWS: &[crate::engine::universal::UniversalRow<Ghash>] = &[portable::ROW];
    }
}

use crate::engine::universal::ghash::Ghash;
use crate::engine::universal::{Functions, KernelsFor};
use crate::kernel::kernel_table;

pub(crate) struct GhashAlgorithm;

kernel_table!(algorithm: GhashAlgorithm, functions: Functions<Ghash>, rows: ROWS, costs: GHASH);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl KernelsFor<Ghash> for GhashAlgorithm {}
