//! Whirlpool.

mod bitsliced;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else {
        static ROWS: &[crate::engine::hash::HashRow] = &[portable::ROW, bitsliced::ROW];
    }
}

use crate::adapter::hash_type;
use crate::engine::hash::{Hash, HashFunctions, Padding, Saved, pad};
use crate::kernel::kernel_table;

struct WhirlpoolAlgorithm;

kernel_table!(algorithm: WhirlpoolAlgorithm, functions: HashFunctions, rows: ROWS, costs: WHIRLPOOL);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl Hash for WhirlpoolAlgorithm {
    type Word = u64;
    type State = [u64; 8];
    type Lanes<T: Copy + Default> = [T; 8];
    const BLOCK: usize = 64;

    #[inline(always)]
    fn end(_: &mut [u64; 8], tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
        pad::<Self, 32, true>(tail, blocks, padding)
    }

    #[inline(always)]
    fn write_digest(state: &[u64; 8], digest: &mut [u8]) {
        digest.as_chunks_mut().0.iter_mut().zip(state).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    }
}

impl Saved for WhirlpoolAlgorithm {
    const TOO_MANY_BLOCKS: u64 = 1 << 63;
}

hash_type! {
    /// Whirlpool in its final version (ISO/IEC 10118-3), as in the headers of TrueCrypt, VeraCrypt and LUKS volumes.
    pub struct Whirlpool(WhirlpoolAlgorithm);
    core: WhirlpoolCore, block_size: U64, digest_size: U64, oid: "1.0.10118.3.0.55",
    initial: [0; 8], saved_size: U72,
    constant_time: "Yes, on every CPU. Without AVX2, tables are quicker, and leak through the cache. Only \
        `new_variable_time`, the methods that name a kernel and `--cfg widecipher_variable_time` select them.",
}
