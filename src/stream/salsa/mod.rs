//! Salsa20, its reduced forms, and XSalsa20.

mod portable;
#[cfg(feature = "stand-in")]
pub(crate) mod raw;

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

use crate::adapter::{KeyedStream, keystream_methods, stream_cipher};
use crate::engine::keystream::{Generator, Seek};
use crate::engine::stream::{Running, State, StreamFunctions};
use crate::kernel::{Selection, kernel_table};
use crate::util::blocks::Blocks;
use cipher::Array;
use cipher::consts::U64;
use portable::{Matrix, Rounds};

kernel_table!(algorithm: Matrix, functions: StreamFunctions, rows: ROWS, costs: SALSA20);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and touches only the matrix and its blocks.
unsafe impl State for Matrix {
    type BlockSize = U64;
}

#[derive(Clone)]
struct Salsa<const ROUNDS: u32> {
    running: Running<Matrix>,
    /// Unlike the counter in the matrix, this can tell the end of the keystream from its start.
    position: u128,
}

impl<const ROUNDS: u32> KeyedStream for Salsa<ROUNDS> {
    type State = Matrix;

    #[inline(always)]
    fn new(key: &[u8], iv: &[u8], selection: Selection<Matrix>) -> Self {
        Self { running: Running { state: Matrix::new(key, iv, const { Rounds::of(ROUNDS) }), selection }, position: 0 }
    }

    fn selection(&self) -> Selection<Matrix> {
        self.running.selection
    }
}

impl<const ROUNDS: u32> Generator for Salsa<ROUNDS> {
    type BlockSize = U64;

    #[inline(always)]
    fn apply(&mut self, blocks: Blocks<'_, '_, U64>, next: Option<&mut Array<u8, U64>>) {
        self.position += (blocks.len() + usize::from(next.is_some())) as u128;
        self.running.apply(blocks, next);
    }

    #[inline]
    fn remaining(&self) -> u128 {
        Self::LIMIT.saturating_sub(self.position)
    }
}

impl<const ROUNDS: u32> Seek for Salsa<ROUNDS> {
    const LIMIT: u128 = 1 << 64;

    fn position(&self) -> u128 {
        self.position
    }

    #[inline]
    fn set_position(&mut self, blocks: u128) {
        self.position = blocks;
        self.running.state.set_counter(blocks as u64);
    }
}

stream_cipher! {
    /// Salsa20/8, the quickest of the family, with a key of 16 or 32 bytes. Its margin of security is thin.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct Salsa8(Salsa<8>);
    key_size: U32, key_lengths: (16 | 32, "16 or 32"),
    iv_size: U8, iv_lengths: (8, "8"),
    constant_time: "Yes, with every kernel.",
}

impl cipher::StreamCipherSeek for Salsa8 {
    keystream_methods!(StreamCipherSeek);
}

stream_cipher! {
    /// Salsa20/12, from eSTREAM's portfolio, with a key of 16 or 32 bytes.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct Salsa12(Salsa<12>);
    key_size: U32, key_lengths: (16 | 32, "16 or 32"),
    iv_size: U8, iv_lengths: (8, "8"),
    constant_time: "Yes, with every kernel.",
}

impl cipher::StreamCipherSeek for Salsa12 {
    keystream_methods!(StreamCipherSeek);
}

stream_cipher! {
    /// Salsa20/20, as in KeePass databases, with a key of 16 or 32 bytes.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct Salsa20(Salsa<20>);
    key_size: U32, key_lengths: (16 | 32, "16 or 32"),
    iv_size: U8, iv_lengths: (8, "8"),
    constant_time: "Yes, with every kernel.",
}

impl cipher::StreamCipherSeek for Salsa20 {
    keystream_methods!(StreamCipherSeek);
}

stream_cipher! {
    /// Salsa20/20 with a 24-byte IV, as in NaCl. That is long enough to be chosen at random.
    /// It seeks over all 2<sup>70</sup> bytes of its keystream.
    pub struct XSalsa20(Salsa<20>);
    key_size: U32, key_lengths: (32, "32"),
    iv_size: U24, iv_lengths: (24, "24"),
    constant_time: "Yes, with every kernel.",
}

impl cipher::StreamCipherSeek for XSalsa20 {
    keystream_methods!(StreamCipherSeek);
}
