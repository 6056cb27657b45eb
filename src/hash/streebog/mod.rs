//! Streebog.

mod bitsliced;
mod constants;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::ROWS;
    } else {
        static ROWS: &[crate::engine::hash::HashRow] = &[portable::ROW, bitsliced::ROW];
    }
}

use crate::adapter::hash_type;
use crate::engine::hash::{Hash, HashFunctions, Padding, Saved, restore_words, save_words};
use crate::kernel::kernel_table;
use crate::util::bitslice::LOW_BITS;
use crate::util::table;

/// The chaining value, two counters and the checksum.
type State = [u64; 18];

/// How many blocks have been compressed. Each takes the number of bits before it, except as `COUNTED` says.
const BLOCKS: usize = 8;
/// How many blocks take that number. The two after them, which are the length and the checksum, take zero.
const COUNTED: usize = 9;
/// The first of eight words.
const CHECKSUM: usize = 10;

const fn initial(row: u64) -> State {
    let mut state = table!(|at| if at < 8 { row } else { 0 }; 0, 18);
    state[COUNTED] = u64::MAX;
    state
}

/// Modulo 2^512.
#[inline(always)]
fn add(sum: &mut [u64], block: &[u8]) {
    let mut carry = 0;
    for (word, bytes) in sum.iter_mut().zip(block.as_chunks().0) {
        carry = (carry >> 64) + u128::from(*word) + u128::from(u64::from_le_bytes(*bytes));
        *word = carry as u64;
    }
}

struct StreebogAlgorithm;

kernel_table!(algorithm: StreebogAlgorithm, functions: HashFunctions, rows: ROWS, costs: STREEBOG512);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width.
unsafe impl Hash for StreebogAlgorithm {
    type Word = u64;
    type State = State;
    type Lanes<T: Copy + Default> = [T; 6];
    const CHAINING_WORDS: usize = 8;
    const BLOCK: usize = 64;

    #[inline(always)]
    fn add_to_checksum(state: &mut State, whole_blocks: &[u8]) {
        whole_blocks.chunks_exact(64).for_each(|block| add(&mut state[CHECKSUM..], block));
    }

    #[inline(always)]
    fn end(state: &mut State, tail: &[u8], blocks: u64, padding: &mut Padding) -> usize {
        let mut sum: [u64; 8] = table!(|at| state[CHECKSUM + at]; 0, 8);
        padding[..128].fill(0);
        padding[..tail.len()].copy_from_slice(tail);
        padding[tail.len()] = 1;
        add(&mut sum, &padding[..64]);
        padding[64..72].copy_from_slice(&(blocks << 9 | (8 * tail.len() as u64)).to_le_bytes());
        save_words::<Self>(&sum, &mut padding[128..]);
        state[COUNTED] = blocks + 1;
        192
    }

    /// The shorter digest is the end of the longer.
    #[inline(always)]
    fn write_digest(state: &State, digest: &mut [u8]) {
        save_words::<Self>(&state[8 - digest.len() / 8..8], digest);
    }
}

/// The `streebog` crate saves three numbers of 512 bits: the chaining value, the count of bits, and the checksum.
impl Saved for StreebogAlgorithm {
    fn save(state: &State, blocks: u64, saved: &mut [u8]) {
        let rest = save_words::<Self>(&state[..8], saved);
        let rest = save_words::<Self>(&[blocks << 9, 0, 0, 0, 0, 0, 0, 0], rest);
        save_words::<Self>(&state[CHECKSUM..], rest);
    }

    fn restore(state: &mut State, saved: &[u8]) -> Option<u64> {
        let mut bits = [0; 8];
        let rest = restore_words::<Self>(&mut state[..8], saved)?;
        let rest = restore_words::<Self>(&mut bits, rest)?;
        restore_words::<Self>(&mut state[CHECKSUM..], rest)?;
        state[BLOCKS] = bits[0] >> 9;
        (bits == [state[BLOCKS] << 9, 0, 0, 0, 0, 0, 0, 0]).then_some(state[BLOCKS])
    }
}

hash_type! {
    /// Streebog-256 (GOST R 34.11-2012, RFC 6986), on the kernels of [`Streebog512`].
    pub struct Streebog256(StreebogAlgorithm);
    core: Streebog256Core, block_size: U64, digest_size: U32, oid: "1.2.643.7.1.1.2.2",
    initial: initial(LOW_BITS), saved_size: U192,
    constant_time: "Yes, as [`Streebog512`] is.",
}

hash_type! {
    /// Streebog-512 (GOST R 34.11-2012, RFC 6986), as in the headers of VeraCrypt volumes.
    pub struct Streebog512(StreebogAlgorithm);
    core: Streebog512Core, block_size: U64, digest_size: U64, oid: "1.2.643.7.1.1.2.3",
    initial: initial(0), saved_size: U192,
    constant_time: "Yes, on every CPU. Tables can be quicker, and leak through the cache. Only `new_variable_time`, \
        the methods that name a kernel and `--cfg widecipher_variable_time` select them.",
}
