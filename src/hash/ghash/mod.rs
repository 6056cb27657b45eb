//! GHASH, from NIST SP 800-38D, and POLYVAL, from RFC 8452. They share their kernels, which are all constant-time.

mod portable;
#[cfg(feature = "stand-in")]
pub(crate) mod raw;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64 as rows;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64 as rows;
    } else {
        mod rows {
            use super::{BareGhash, Ghash, Polyval, portable};
            use crate::engine::universal::UniversalRow;

            pub(super) static GHASH: &[UniversalRow<Ghash>] = &[portable::GHASH];
            pub(super) static BARE_GHASH: &[UniversalRow<BareGhash>] = &[portable::bare::<_, true>()];
            pub(super) static POLYVAL: &[UniversalRow<Polyval>] = &[portable::bare::<_, false>()];
        }
    }
}

use crate::engine::universal::ghash::Ghash;
use crate::engine::universal::polyval::Polyval;
use crate::engine::universal::{Functions, KernelsFor};
use crate::kernel::kernel_table;
use crate::util::blocks::Block;

type BareGhash = Ghash<Block>;

macro_rules! tables {
    ($($Table:ident: $Algorithm:ty = $rows:expr;)+) => {$(
        pub(crate) struct $Table;

        kernel_table!(algorithm: $Table, functions: Functions<$Algorithm>, rows: $rows, costs: GHASH);

        #[allow(unsafe_code)]
        // SAFETY: each row names its kernel's features and width.
        unsafe impl KernelsFor<$Algorithm> for $Table {}
    )+};
}

tables! {
    GhashAlgorithm: Ghash = rows::GHASH;
    BareGhashAlgorithm: BareGhash = rows::BARE_GHASH;
    PolyvalAlgorithm: Polyval = rows::POLYVAL;
}
