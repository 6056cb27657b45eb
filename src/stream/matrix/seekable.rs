//! A keystream that knows its position and its end, and the public types around it.

use super::{Family, Matrix, Rounds};
use crate::adapter::KeyedStream;
use crate::engine::keystream::{Generator, Seek};
use crate::engine::stream::Running;
use crate::kernel::Selection;
use crate::util::blocks::Blocks;
use cipher::Array;
use cipher::consts::U64;

#[derive(Clone)]
pub(crate) struct Seekable<F, const ROUNDS: u32, const COUNTER_BITS: u32> {
    running: Running<Matrix<F>>,
    /// Unlike the counter in the matrix, this can tell the end of the keystream from its start.
    position: u128,
}

impl<F: Family, const ROUNDS: u32, const COUNTER_BITS: u32> KeyedStream for Seekable<F, ROUNDS, COUNTER_BITS> {
    type State = Matrix<F>;

    #[inline(always)]
    fn new(key: &[u8], iv: &[u8], selection: Selection<Matrix<F>>) -> Self {
        Self { running: Running { state: Matrix::new(key, iv, const { Rounds::of(ROUNDS) }), selection }, position: 0 }
    }

    fn selection(&self) -> Selection<Matrix<F>> {
        self.running.selection
    }
}

impl<F: Family, const ROUNDS: u32, const COUNTER_BITS: u32> Generator for Seekable<F, ROUNDS, COUNTER_BITS> {
    type BlockSize = U64;

    #[inline(always)]
    fn apply(&mut self, blocks: Blocks<'_, '_, U64>, next: Option<&mut Array<u8, U64>>) {
        let end = self.position + (blocks.len() + usize::from(next.is_some())) as u128;
        // The unchecked methods get here too, and past the end they would give the keystream of another nonce.
        assert!(COUNTER_BITS == 64 || end <= Self::LIMIT, "end of keystream reached");
        self.position = end;
        self.running.apply(blocks, next);
    }

    #[inline]
    fn remaining(&self) -> u128 {
        Self::LIMIT.saturating_sub(self.position)
    }
}

impl<F: Family, const ROUNDS: u32, const COUNTER_BITS: u32> Seek for Seekable<F, ROUNDS, COUNTER_BITS> {
    const LIMIT: u128 = 1 << COUNTER_BITS;

    fn position(&self) -> u128 {
        self.position
    }

    #[inline]
    fn set_position(&mut self, blocks: u128) {
        // Moving by the difference keeps a nonce in the high word, and undoes the carry that the last block leaves there.
        let distance = blocks.wrapping_sub(self.position) as u64;
        self.running.state.set_counter(self.running.state.counter().wrapping_add(distance));
        self.position = blocks;
    }
}

/// `stream_cipher!` for a [`Seekable`].
macro_rules! seekable_cipher {
    (
        $(#[$meta:meta])*
        pub struct $Name:ident($Generator:ty);
        key_lengths: $key_lengths:tt,
        iv_size: $IvSize:ident, iv_lengths: $iv_lengths:tt,
    ) => {
        $crate::adapter::stream_cipher! {
            $(#[$meta])*
            pub struct $Name($Generator);
            key_size: U32, key_lengths: $key_lengths,
            iv_size: $IvSize, iv_lengths: $iv_lengths,
            constant_time: "Yes, with every kernel.",
        }

        impl cipher::StreamCipherSeek for $Name {
            $crate::adapter::keystream_methods!(StreamCipherSeek);
        }
    };
}

pub(crate) use seekable_cipher;
