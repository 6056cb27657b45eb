//! The modes on a cipher that a stand-in has found to be ours. Data is whole blocks, and a state is one.

use super::ctr::Counter;
use crate::adapter::direct::{BySize, Direct, whole_block};
use crate::util::blocks::Block;
use cipher::{Array, InOutBuf};

/// Evaluates `$work` for either size of block, with the bytes of `$data` as blocks.
macro_rules! on_blocks {
    ($direct:ident, $data:ident, |$cipher:ident| $work:expr) => {
        match $direct.0 {
            BySize::Narrow($cipher) => {
                let $data = $data.into_chunks().0;
                $work
            }
            BySize::Wide($cipher) => {
                let $data = $data.into_chunks().0;
                $work
            }
        }
    };
}

impl<const DECRYPT: bool> Direct<'_, DECRYPT> {
    /// Each block by itself.
    #[inline(always)]
    pub fn ecb(self, data: InOutBuf<'_, '_, u8>) {
        on_blocks!(self, data, |cipher| cipher.process::<DECRYPT>(data))
    }

    /// `chain` is the ciphertext block before the first, and becomes the last.
    #[inline(always)]
    pub fn cbc(self, data: InOutBuf<'_, '_, u8>, chain: &mut [u8]) {
        on_blocks!(self, data, |cipher| match DECRYPT {
            true => cipher.cbc_decrypt(data, whole_block(chain)),
            false => cipher.cbc_encrypt(data, whole_block(chain)),
        })
    }

    /// `sectors` has one of equal size for each tweak, which is already encrypted.
    #[inline(always)]
    pub fn xts(self, sectors: &mut [u8], sector_size: usize, tweaks: &[u8]) {
        self.wide().xts::<DECRYPT>(
            Block::slice_as_chunks_mut(sectors).0,
            sector_size / 16,
            Block::slice_as_chunks(tweaks).0,
        );
    }
}

impl Direct<'_, false> {
    /// CBC encryption that keeps only the chain.
    #[inline(always)]
    pub fn cbc_mac(self, data: &[u8], chain: &mut [u8]) {
        match self.0 {
            BySize::Narrow(cipher) => cipher.cbc_mac(Array::slice_as_chunks(data).0, whole_block(chain)),
            BySize::Wide(cipher) => cipher.cbc_mac(Array::slice_as_chunks(data).0, whole_block(chain)),
        }
    }

    /// `previous` is the ciphertext block before the first, and becomes the last.
    #[inline(always)]
    pub fn cfb<const DECRYPT: bool>(self, data: InOutBuf<'_, '_, u8>, previous: &mut [u8]) {
        on_blocks!(self, data, |cipher| match DECRYPT {
            true => cipher.cfb_decrypt(data, whole_block(previous)),
            false => cipher.cfb_encrypt(data, whole_block(previous)),
        })
    }

    /// The same, after which `previous` becomes the keystream for the next block.
    #[inline(always)]
    pub fn cfb_ahead<const DECRYPT: bool>(self, data: InOutBuf<'_, '_, u8>, previous: &mut [u8]) {
        on_blocks!(self, data, |cipher| cipher.cfb_ahead::<DECRYPT>(data, whole_block(previous)))
    }

    /// `first` is the first counter block, and counts as in [`Ctr`](super::Ctr). If the last batch has room for it,
    /// this also writes the next block of keystream to `ahead`, and returns true.
    #[inline(always)]
    pub fn ctr<const BITS: u32, const BIG_ENDIAN: bool>(
        self,
        data: InOutBuf<'_, '_, u8>,
        first: &[u8],
        ahead: &mut [u8],
    ) -> bool {
        on_blocks!(self, data, |cipher| {
            let has_room = cipher.is_padded(data.len());
            Counter::<BITS, BIG_ENDIAN>::starting_at(first).apply(cipher, data, has_room.then_some(whole_block(ahead)));
            has_room
        })
    }
}
