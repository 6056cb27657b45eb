//! CCM itself, for any cipher, and any sizes that the standard allows.

use crate::cpu::{step_without_residue, without_residue_on_failure};
use crate::engine::block::CipherRef;
use crate::kernel::Error;
use crate::modes::authentication::{Text, lengthened, verify, withdraw, xor_to_the_end};
use crate::modes::ctr::Counter;
use crate::util::blocks::{Block, Blocks, block, number};
use crate::util::{partial, xor_whole};
use cipher::consts::U16;

/// Encrypts a message. Gives the whole tag, of which `tag_length` bytes will be used.
#[inline(always)]
pub(in crate::modes) fn seal(
    cipher: CipherRef<'_, U16>,
    nonce: &[u8],
    associated: &[u8],
    mut text: Text<'_, '_>,
    tag_length: usize,
) -> Result<Block, Error> {
    let message = Message::new(cipher, nonce, text.len(), tag_length)?;
    Ok(step_without_residue(|| message.process::<false>(associated, &mut text)))
}

/// Decrypts a message. After a wrong tag, text in place is as it was, and a separate output is zeros.
#[inline(always)]
pub(in crate::modes) fn open(
    cipher: CipherRef<'_, U16>,
    nonce: &[u8],
    associated: &[u8],
    mut text: Text<'_, '_>,
    tag: &[u8],
) -> Result<(), Error> {
    let message = Message::new(cipher, nonce, text.len(), tag.len())?;
    let decrypt = || {
        verify(&message.process::<true>(associated, &mut text), tag)
            .inspect_err(|_| withdraw(&mut text, |text| message.counter_mode(text)))
    };
    without_residue_on_failure(|| step_without_residue(decrypt))
}

/// Nothing here is secret. Its blocks are stored whole, since a kernel's load would wait for two halves.
struct Message<'a> {
    cipher: CipherRef<'a, U16>,
    /// The counter of the tag's mask, which ends in a count of zero.
    counter: Block,
    /// The MAC's first block, less the flag for associated data.
    first: Block,
}

impl<'a> Message<'a> {
    /// The bytes after the nonce hold the text's length, so a count of its blocks cannot overflow them.
    #[inline(always)]
    fn new(cipher: CipherRef<'a, U16>, nonce: &[u8], text_length: usize, tag_length: usize) -> Result<Self, Error> {
        let length_bytes = 15 - nonce.len();
        let length = lengthened(0, text_length, u64::MAX >> (64 - 8 * length_bytes))?;
        let counter = (length_bytes - 1) as u128 | number(nonce) << 8;
        let first = counter | ((tag_length / 2 - 1) << 3) as u128 | u128::from(length).swap_bytes();
        Ok(Self { cipher, counter: block(counter), first: block(first) })
    }

    #[inline(always)]
    fn first_counter(&self) -> Block {
        xor_whole(&self.counter, &1_u128.to_be_bytes().into())
    }

    /// Gives the whole tag.
    #[inline]
    fn process<const DECRYPT: bool>(&self, associated: &[u8], text: &mut Text<'_, '_>) -> Block {
        let mut mac = Block::default();
        self.start_mac(associated, &mut mac);
        let (mut blocks, mut tail) = text.reborrow().into_chunks();
        let mut keystream = self.first_counter();
        if !self.cipher.try_fused_ccm::<DECRYPT>(blocks.reborrow(), &mut mac, &mut keystream) {
            self.in_two_passes::<DECRYPT>(blocks, &mut mac, (!tail.is_empty()).then_some(&mut keystream));
        }
        let mut mask = Block::default();
        self.cipher.process_block::<false>((&self.counter, &mut mask).into());
        if !tail.is_empty() {
            let input = partial::read(tail.get_in());
            let output = input ^ partial::truncated(number(&keystream), tail.len());
            partial::write(tail.get_out(), output);
            self.cipher.cbc_mac(&[block(if DECRYPT { output } else { input })], &mut mac);
        }
        xor_whole(&mac, &mask)
    }

    /// Chains all that comes before the text.
    #[inline(always)]
    fn start_mac(&self, associated: &[u8], mac: &mut Block) {
        const HAS_ASSOCIATED_DATA: u128 = 0x40;
        if associated.is_empty() {
            return self.cipher.cbc_mac(core::slice::from_ref(&self.first), mac);
        }
        let (prefix, prefix_bytes) = encoded_length(associated.len() as u64);
        let (head, rest) = associated.split_at(associated.len().min(16 - prefix_bytes));
        let second = prefix | partial::read(head) << (8 * prefix_bytes);
        let first = xor_whole(&self.first, &HAS_ASSOCIATED_DATA.to_le_bytes().into());
        self.cipher.cbc_mac(&[first, block(second)], mac);
        let (blocks, tail) = Block::slice_as_chunks(rest);
        self.cipher.cbc_mac(blocks, mac);
        if !tail.is_empty() {
            self.cipher.cbc_mac(&[block(partial::read(tail))], mac);
        }
    }

    /// The MAC is so much slower than memory that reading the text twice costs nothing.
    #[inline(never)]
    fn in_two_passes<const DECRYPT: bool>(
        &self,
        mut blocks: Blocks<'_, '_>,
        mac: &mut Block,
        next: Option<&mut Block>,
    ) {
        if !DECRYPT {
            self.cipher.cbc_mac(blocks.get_in(), mac);
        }
        self.apply_keystream(blocks.reborrow(), next);
        if DECRYPT {
            self.cipher.cbc_mac(blocks.get_out(), mac);
        }
    }

    #[inline(always)]
    fn apply_keystream(&self, blocks: Blocks<'_, '_>, next: Option<&mut Block>) {
        Counter::<64, true>::starting_at(&self.first_counter()).apply(self.cipher, blocks, next);
    }

    #[inline]
    fn counter_mode(&self, text: Text<'_, '_>) {
        xor_to_the_end(text, |blocks, next| self.apply_keystream(blocks, next));
    }
}

/// What goes before associated data of this length, as a little-endian number, and its count of bytes.
#[inline(always)]
fn encoded_length(length: u64) -> (u128, usize) {
    let last_bytes = |count: u32| u128::from(length.swap_bytes() >> (64 - 8 * count));
    match length {
        ..0xff00 => (last_bytes(2), 2),
        0xff00..=0xffff_ffff => (0xfeff | last_bytes(4) << 16, 6),
        _ => (0xffff | last_bytes(8) << 16, 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapter::bounds::sealed::Cipher;
    use cipher::KeyInit;
    use hex_literal::hex;

    #[test]
    fn each_encoding_of_a_length_starts_and_ends_where_the_standard_says() {
        let cases: [(u64, &[u8]); 7] = [
            (1, &hex!("0001")),
            (0xfeff, &hex!("feff")),
            (0xff00, &hex!("fffe 0000ff00")),
            (0xffff_ffff, &hex!("fffe ffffffff")),
            (1 << 32, &hex!("ffff 0000000100000000")),
            (0x0102_0304_0506_0708, &hex!("ffff 0102030405060708")),
            (u64::MAX, &hex!("ffff ffffffffffffffff")),
        ];
        for (length, encoding) in cases {
            assert_eq!(encoded_length(length), (number(encoding), encoding.len()), "{length:#x}");
        }
    }

    #[test]
    fn the_last_length_that_fits_after_each_nonce_is_taken_and_the_next_refused() {
        let aes = crate::block::Aes128::new(&[1; 16].into());
        for length_bytes in 2..size_of::<usize>() {
            let limit = (1 << (8 * length_bytes)) - 1;
            let start = |length| Message::new(aes.cipher_ref(), &[0; 13][..15 - length_bytes], length, 16);
            assert_eq!(start(limit).map(|message| u128::from_be_bytes(message.first.0) as u64), Ok(limit as u64));
            assert_eq!(start(limit + 1).err(), Some(Error::TooLong { limit: limit as u64 }));
        }
    }
}
