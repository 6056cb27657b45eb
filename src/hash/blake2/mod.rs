//! BLAKE2s and BLAKE2b, without a key.

pub(super) mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{BLAKE2B_ROWS, BLAKE2S_ROWS};
    } else {
        static BLAKE2S_ROWS: &[crate::engine::hash::HashRow] = &[portable::BLAKE2S_ROW];
        static BLAKE2B_ROWS: &[crate::engine::hash::HashRow] = &[portable::BLAKE2B_ROW];
    }
}

use crate::adapter::hash_type;
use crate::engine::hash::{Hash, HashFunctions, Padding};
use crate::kernel::kernel_table;
use crate::util::table;
use portable::{IV_B, IV_S};

/// A state is the chaining value, two words that count the bytes to the end of the next block, and a word of ones if
/// that block is the last.
macro_rules! algorithm {
    ($Algorithm:ident, word: $Word:ty, iv: $iv:ident, rows: $rows:ident, costs: $COSTS:ident) => {
        pub(crate) struct $Algorithm;

        kernel_table!(algorithm: $Algorithm, functions: HashFunctions, rows: $rows, costs: $COSTS);

        impl $Algorithm {
            pub const fn initial(digest_size: usize) -> [$Word; 11] {
                let mut state = table!(|at| if at < 8 { $iv[at] } else { 0 }; 0, 11);
                // The parameters: the digest's length, no key, and a tree of one node.
                state[0] ^= 0x0101_0000 | digest_size as $Word;
                state[8] = Self::BLOCK as $Word;
                state
            }
        }

        #[allow(unsafe_code)]
        // SAFETY: each row names its kernel's features and width.
        unsafe impl Hash for $Algorithm {
            type Word = $Word;
            type State = [$Word; 11];
            type Lanes<T: Copy + Default> = [T; 64 / size_of::<$Word>()];
            const CHAINING_WORDS: usize = 8;
            const BLOCK: usize = 16 * size_of::<$Word>();
            const HOLDS_LAST_BLOCK: bool = true;

            #[inline(always)]
            fn end(state: &mut Self::State, tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
                let length = u128::from(blocks) * Self::BLOCK as u128 + tail.len() as u128;
                state[8..].copy_from_slice(&[length as $Word, (length >> <$Word>::BITS) as $Word, !0]);
                padding[..Self::BLOCK].fill(0);
                padding[..tail.len()].copy_from_slice(tail);
                Self::BLOCK
            }

            #[inline(always)]
            fn write_digest(state: &Self::State, digest: &mut [u8]) {
                let bytes = table!(|at| state[at].to_le_bytes(); [0; size_of::<$Word>()], 8);
                digest.copy_from_slice(&bytes.as_flattened()[..digest.len()]);
            }
        }
    };
}

algorithm!(Blake2sAlgorithm, word: u32, iv: IV_S, rows: BLAKE2S_ROWS, costs: BLAKE2S256);
algorithm!(Blake2bAlgorithm, word: u64, iv: IV_B, rows: BLAKE2B_ROWS, costs: BLAKE2B512);

hash_type! {
    /// BLAKE2s-256 (RFC 7693), as in the headers of VeraCrypt volumes. In `hmac`, it takes `SimpleHmac`.
    pub struct Blake2s256(Blake2sAlgorithm);
    core: Blake2s256Core, block_size: U64, digest_size: U32, oid: "1.3.6.1.4.1.1722.12.2.8",
    initial: Blake2sAlgorithm::initial(32), buffer: Lazy,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// BLAKE2b-160 (RFC 7693), on the kernels of [`Blake2b512`].
    pub struct Blake2b160(Blake2bAlgorithm);
    core: Blake2b160Core, block_size: U128, digest_size: U20, oid: "1.3.6.1.4.1.1722.12.1.5",
    initial: Blake2bAlgorithm::initial(20), buffer: Lazy,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// BLAKE2b-256 (RFC 7693), on the kernels of [`Blake2b512`].
    pub struct Blake2b256(Blake2bAlgorithm);
    core: Blake2b256Core, block_size: U128, digest_size: U32, oid: "1.3.6.1.4.1.1722.12.1.8",
    initial: Blake2bAlgorithm::initial(32), buffer: Lazy,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// BLAKE2b-384 (RFC 7693), on the kernels of [`Blake2b512`].
    pub struct Blake2b384(Blake2bAlgorithm);
    core: Blake2b384Core, block_size: U128, digest_size: U48, oid: "1.3.6.1.4.1.1722.12.1.12",
    initial: Blake2bAlgorithm::initial(48), buffer: Lazy,
    constant_time: "Yes, with every kernel.",
}

hash_type! {
    /// BLAKE2b-512 (RFC 7693). In `hmac`, it takes `SimpleHmac`.
    pub struct Blake2b512(Blake2bAlgorithm);
    core: Blake2b512Core, block_size: U128, digest_size: U64, oid: "1.3.6.1.4.1.1722.12.1.16",
    initial: Blake2bAlgorithm::initial(64), buffer: Lazy,
    constant_time: "Yes, with every kernel.",
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hash::Hasher;
    use crate::kernel::Selection;

    /// As after 4 GiB. Each kernel that carries by itself must agree with one that is given the carry.
    #[test]
    fn the_counter_carries_into_its_high_word() {
        let state_after = |kernel: &str, mut state: [u32; 11], counter: [u32; 2], blocks: &[u8]| {
            state[8..10].copy_from_slice(&counter);
            let mut hasher = Hasher::<Blake2sAlgorithm>::new(Selection::alone(kernel).unwrap(), &state);
            hasher.update(blocks);
            hasher.state()
        };
        let (initial, last_before) = (Blake2sAlgorithm::initial(32), [64_u32.wrapping_neg(), 5]);
        let expected =
            state_after("portable", state_after("portable", initial, last_before, &[7; 64]), [0, 6], &[7; 64]);
        for kernel in Blake2s256::kernels().filter(|kernel| kernel.is_supported()) {
            assert_eq!(state_after(kernel.name(), initial, last_before, &[7; 128]), expected, "{}", kernel.name());
        }
    }
}
