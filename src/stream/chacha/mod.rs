//! ChaCha20, its reduced forms, and XChaCha.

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
use portable::ChaCha;

kernel_table!(algorithm: ChaCha, functions: StreamFunctions, rows: ROWS, costs: CHACHA20);

seekable_cipher! {
    /// [`ChaCha20`] with 8 rounds, the quickest of the family. Its margin of security is thin.
    /// It seeks over all 2<sup>38</sup> bytes of its keystream.
    pub struct ChaCha8(Seekable<ChaCha, 8, 32>);
    key_lengths: (32, "32"),
    iv_size: U12, iv_lengths: (12, "12"),
}

seekable_cipher! {
    /// [`ChaCha20`] with 12 rounds.
    /// It seeks over all 2<sup>38</sup> bytes of its keystream.
    pub struct ChaCha12(Seekable<ChaCha, 12, 32>);
    key_lengths: (32, "32"),
    iv_size: U12, iv_lengths: (12, "12"),
}

seekable_cipher! {
    /// ChaCha20 as in RFC 8439, with a 12-byte IV and a 32-bit block counter that starts at 0.
    /// It seeks over all 2<sup>38</sup> bytes of its keystream.
    pub struct ChaCha20(Seekable<ChaCha, 20, 32>);
    key_lengths: (32, "32"),
    iv_size: U12, iv_lengths: (12, "12"),
}

seekable_cipher! {
    /// Bernstein's ChaCha20, as in OpenSSH, with an 8-byte IV and a 64-bit block counter.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct ChaCha20Legacy(Seekable<ChaCha, 20, 64>);
    key_lengths: (32, "32"),
    iv_size: U8, iv_lengths: (8, "8"),
}

seekable_cipher! {
    /// [`XChaCha20`] with 8 rounds. Its margin of security is thin.
    /// It seeks over all 2<sup>38</sup> bytes of its keystream.
    pub struct XChaCha8(Seekable<ChaCha, 8, 32>);
    key_lengths: (32, "32"),
    iv_size: U24, iv_lengths: (24, "24"),
}

seekable_cipher! {
    /// [`XChaCha20`] with 12 rounds, as in Adiantum.
    /// It seeks over all 2<sup>38</sup> bytes of its keystream.
    pub struct XChaCha12(Seekable<ChaCha, 12, 32>);
    key_lengths: (32, "32"),
    iv_size: U24, iv_lengths: (24, "24"),
}

seekable_cipher! {
    /// [`ChaCha20`] with a 24-byte IV, which is long enough to be chosen at random.
    /// It seeks over all 2<sup>38</sup> bytes of its keystream.
    pub struct XChaCha20(Seekable<ChaCha, 20, 32>);
    key_lengths: (32, "32"),
    iv_size: U24, iv_lengths: (24, "24"),
}
