//! SHA-256 and SHA-512, and their truncated forms SHA-224 and SHA-384.

mod constants;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{SHA256_ROWS, SHA512_ROWS};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::{SHA256_ROWS, SHA512_ROWS};
    } else {
        static SHA256_ROWS: &[crate::engine::hash::HashRow] = &[portable::SHA256_ROW];
        static SHA512_ROWS: &[crate::engine::hash::HashRow] = &[portable::SHA512_ROW];
    }
}

use crate::adapter::hash_type;
use crate::engine::hash::{Hash, HashFunctions, Padding, Saved, pad};
use crate::kernel::kernel_table;
use crate::util::{store_whole, words};
use constants::{INITIAL_224, INITIAL_256, INITIAL_384, INITIAL_512};

struct Sha256Algorithm;

kernel_table!(algorithm: Sha256Algorithm, functions: HashFunctions, rows: SHA256_ROWS, costs: SHA256);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl Hash for Sha256Algorithm {
    type Word = u32;
    type State = [u32; 8];
    type Lanes<T: Copy + Default> = [T; 16];
    const BLOCK: usize = 64;

    #[inline(always)]
    fn end(_: &mut [u32; 8], tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
        pad::<Self, 8, true>(tail, blocks, padding)
    }

    #[inline(always)]
    fn write_digest(state: &[u32; 8], digest: &mut [u8]) {
        let (halves, rest) = digest.as_chunks_mut();
        for (bytes, words) in halves.iter_mut().zip(state.as_chunks::<4>().0) {
            store_whole(bytes, u128::from_le_bytes(words::to_be(*words)));
        }
        // SHA-224 ends within the second half.
        if let [fifth, sixth, seventh] = rest.as_chunks_mut().0 {
            (*fifth, *sixth, *seventh) = (state[4].to_be_bytes(), state[5].to_be_bytes(), state[6].to_be_bytes());
        }
    }
}

impl Saved for Sha256Algorithm {}

struct Sha512Algorithm;

kernel_table!(algorithm: Sha512Algorithm, functions: HashFunctions, rows: SHA512_ROWS, costs: SHA512);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl Hash for Sha512Algorithm {
    type Word = u64;
    type State = [u64; 8];
    type Lanes<T: Copy + Default> = [T; 8];
    const BLOCK: usize = 128;

    #[inline(always)]
    fn end(_: &mut [u64; 8], tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
        pad::<Self, 16, true>(tail, blocks, padding)
    }

    #[inline(always)]
    fn write_digest(state: &[u64; 8], digest: &mut [u8]) {
        digest.as_chunks_mut().0.iter_mut().zip(state).for_each(|(bytes, word)| *bytes = word.to_be_bytes());
    }
}

impl Saved for Sha512Algorithm {
    const TOO_MANY_BLOCKS: u64 = 1 << 63;
}

hash_type! {
    /// SHA-224 (FIPS 180-4), on the kernels of [`Sha256`].
    pub struct Sha224(Sha256Algorithm);
    core: Sha224Core, block_size: U64, digest_size: U28, oid: "2.16.840.1.101.3.4.2.4",
    initial: INITIAL_224, saved_size: U40,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// SHA-256 (FIPS 180-4), for one message or, with `digest_many`, for many side by side.
    pub struct Sha256(Sha256Algorithm);
    core: Sha256Core, block_size: U64, digest_size: U32, oid: "2.16.840.1.101.3.4.2.1",
    initial: INITIAL_256, saved_size: U40,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// SHA-384 (FIPS 180-4), on the kernels of [`Sha512`].
    pub struct Sha384(Sha512Algorithm);
    core: Sha384Core, block_size: U128, digest_size: U48, oid: "2.16.840.1.101.3.4.2.2",
    initial: INITIAL_384, saved_size: U80,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// SHA-512 (FIPS 180-4), for one message or, with `digest_many`, for many side by side.
    pub struct Sha512(Sha512Algorithm);
    core: Sha512Core, block_size: U128, digest_size: U64, oid: "2.16.840.1.101.3.4.2.3",
    initial: INITIAL_512, saved_size: U80,
    constant_time: "Yes, with every kernel.",
}
