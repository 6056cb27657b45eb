//! The construction of RFC 8439 on a whole message, over any keystream with blocks of 64 bytes.

use crate::cpu::{step_with_scratch, without_residue_on_failure};
use crate::engine::keystream::Generator;
use crate::engine::universal::Multiplier;
use crate::hash::poly1305::{Poly1305Algorithm, RawPoly1305};
use crate::kernel::Error;
use crate::modes::authentication::{Text, lengthened, verify, xor_to_the_end};
use crate::util::blocks::{Block, remainder};
use crate::util::staging::{Stage, staged};
use cipher::Array;
use cipher::consts::U64;

/// The 32-bit counter allows this many bytes after the block for the one-time key.
const MAX_TEXT: u64 = (1 << 38) - 64;

/// No kernel takes more blocks at once.
const WIDEST: usize = 32;

/// This many bytes are still in the second cache for their second pass. It is a multiple of every batch.
const CHUNK: usize = 96 << 10;

#[inline(always)]
fn checked_lengths(associated: usize, text: usize) -> Result<[u64; 2], Error> {
    Ok([associated as u64, lengthened(0, text, MAX_TEXT)?])
}

/// The keystream for one nonce, at its start.
pub(super) struct Message<G> {
    pub keystream: G,
    /// How many of its blocks come at once.
    pub width: usize,
    pub multiplier: Multiplier<Poly1305Algorithm>,
}

impl<G: Generator<BlockSize = U64>> Message<G> {
    /// `make` runs where the stack will be cleared.
    #[inline(always)]
    pub fn seal(make: impl FnOnce() -> Self, associated: &[u8], text: &mut Text<'_, '_>) -> Result<Block, Error> {
        step_with_scratch::<{ 64 * WIDEST }, _>(|| make().encrypt(associated, text))
    }

    /// Writes nothing unless the tag is right.
    #[inline(always)]
    pub fn open(
        make: impl FnOnce() -> Self,
        associated: &[u8],
        text: &mut Text<'_, '_>,
        tag: &[u8],
    ) -> Result<(), Error> {
        without_residue_on_failure(|| step_with_scratch::<{ 64 * WIDEST }, _>(|| make().decrypt(associated, text, tag)))
    }

    #[inline(never)]
    fn encrypt(&mut self, associated: &[u8], text: &mut Text<'_, '_>) -> Result<Block, Error> {
        let lengths = checked_lengths(associated.len(), text.len())?;
        let mut head = Stage::uninit();
        let (mut mac, ciphertext) = self.start(&mut head, associated, text.get_in());
        let (mut front, mut rest) = text.reborrow().split_at(ciphertext.len());
        mac.update_padded(ciphertext);
        front.get_out().copy_from_slice(ciphertext);
        while !rest.is_empty() {
            let length = rest.len().min(CHUNK);
            let (mut chunk, after) = rest.split_at(length);
            self.apply(chunk.reborrow());
            mac.update_padded(chunk.get_out());
            rest = after;
        }
        Ok(mac.finish_message(lengths))
    }

    #[inline(never)]
    fn decrypt(&mut self, associated: &[u8], text: &mut Text<'_, '_>, tag: &[u8]) -> Result<(), Error> {
        let lengths = checked_lengths(associated.len(), text.len())?;
        let mut head = Stage::uninit();
        let (mut mac, plaintext) = self.start(&mut head, associated, text.get_in());
        mac.update_padded(text.get_in());
        verify(&mac.finish_message(lengths), tag)?;
        let (mut front, rest) = text.reborrow().split_at(plaintext.len());
        front.get_out().copy_from_slice(plaintext);
        if !rest.is_empty() {
            self.apply(rest);
        }
        Ok(())
    }

    /// Makes the one-time key, and authenticates the associated data.
    ///
    /// The key takes a lane beside a copy of the first blocks of `text`: so many that whole batches remain. The
    /// second result is that copy, with the keystream applied.
    #[inline(always)]
    fn start<'a>(&mut self, head: &'a mut Stage<WIDEST>, associated: &[u8], text: &[u8]) -> (RawPoly1305, &'a [u8]) {
        let beside_key = remainder(text.len().div_ceil(64), self.width);
        let text = &text[..text.len().min(64 * beside_key)];
        let blocks = staged(head, text);
        self.keystream.apply(Array::cast_slice_from_core_mut(blocks).into(), None);
        let mut mac =
            RawPoly1305::with_multiplier(self.multiplier, blocks[0].first_chunk().expect("half a block").into());
        mac.update_padded(associated);
        (mac, &blocks[1..].as_flattened()[..text.len()])
    }

    #[inline(always)]
    fn apply(&mut self, text: Text<'_, '_>) {
        xor_to_the_end(
            text,
            #[inline(always)]
            |blocks, next| self.keystream.apply(blocks, next),
        );
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    /// The figure is from section 2.8 of RFC 8439.
    #[test]
    fn the_last_byte_within_the_limit_is_taken_and_the_next_refused() {
        assert_eq!(checked_lengths(usize::MAX, 274_877_906_880), Ok([u64::MAX, 274_877_906_880]));
        assert_eq!(checked_lengths(0, 274_877_906_881), Err(Error::TooLong { limit: 274_877_906_880 }));
    }
}
