//! Drives a cipher's backend as the stock mode crates do: one block alone, whole batches, then the tail.

use std::marker::PhantomData;
use widecipher::cipher::{self, InOutBuf, array::ArraySize};
use widecipher::cipher04::{self, generic_array::ArrayLength};

/// A closure for both versions of `cipher`, over at least one block of `N` bytes.
pub struct Drive<'i, 'o, N>(InOutBuf<'i, 'o, u8>, PhantomData<N>);

impl<'i, 'o, N> Drive<'i, 'o, N> {
    pub fn new(data: InOutBuf<'i, 'o, u8>) -> Self {
        Self(data, PhantomData)
    }
}

macro_rules! drive {
    ($data:expr, $backend:ident, $block:ident, $batch:ident, $tail:ident) => {{
        let (mut first, rest) = $data.into_chunks().0.split_at(1);
        $backend.$block(first.get(0));
        let (batches, tail) = rest.into_chunks();
        batches.into_iter().for_each(|batch| $backend.$batch(batch));
        $backend.$tail(tail);
    }};
}

impl<N: ArraySize> cipher::BlockSizeUser for Drive<'_, '_, N> {
    type BlockSize = N;
}

impl<N: ArraySize> cipher::BlockCipherEncClosure for Drive<'_, '_, N> {
    fn call<B: cipher::BlockCipherEncBackend<BlockSize = N>>(self, backend: &B) {
        drive!(self.0, backend, encrypt_block, encrypt_par_blocks, encrypt_tail_blocks);
    }
}

impl<N: ArraySize> cipher::BlockCipherDecClosure for Drive<'_, '_, N> {
    fn call<B: cipher::BlockCipherDecBackend<BlockSize = N>>(self, backend: &B) {
        drive!(self.0, backend, decrypt_block, decrypt_par_blocks, decrypt_tail_blocks);
    }
}

impl<N: ArrayLength<u8>> cipher04::BlockSizeUser for Drive<'_, '_, N> {
    type BlockSize = N;
}

impl<N: ArrayLength<u8>> cipher04::BlockClosure for Drive<'_, '_, N> {
    fn call<B: cipher04::BlockBackend<BlockSize = N>>(self, backend: &mut B) {
        let length = self.0.len();
        let (input, output) = self.0.into_raw();
        // SAFETY: both versions of `InOutBuf` have the same rules.
        let data = unsafe { cipher04::inout::InOutBuf::from_raw(input, output, length) };
        drive!(data, backend, proc_block, proc_par_blocks, proc_tail_blocks);
    }
}
