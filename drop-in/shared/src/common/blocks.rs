//! Blocks and runs of them, and the trait methods that take them.

use super::traits::cipher::inout::{InOut, InOutBuf};
use super::traits::{Array, Length};

pub type Block<N> = Array<u8, N>;

/// Blocks to read and to write, in place or apart.
pub type Blocks<'i, 'o, N> = InOutBuf<'i, 'o, Block<N>>;

/// The same as widecipher takes them.
pub type Bytes<'i, 'o> = widecipher::cipher::InOutBuf<'i, 'o, u8>;

#[allow(unsafe_code)]
#[inline(always)]
pub fn as_bytes<'i, 'o, N: Length>(blocks: Blocks<'i, 'o, N>) -> Bytes<'i, 'o> {
    let length = blocks.len() * N::USIZE;
    let (input, output) = blocks.into_raw();
    // SAFETY: a block is plain bytes, and both versions' buffers have the same rules.
    unsafe { Bytes::from_raw(input.cast(), output.cast(), length) }
}

#[allow(unsafe_code)]
#[inline(always)]
pub fn flattened<N: Length>(blocks: &[Block<N>]) -> &[u8] {
    // SAFETY: a block is plain bytes.
    unsafe { core::slice::from_raw_parts(blocks.as_ptr().cast(), size_of_val(blocks)) }
}

/// Those at the start of `bytes`.
#[allow(unsafe_code)]
#[inline(always)]
pub fn whole_blocks<N: Length>(bytes: &[u8]) -> &[Block<N>] {
    // SAFETY: a block is plain bytes.
    unsafe { core::slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len() / N::USIZE) }
}

#[allow(unsafe_code)]
#[inline(always)]
pub fn as_run<'i, 'o, N: Length>(block: InOut<'i, 'o, Block<N>>) -> Blocks<'i, 'o, N> {
    let (input, output) = block.into_raw();
    // SAFETY: `InOut` has the rules of an `InOutBuf` of one.
    unsafe { Blocks::from_raw(input, output, 1) }
}

/// The output alone, so that XORing keystream into it leaves the keystream.
#[inline(always)]
pub fn zeroed<'o>(data: Bytes<'_, 'o>) -> Bytes<'o, 'o> {
    let output = data.into_out();
    output.fill(0);
    output.into()
}

/// The whole blocks of `bytes`, and the rest.
#[inline(always)]
pub fn split_blocks<N: Length>(bytes: &mut [u8]) -> (&mut [Block<N>], &mut [u8]) {
    let (blocks, rest) = InOutBuf::from(bytes).into_chunks();
    (blocks.into_out(), rest.into_out())
}

#[inline(always)]
pub fn xor<N: Length>(a: &Block<N>, b: &Block<N>) -> Block<N> {
    let mut result = a.clone();
    // By words, or else the optimiser may keep each byte of a mode's state in a register of its own.
    let ((words, bytes), (other_words, other_bytes)) = (result.as_chunks_mut(), b.as_chunks());
    for (word, other) in words.iter_mut().zip(other_words) {
        *word = (u64::from_ne_bytes(*word) ^ u64::from_ne_bytes(*other)).to_ne_bytes();
    }
    bytes.iter_mut().zip(other_bytes).for_each(|(byte, other)| *byte ^= other);
    result
}

/// A block that is wiped on drop, with the feature `zeroize`.
#[derive(Clone)]
pub struct Wiped<N: Length>(pub Block<N>);

#[cfg(feature = "zeroize")]
impl<N: Length> Drop for Wiped<N> {
    #[inline]
    fn drop(&mut self) {
        self.0.fill(0);
        widecipher::cipher::zeroize::optimization_barrier(&self.0);
    }
}

/// The six methods of a cipher's or a mode's trait that take blocks. As provided, they would go through a backend.
macro_rules! block_methods {
    (
        receiver: $Receiver:ty, process: $process:expr,
        one: [$block_inout:ident, $block:ident, $block_b2b:ident],
        many: [$blocks_inout:ident, $blocks:ident, $blocks_b2b:ident],
    ) => {
        #[inline]
        fn $block_inout(self: $Receiver, block: cipher::inout::InOut<'_, '_, cipher::Block<Self>>) {
            $process(self, as_run(block));
        }

        #[inline]
        fn $block(self: $Receiver, block: &mut cipher::Block<Self>) {
            $process(self, as_run(block.into()));
        }

        #[inline]
        fn $block_b2b(self: $Receiver, input: &cipher::Block<Self>, output: &mut cipher::Block<Self>) {
            $process(self, as_run((input, output).into()));
        }

        #[inline]
        fn $blocks_inout(self: $Receiver, blocks: cipher::inout::InOutBuf<'_, '_, cipher::Block<Self>>) {
            $process(self, blocks);
        }

        #[inline]
        fn $blocks(self: $Receiver, blocks: &mut [cipher::Block<Self>]) {
            Self::$blocks_inout(self, blocks.into());
        }

        #[inline]
        fn $blocks_b2b(
            self: $Receiver,
            input: &[cipher::Block<Self>],
            output: &mut [cipher::Block<Self>],
        ) -> Result<(), cipher::inout::NotEqualError> {
            cipher::inout::InOutBuf::new(input, output).map(|blocks| Self::$blocks_inout(self, blocks))
        }
    };
}

pub(super) use block_methods;
