//! OCB itself, for any cipher and any sizes: one message in progress.

use crate::cpu::{step_without_residue, without_residue_on_failure};
use crate::engine::block::CipherRef;
use crate::engine::block::aead::{OcbKeys, Walk};
use crate::kernel::Error;
use crate::modes::authentication::{encrypted, lengthened, verify, withdraw};
use crate::util::blocks::{Block, Blocks, block, number};
use crate::util::partial::{self, Pending};
use crate::util::xor_whole as xor;
use cipher::InOutBuf;
use cipher::consts::U16;

/// In bytes. RFC 7253 allows one key 2^48 blocks in all.
const MAX_LENGTH: u64 = 1 << 52;

pub(in crate::modes) fn offset_keys(cipher: CipherRef<'_, U16>) -> OcbKeys {
    OcbKeys::new(encrypted(cipher, 0))
}

/// A cipher that encrypts, with the keys that came from it.
#[derive(Clone, Copy)]
pub(in crate::modes) struct Keys<'a> {
    pub cipher: CipherRef<'a, U16>,
    pub offsets: &'a OcbKeys,
}

/// Whatever holds one wipes it.
#[derive(Clone, Copy)]
pub(super) struct Message {
    text: Walk,
    associated: Walk,
    /// The associated data after its last whole block.
    pending: Pending,
}

impl Message {
    /// The nonce has at most 15 bytes, and the tag at most 16.
    #[inline(always)]
    pub fn new(keys: Keys<'_>, nonce: &[u8], tag_length: usize) -> Self {
        let nonce_bits = 8 * nonce.len();
        let nonce = partial::read(nonce).swap_bytes() >> (128 - nonce_bits);
        let formatted = (8 * tag_length as u128 % 128) << 121 | 1 << nonce_bits | nonce;
        let (top, bottom) = (number(&encrypted(keys.cipher, (formatted & !63).swap_bytes())).swap_bytes(), nonce & 63);
        let stretch = (top ^ top << 8) >> 64;
        let offset = block((top << bottom | stretch << bottom >> 64).swap_bytes());
        Self { text: Walk { offset, ..Walk::default() }, associated: Walk::default(), pending: Pending::default() }
    }

    #[inline(always)]
    pub fn associate(&mut self, keys: Keys<'_>, data: &[u8]) -> Result<(), Error> {
        lengthened(16 * self.associated.blocks + self.pending.length as u64, data.len(), MAX_LENGTH)?;
        self.pending.absorb(data, |blocks| keys.cipher.ocb_associate(keys.offsets, &mut self.associated, blocks));
        Ok(())
    }

    /// Whether the text may have `more` bytes after its whole blocks so far.
    #[inline(always)]
    pub fn check_room(&self, more: usize) -> Result<(), Error> {
        lengthened(16 * self.text.blocks, more, MAX_LENGTH).map(drop)
    }

    /// `cipher` works in that direction.
    #[inline(always)]
    pub fn process<const DECRYPT: bool>(&mut self, keys: Keys<'_>, cipher: CipherRef<'_, U16>, blocks: Blocks<'_, '_>) {
        cipher.ocb::<DECRYPT>(keys.offsets, &mut self.text, blocks);
    }

    /// Takes the text after its last whole block. Gives the output for that, as a little-endian number, and the whole tag.
    ///
    /// The last blocks go through the cipher together, since most kernels take little longer for three than for one.
    #[inline(always)]
    pub fn finish<const DECRYPT: bool>(&self, keys: Keys<'_>, tail: Pending) -> (u128, Block) {
        let (has_tail, has_pending) = (tail.length > 0, self.pending.length > 0);
        let padded = |value: u128, length: usize| block(value | 0x80 << (8 * length));
        let offset = if has_tail { xor(&self.text.offset, &keys.offsets.partial) } else { self.text.offset };
        let for_tag = |plaintext: u128| {
            let whole_blocks = xor(&self.text.checksum, &xor(&offset, &keys.offsets.tag));
            if has_tail { xor(&whole_blocks, &padded(plaintext, tail.length)) } else { whole_blocks }
        };
        // To decrypt a tail, its keystream must come before the tag's block can be made.
        let tag_waits = DECRYPT && has_tail;
        let mut last = [
            xor(&xor(&self.associated.offset, &keys.offsets.partial), &padded(self.pending.value, self.pending.length)),
            if tag_waits { offset } else { for_tag(tail.value) },
            offset,
        ];
        keys.cipher.encrypt_few(&mut last[usize::from(!has_pending)..2 + usize::from(has_tail && !tag_waits)]);
        let output = tail.value ^ partial::truncated(number(&last[if tag_waits { 1 } else { 2 }]), tail.length);
        if tag_waits {
            last[1] = for_tag(output);
            keys.cipher.encrypt_few(&mut last[1..2]);
        }
        let tag = xor(&last[1], &self.associated.checksum);
        (output, if has_pending { xor(&tag, &last[0]) } else { tag })
    }

    /// All of the text. Gives the whole tag.
    #[inline(always)]
    fn process_whole<const DECRYPT: bool>(
        &mut self,
        keys: Keys<'_>,
        cipher: CipherRef<'_, U16>,
        data: InOutBuf<'_, '_, u8>,
    ) -> Block {
        let (blocks, mut tail) = data.into_chunks();
        self.process::<DECRYPT>(keys, cipher, blocks);
        let (output, tag) =
            self.finish::<DECRYPT>(keys, Pending { value: partial::read(tail.get_in()), length: tail.len() });
        partial::write(tail.get_out(), output);
        tag
    }
}

impl Keys<'_> {
    /// Encrypts a whole message, and gives its whole tag.
    pub fn seal(
        self,
        nonce: &[u8],
        associated: &[u8],
        data: InOutBuf<'_, '_, u8>,
        tag_length: usize,
    ) -> Result<Block, Error> {
        step_without_residue(|| {
            let mut message = Message::new(self, nonce, tag_length);
            message.check_room(data.len())?;
            message.associate(self, associated)?;
            Ok(message.process_whole::<false>(self, self.cipher, data))
        })
    }

    /// Decrypts a whole message. If the tag is wrong, an output in place is the ciphertext again, and any other is zeros.
    pub fn open(
        self,
        decryptor: CipherRef<'_, U16>,
        nonce: &[u8],
        associated: &[u8],
        mut data: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        let decrypt = || {
            let mut message = Message::new(self, nonce, tag.len());
            message.check_room(data.len())?;
            message.associate(self, associated)?;
            verify(&message.process_whole::<true>(self, decryptor, data.reborrow()), tag).inspect_err(|_| {
                withdraw(&mut data, |text| _ = self.seal(nonce, &[], text, tag.len()).expect("it is within the limit"))
            })
        };
        without_residue_on_failure(|| step_without_residue(decrypt))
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
        let keys = Keys { cipher: aes.cipher_ref(), offsets: &offset_keys(aes.cipher_ref()) };
        let (mut message, refusal) = (Message::new(keys, &[2; 12], 16), Err(Error::TooLong { limit: 1 << 52 }));
        (message.text.blocks, message.associated.blocks) = ((1 << 48) - 1, (1 << 48) - 1);
        assert_eq!([16, 17].map(|more| message.check_room(more)), [Ok(()), refusal]);
        assert_eq!(
            [9, 8, 7, 1].map(|more| message.associate(keys, &[0; 9][..more])),
            [Ok(()), refusal, Ok(()), refusal]
        );
    }
}
