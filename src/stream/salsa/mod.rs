//! Salsa20, its reduced forms, and XSalsa20.

pub(crate) mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::ROWS;
    } else {
        static ROWS: &[crate::engine::stream::StreamRow] = &[portable::ROW];
    }
}

use super::matrix::seekable::{Seekable, seekable_cipher};
use crate::engine::stream::StreamFunctions;
use crate::kernel::kernel_table;
use portable::Salsa;

kernel_table!(algorithm: Salsa, functions: StreamFunctions, rows: ROWS, costs: SALSA20);

seekable_cipher! {
    /// Salsa20/8, the quickest of the family, with a key of 16 or 32 bytes. Its margin of security is thin.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct Salsa8(Seekable<Salsa, 8, 64>);
    key_lengths: (16 | 32, "16 or 32"),
    iv_size: U8, iv_lengths: (8, "8"),
}

seekable_cipher! {
    /// Salsa20/12, from eSTREAM's portfolio, with a key of 16 or 32 bytes.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct Salsa12(Seekable<Salsa, 12, 64>);
    key_lengths: (16 | 32, "16 or 32"),
    iv_size: U8, iv_lengths: (8, "8"),
}

seekable_cipher! {
    /// Salsa20/20, as in KeePass databases, with a key of 16 or 32 bytes.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct Salsa20(Seekable<Salsa, 20, 64>);
    key_lengths: (16 | 32, "16 or 32"),
    iv_size: U8, iv_lengths: (8, "8"),
}

seekable_cipher! {
    /// Salsa20/20 with a 24-byte IV, as in NaCl. That is long enough to be chosen at random.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct XSalsa20(Seekable<Salsa, 20, 64>);
    key_lengths: (32, "32"),
    iv_size: U24, iv_lengths: (24, "24"),
}
