//! Whether a decryption is right, where nothing but its plaintext can tell.

use super::ciphers::{self, Keys};
use super::names::{Cipher, Mode};
use anyhow::{Result, bail};
use widecipher_volume::plaintext::{ENOUGH_BITS, evidence};

/// With padding, which counts 8 bits a byte. More would refuse a short password that was encrypted, and more random data.
const ENOUGH_BITS_WITH_PADDING: u32 = 24;

/// Most data gives itself away within so many bytes.
const FIRST_LOOK: usize = 4096;

/// They agree on the first block, and on no other.
const ALIKE: [(Mode, &str); 3] = [(Mode::Cfb, "cfb"), (Mode::Ofb, "ofb"), (Mode::Ctr, "ctr")];

pub struct Sample<'a> {
    pub cipher: Cipher,
    pub keys: &'a Keys,
    /// The start, in whole blocks if the mode needs those.
    pub ciphertext: Vec<u8>,
}

impl Sample<'_> {
    pub fn is_right_with_padding(&self, padding_bytes: usize) -> Result<bool> {
        let needed = ENOUGH_BITS_WITH_PADDING.saturating_sub(8 * padding_bytes as u32);
        Ok(needed == 0 || self.has_bits(needed, self.cipher.mode, 0)?)
    }

    pub fn is_right(&self) -> Result<bool> {
        let (mode, block) = (self.cipher.mode, self.cipher.family.block_size());
        if ALIKE.iter().any(|alike| alike.0 == mode) {
            if self.has_bits(ENOUGH_BITS, mode, block)? {
                return Ok(true);
            }
            for (other, name) in ALIKE.into_iter().filter(|alike| alike.0 != mode) {
                if self.has_bits(ENOUGH_BITS, other, block)? {
                    bail!("the input is in another mode; end --cipher with -{name}");
                }
            }
        }
        Ok(self.ciphertext.is_empty() || self.has_bits(ENOUGH_BITS, mode, 0)?)
    }

    /// Whether the plaintext in `mode` has so much evidence, after the bytes that are `skipped`.
    fn has_bits(&self, needed: u32, mode: Mode, skipped: usize) -> Result<bool> {
        for length in [FIRST_LOOK, usize::MAX].map(|length| length.min(self.ciphertext.len())) {
            let (mut plaintext, judged) = (self.ciphertext[..length].to_vec(), skipped.min(length)..length);
            ciphers::start(self.cipher.family, mode, true, self.keys)?(&mut plaintext)?;
            if evidence(&self.ciphertext[judged.clone()], &plaintext[judged]) >= needed {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
