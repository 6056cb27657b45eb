//! GCM itself, for any cipher and any sizes: its key, and one message in progress.

use crate::engine::block::CipherRef;
use crate::engine::block::aead::{FusedGcm, GcmCounter};
use crate::engine::universal::ghash::{HashKey, Multiplier};
use crate::hash::ghash::GhashAlgorithm;
use crate::kernel::{Choice, Error};
use crate::modes::authentication::{encrypted, lengthened};
use crate::modes::ctr::Counter;
use crate::util::blocks::{Block, Blocks, block, number, take};
use crate::util::partial::{self, Pending};
use cipher::InOutBuf;
use cipher::consts::U16;

/// The limits of NIST SP 800-38D, in bytes. Longer text would take the counter back to the tag's block.
pub(super) const MAX_TEXT: u64 = (1 << 36) - 32;
pub(super) const MAX_ASSOCIATED: u64 = (1 << 61) - 1;

/// Without a fused kernel, this many blocks are still in the first cache for their second pass.
pub(super) const CHUNK: usize = 1024;

/// GHASH keeps to the vectors of a cipher that fuses it, and of a kernel that the caller has named.
#[inline]
pub(in crate::modes) fn multiplier_for(cipher: CipherRef<'_, U16>, choice: Choice<'_>) -> Multiplier {
    if cipher.fuses_gcm() {
        Multiplier::within_level_of::<GhashAlgorithm>(cipher.kernel())
    } else {
        Multiplier::beside::<GhashAlgorithm>(cipher.kernel(), choice)
    }
}

#[inline]
pub(in crate::modes) fn hash_key(cipher: CipherRef<'_, U16>, multiplier: Multiplier) -> HashKey {
    HashKey::new(multiplier, &encrypted(cipher, 0))
}

/// A cipher with the hash key that came from it.
#[derive(Clone, Copy)]
pub(in crate::modes) struct Keys<'a> {
    pub cipher: CipherRef<'a, U16>,
    pub hash: &'a HashKey,
}

/// Whatever holds one wipes it.
#[derive(Clone, Copy)]
pub(super) struct Message {
    hash: Block,
    /// The keystream for the tag.
    mask: Block,
    /// That for the text's last block, while it is partial.
    keystream: Block,
    /// What has not been hashed: associated data until there is text, and then ciphertext.
    pending: Pending,
    counter: GcmCounter,
    associated_length: u64,
    text_length: u64,
}

impl Message {
    #[inline(always)]
    pub fn new(keys: Keys<'_>, first: GcmCounter) -> Self {
        Self {
            hash: Block::default(),
            mask: encrypted(keys.cipher, first.value()),
            keystream: Block::default(),
            pending: Pending::default(),
            counter: first.after(1),
            associated_length: 0,
            text_length: 0,
        }
    }

    #[inline(always)]
    pub fn associate(&mut self, key: &HashKey, data: &[u8]) -> Result<(), Error> {
        if self.text_length > 0 {
            return Err(Error::AssociatedDataAfterText);
        }
        self.associated_length = lengthened(self.associated_length, data.len(), MAX_ASSOCIATED)?;
        self.pending.absorb(data, |blocks| key.update(&mut self.hash, blocks));
        Ok(())
    }

    /// Counts more text. The first byte of it ends the associated data.
    #[inline(always)]
    fn announce(&mut self, key: &HashKey, length: usize) -> Result<(), Error> {
        let total = lengthened(self.text_length, length, MAX_TEXT)?;
        if self.text_length == 0 && self.pending.length > 0 && length > 0 {
            key.update(&mut self.hash, &[block(core::mem::take(&mut self.pending).value)]);
        }
        self.text_length = total;
        Ok(())
    }

    #[inline(always)]
    pub fn process<const DECRYPT: bool>(
        &mut self,
        keys: Keys<'_>,
        mut data: InOutBuf<'_, '_, u8>,
    ) -> Result<(), Error> {
        self.announce(keys.hash, data.len())?;
        if self.text_length > data.len() as u64 && self.pending.length > 0 {
            let length = self.pending.wanted(data.len());
            let (head, rest) = data.split_at(length);
            self.process_partial::<DECRYPT>(keys.hash, head);
            data = rest;
        }
        let (blocks, tail) = data.into_chunks();
        if !(blocks.is_empty() && tail.is_empty()) {
            self.process_blocks::<DECRYPT>(keys, blocks, !tail.is_empty());
        }
        if !tail.is_empty() {
            self.process_partial::<DECRYPT>(keys.hash, tail);
        }
        Ok(())
    }

    /// Bytes that stay within the block whose keystream is at hand.
    #[inline(always)]
    fn process_partial<const DECRYPT: bool>(&mut self, key: &HashKey, mut data: InOutBuf<'_, '_, u8>) {
        let input = partial::read(data.get_in());
        let output = input ^ partial::truncated(number(&self.keystream) >> (8 * self.pending.length), data.len());
        partial::write(data.get_out(), output);
        if let Some(whole) = self.pending.push(if DECRYPT { input } else { output }, data.len()) {
            key.update(&mut self.hash, &[whole]);
        }
    }

    /// With `has_tail`, it also makes the next block of keystream.
    #[inline(always)]
    fn process_blocks<const DECRYPT: bool>(&mut self, keys: Keys<'_>, mut blocks: Blocks<'_, '_>, has_tail: bool) {
        match FusedGcm::new(keys.cipher, keys.hash) {
            Some(fused) if fused.is_worth(blocks.len()) => {
                let done = fused.batches::<DECRYPT>(self.counter, &mut self.hash, &mut blocks);
                self.counter = self.counter.after(done);
            }
            _ => {
                while blocks.len() > CHUNK {
                    self.process_chunk::<DECRYPT>(keys, take(&mut blocks, CHUNK));
                }
            }
        }
        self.process_in_two_passes::<DECRYPT>(keys, blocks, has_tail);
    }

    #[inline(never)]
    fn process_chunk<const DECRYPT: bool>(&mut self, keys: Keys<'_>, blocks: Blocks<'_, '_>) {
        self.process_in_two_passes::<DECRYPT>(keys, blocks, false);
    }

    #[inline(always)]
    fn process_in_two_passes<const DECRYPT: bool>(
        &mut self,
        keys: Keys<'_>,
        mut blocks: Blocks<'_, '_>,
        has_tail: bool,
    ) {
        if DECRYPT {
            keys.hash.update(&mut self.hash, blocks.get_in());
        }
        self.apply_next_keystream(keys.cipher, blocks.reborrow(), has_tail);
        if !DECRYPT {
            keys.hash.update(&mut self.hash, blocks.get_out());
        }
    }

    #[inline(always)]
    fn apply_next_keystream(&mut self, cipher: CipherRef<'_, U16>, blocks: Blocks<'_, '_>, has_tail: bool) {
        let first = self.counter;
        self.counter = first.after(blocks.len() + usize::from(has_tail));
        apply_keystream(cipher, first, blocks, has_tail.then_some(&mut self.keystream));
    }

    /// Gives the whole tag. The message is of no further use.
    #[inline(always)]
    pub fn finish(&mut self, key: &HashKey) -> Block {
        let hash = key.end(&mut self.hash, self.pending, [self.associated_length, self.text_length]);
        block(hash ^ number(&self.mask))
    }
}

#[inline(always)]
pub(super) fn apply_keystream(
    cipher: CipherRef<'_, U16>,
    first: GcmCounter,
    blocks: Blocks<'_, '_>,
    next: Option<&mut Block>,
) {
    if first.is_secret {
        cipher.ctr_in_secret(first, blocks, next);
        first.sweep_after_list();
    } else {
        Counter::<32, true>::starting_at(&first.value().to_le_bytes()).apply(cipher, blocks, next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapter::bounds::sealed::Cipher;
    use cipher::KeyInit;

    #[test]
    fn the_last_byte_within_each_limit_is_taken_and_the_next_refused() {
        let aes = crate::block::Aes128::new(&[1; 16].into());
        let hash = &hash_key(aes.cipher_ref(), Multiplier::fastest::<GhashAlgorithm>());
        let keys = Keys { cipher: aes.cipher_ref(), hash };
        let (mut message, mut data) = (Message::new(keys, GcmCounter::first(hash, &[2; 12])), [7; 17]);

        message.associated_length = (1 << 61) - 17;
        assert_eq!(message.associate(hash, &data), Err(Error::TooLong { limit: (1 << 61) - 1 }));
        assert_eq!(message.associate(hash, &data[..16]), Ok(()));

        message.text_length = (1 << 36) - 48;
        let refusal = message.process::<false>(keys, data.as_mut_slice().into());
        assert_eq!((refusal, data), (Err(Error::TooLong { limit: (1 << 36) - 32 }), [7; 17]));
        assert_eq!(message.process::<false>(keys, (&mut data[..16]).into()), Ok(()));
        message.finish(hash);
    }
}
