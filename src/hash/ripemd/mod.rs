//! RIPEMD-160.

mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else {
        static ROWS: &[crate::engine::hash::HashRow] = &[portable::ROW];
    }
}

use crate::adapter::hash_type;
use crate::engine::hash::{Hash, HashFunctions, Padding, Saved, pad};
use crate::kernel::kernel_table;
use crate::util::words;

struct Ripemd160Algorithm;

kernel_table!(algorithm: Ripemd160Algorithm, functions: HashFunctions, rows: ROWS, costs: RIPEMD160);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl Hash for Ripemd160Algorithm {
    type Word = u32;
    type State = [u32; 5];
    type Lanes<T: Copy + Default> = [T; 16];
    const BLOCK: usize = 64;

    #[inline(always)]
    fn end(_: &mut [u32; 5], tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
        pad::<Self, 8, false>(tail, blocks, padding)
    }

    #[inline(always)]
    fn write_digest(state: &[u32; 5], digest: &mut [u8]) {
        digest.copy_from_slice(&words::to_le::<5, 20>(*state));
    }
}

impl Saved for Ripemd160Algorithm {}

hash_type! {
    /// RIPEMD-160 (ISO/IEC 10118-3), as in the headers of TrueCrypt, VeraCrypt and LUKS volumes.
    pub struct Ripemd160(Ripemd160Algorithm);
    core: Ripemd160Core, block_size: U64, digest_size: U20, oid: "1.3.36.3.2.1",
    initial: [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0], saved_size: U28,
    constant_time: "Yes, with every kernel.",
}
