//! GCM-SIV itself, for any cipher. The caller keys the cipher of each message, between derivation and use.

use crate::cpu::{step_without_residue, without_residue_on_failure};
use crate::engine::block::aead::FusedGcmSiv;
use crate::engine::block::{CipherRef, wrapping_counter_after};
use crate::engine::universal::polyval::Polyval;
use crate::engine::universal::{HashKey, Multiplier};
use crate::kernel::Error;
use crate::modes::authentication::{Text, encrypted, lengthened, verify, withdraw, xor_to_the_end};
use crate::util::Secret;
use crate::util::blocks::{Block, block, number};
use crate::util::partial::Pending;
use cipher::consts::U16;
use cipher::{Array, InOutBuf};

/// The limit of RFC 8452 on the text and on the associated data. Longer text would repeat a counter.
const MAX_BYTES: u64 = 1 << 36;

/// Text of this length is still in the first cache for its second pass.
const CHUNK_BYTES: usize = 16 << 10;

/// It is clear in the block that makes the tag, and set in the counters.
const TOP_BIT: u128 = 1 << 127;

/// The keys of one message. `K` is the bytes of its cipher's key.
pub(in crate::modes) struct Derived<K>(Secret<(Message, K)>);

impl<K: Default + AsMut<[u8]>> Derived<K> {
    /// Room for the keys, which are derived in their place since a move would leave a copy.
    #[inline(always)]
    pub fn blank(multiplier: Multiplier<Polyval>) -> Self {
        Self(Secret::new((Message { key: HashKey::new(multiplier, &Block::default()), nonce: 0 }, K::default())))
    }

    #[inline(always)]
    pub fn derive(&mut self, cipher: CipherRef<'_, U16>, nonce: &[u8; 12]) {
        let (message, cipher_key) = &mut *self.0;
        message.nonce = number(nonce);
        step_without_residue(
            #[inline(always)]
            || {
                message.key =
                    HashKey::new(message.key.multiplier(), &derive(cipher, message.nonce, cipher_key.as_mut()))
            },
        );
    }

    #[inline(always)]
    pub fn cipher_key(&self) -> &K {
        &self.0.1
    }

    #[inline(always)]
    pub fn message(&self) -> &Message {
        &self.0.0
    }
}

/// Fills the cipher's key, and gives POLYVAL's. They are the first halves of the blocks of a keystream.
#[inline(always)]
fn derive(cipher: CipherRef<'_, U16>, nonce: u128, cipher_key: &mut [u8]) -> Block {
    // A vector load of zeros that were just stored would have to wait for them.
    static ZEROS: [Block; 6] = [Array([0; 16]); 6];
    let (mut keystream, mut hash_key) = (ZEROS, Block::default());
    let joined = |pair: &[Block]| -> Block { block(number(&pair[0][..8]) | number(&pair[1][..8]) << 64) };
    // Only a stand-in can have a key that needs a second turn, or an empty one, where POLYVAL still needs the first.
    let length = cipher_key.len();
    for turn in 0..length.div_ceil(32).max(1) {
        let part = &mut cipher_key[32 * turn..length.min(32 * turn + 32)];
        let count = 2 + part.len().div_ceil(8);
        let blocks = InOutBuf::new(&ZEROS[..count], &mut keystream[..count]).expect("the lengths are equal");
        cipher.ctr_wrapping(wrapping_counter_after(nonce << 32, 4 * turn), blocks, None);
        if turn == 0 {
            hash_key = joined(&keystream);
        }
        for (bytes, pair) in part.chunks_mut(16).zip(keystream[2..].chunks(2)) {
            bytes.copy_from_slice(&joined(pair)[..bytes.len()]);
        }
    }
    hash_key
}

/// What a message needs beside its cipher.
pub(in crate::modes) struct Message {
    key: HashKey<Polyval>,
    nonce: u128,
}

#[inline(always)]
fn check_lengths(associated: usize, text: usize) -> Result<(), Error> {
    lengthened(0, associated.max(text), MAX_BYTES).map(drop)
}

impl Message {
    /// Encrypts a whole message, and writes its tag.
    #[inline(always)]
    pub fn seal(
        &self,
        cipher: CipherRef<'_, U16>,
        associated: &[u8],
        text: &mut Text<'_, '_>,
        tag: &mut Block,
    ) -> Result<(), Error> {
        check_lengths(associated.len(), text.len())?;
        step_without_residue(
            #[inline(always)]
            || {
                *tag = self.tag(cipher, self.key.of_message(associated, text.get_in()));
                // Chunks from the end back would find more in the caches, but lose more by breaking the prefetch.
                counter_mode(cipher, tag, 0, text.reborrow());
            },
        );
        Ok(())
    }

    /// Decrypts a whole message. If the tag is wrong, an output in place is the ciphertext again, and any other is zeros.
    #[inline(always)]
    pub fn open(
        &self,
        cipher: CipherRef<'_, U16>,
        associated: &[u8],
        text: &mut Text<'_, '_>,
        tag: &Block,
    ) -> Result<(), Error> {
        check_lengths(associated.len(), text.len())?;
        let decrypt = || {
            let hash = if text.len() <= CHUNK_BYTES && self.fused(cipher, text.len()).is_none() {
                counter_mode(cipher, tag, 0, text.reborrow());
                self.key.of_message(associated, text.get_out())
            } else {
                self.decrypt_in_one_pass(cipher, associated, text, tag)
            };
            verify(&self.tag(cipher, hash), tag)
                .inspect_err(|_| withdraw(text, |text| counter_mode(cipher, tag, 0, text)))
        };
        without_residue_on_failure(|| step_without_residue(decrypt))
    }

    #[inline(always)]
    fn fused<'a>(&'a self, cipher: CipherRef<'a, U16>, bytes: usize) -> Option<FusedGcmSiv<'a>> {
        FusedGcmSiv::new(cipher, &self.key, bytes / 16)
    }

    /// Reads the text from memory only once, and gives the hash.
    #[inline(never)]
    fn decrypt_in_one_pass(
        &self,
        cipher: CipherRef<'_, U16>,
        associated: &[u8],
        text: &mut Text<'_, '_>,
        tag: &Block,
    ) -> u128 {
        let mut sum = Block::default();
        self.key.update_padded(&mut sum, associated);
        let done = self
            .fused(cipher, text.len())
            .map_or(0, |fused| 16 * fused.decrypt(counter_at(tag, 0), &mut sum, text.reborrow().into_chunks().0));
        for start in (done..text.len()).step_by(CHUNK_BYTES) {
            let length = CHUNK_BYTES.min(text.len() - start);
            let mut chunk = text.reborrow().split_at(start).1.split_at(length).0;
            counter_mode(cipher, tag, start, chunk.reborrow());
            self.key.update_padded(&mut sum, chunk.get_out());
        }
        self.key.end(&mut sum, Pending::default(), [associated.len() as u64, text.len() as u64])
    }

    #[inline(always)]
    fn tag(&self, cipher: CipherRef<'_, U16>, hash: u128) -> Block {
        encrypted(cipher, (hash ^ self.nonce) & !TOP_BIT)
    }
}

/// The counter after `start` bytes, which are whole blocks.
#[inline(always)]
fn counter_at(tag: &Block, start: usize) -> u128 {
    wrapping_counter_after(number(tag) | TOP_BIT, start / 16)
}

/// Applies the keystream to a part of the text from that `start` on.
#[inline(always)]
fn counter_mode(cipher: CipherRef<'_, U16>, tag: &Block, start: usize, part: Text<'_, '_>) {
    xor_to_the_end(
        part,
        #[inline(always)]
        |blocks, next| cipher.ctr_wrapping(counter_at(tag, start), blocks, next),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapter::bounds::sealed::Cipher;
    use crate::block::Aes128;
    use crate::hash::ghash::PolyvalAlgorithm;
    use crate::kernel::KernelSelect;

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_last_byte_within_each_limit_is_taken_and_the_next_refused() {
        let (limit, refusal) = (1 << 36, Err(Error::TooLong { limit: 1 << 36 }));
        assert_eq!(check_lengths(limit, limit), Ok(()));
        assert_eq!([check_lengths(limit + 1, 0), check_lengths(0, limit + 1)], [refusal; 2]);
    }

    /// With a key of zero, POLYVAL would authenticate nothing.
    #[test]
    fn the_hash_key_is_the_same_beside_every_size_of_key() {
        let aes = Aes128::with_kernel(&[1; 16], "portable").unwrap();
        let keys = [0, 16, 32, 56].map(|length| derive(aes.cipher_ref(), 5, &mut [0; 56][..length]));
        assert_eq!(keys, [keys[1]; 4]);
    }

    /// The published messages that wrap are shorter than a batch, and a search for a longer one would take too long.
    #[test]
    fn the_counter_wraps_within_a_batch_and_between_chunks() {
        for kernel in Aes128::kernels().filter(|kernel| kernel.is_supported()) {
            let aes = Aes128::with_kernel(&[1; 16], kernel.name()).unwrap();
            for before_wrap in [37_u32, 100] {
                let counter = |index: u32| u128::MAX << 32 | u128::from(index.wrapping_sub(before_wrap));
                let mut text = [0; 4200];
                let (first, second) = text.split_at_mut(1600);
                counter_mode(aes.cipher_ref(), &block(counter(0)), 0, first.into());
                counter_mode(aes.cipher_ref(), &block(counter(0)), 1600, second.into());
                for (index, found) in (0..).zip(text.chunks(16)) {
                    let expected = encrypted(aes.cipher_ref(), counter(index));
                    assert_eq!(found, &expected[..found.len()], "{}, block {index}", kernel.name());
                }
                let multiplier = Multiplier::within_level_of::<PolyvalAlgorithm>(kernel);
                let message = Message { key: HashKey::new(multiplier, &Block::default()), nonce: 0 };
                message.decrypt_in_one_pass(aes.cipher_ref(), &[], &mut text.as_mut_slice().into(), &block(counter(0)));
                assert_eq!(text, [0; 4200], "{}", kernel.name());
            }
        }
    }
}
