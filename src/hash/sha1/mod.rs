//! SHA-1.

mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::ROWS;
    } else {
        static ROWS: &[crate::engine::hash::HashRow] = &[portable::ROW];
    }
}

use crate::adapter::hash_type;
use crate::engine::hash::{Hash, HashFunctions, Padding, Saved, pad};
use crate::kernel::kernel_table;
use crate::util::words;

struct Sha1Algorithm;

kernel_table!(algorithm: Sha1Algorithm, functions: HashFunctions, rows: ROWS, costs: SHA1);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl Hash for Sha1Algorithm {
    type Word = u32;
    type State = [u32; 5];
    type Lanes<T: Copy + Default> = [T; 16];
    const BLOCK: usize = 64;

    #[inline(always)]
    fn end(_: &mut [u32; 5], tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
        pad::<Self, 8, true>(tail, blocks, padding)
    }

    #[inline(always)]
    fn write_digest(state: &[u32; 5], digest: &mut [u8]) {
        digest.copy_from_slice(&words::to_be::<5, 20>(*state));
    }
}

impl Saved for Sha1Algorithm {}

hash_type! {
    /// SHA-1 (FIPS 180-4), **for old formats only**, such as LUKS1 and the AES of ZIP archives.
    ///
    /// Its collisions are cheap to find, so do not use it for signatures or to identify data. No such attack is known
    /// on its HMAC or PBKDF2.
    pub struct Sha1(Sha1Algorithm);
    core: Sha1Core, block_size: U64, digest_size: U20, oid: "1.3.14.3.2.26",
    initial: [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0], saved_size: U28,
    constant_time: "Yes, with every kernel.",
}
