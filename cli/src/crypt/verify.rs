//! Whether a decryption is right, where nothing but its plaintext can tell.

use super::ciphers::{self, Keys};
use super::names::{Cipher, MODES, Mode};
use anyhow::{Result, ensure};
use widecipher_volume::plaintext::{ENOUGH_BITS, LOOKS, evidence};

/// With padding, which counts 8 bits a byte. More would refuse a short password that was encrypted, and more random data.
const ENOUGH_BITS_WITH_PADDING: u32 = 24;

/// Where two modes differ in so many bytes and neither is convincing, the plaintext is as good as random.
const MOST_DISPUTED_BYTES: usize = 32 << 10;

pub struct Sample<'a> {
    pub cipher: Cipher,
    pub keys: &'a Keys,
    /// The start, in whole blocks if the mode needs those.
    pub ciphertext: Vec<u8>,
}

impl Sample<'_> {
    /// `padding` is the count of its bytes, if the mode has any. It is an error if the input is in another mode.
    pub fn is_right(&self, padding: Option<usize>) -> Result<bool> {
        let needed = padding.map_or(ENOUGH_BITS, |count| ENOUGH_BITS_WITH_PADDING.saturating_sub(8 * count as u32));
        if needed == 0 || self.ciphertext.is_empty() {
            return Ok(true);
        }
        for (name, rival) in MODES.into_iter().filter(|&(_, mode)| mode != self.cipher.mode) {
            ensure!(!self.is_rather_in(rival)?, "the input is in another mode; end --cipher with -{name}");
        }
        for length in LOOKS {
            if evidence(&self.ciphertext, &self.decrypted(self.cipher.mode, length)?) >= needed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Modes agree on the first block, or on runs of zeros, so only the blocks where they differ can decide.
    fn is_rather_in(&self, rival: Mode) -> Result<bool> {
        let block = self.cipher.name.block_size();
        for length in LOOKS {
            let (asked, other) = (self.decrypted(self.cipher.mode, length)?, self.decrypted(rival, length)?);
            let [mut ciphertext, mut ours, mut theirs] = [const { Vec::new() }; 3];
            let blocks = self.ciphertext.chunks(block).zip(asked.chunks(block).zip(other.chunks(block)));
            for (encrypted, (asked, other)) in blocks.filter(|(_, (asked, other))| asked != other) {
                ciphertext.extend(encrypted);
                // CFB8 agrees with CFB on the first byte of every block, so a random one takes its place.
                ours.extend(encrypted[..1].iter().chain(&asked[1..]));
                theirs.extend(encrypted[..1].iter().chain(&other[1..]));
            }
            // ECB turns CTR's zeros into its counters, and CBC turns OFB's into the block before, so those two lose a tie.
            if !self.cipher.mode.needs_blocks() && evidence(&ciphertext, &ours) >= ENOUGH_BITS {
                break;
            } else if evidence(&ciphertext, &theirs) >= ENOUGH_BITS {
                return Ok(true);
            } else if ciphertext.len() >= MOST_DISPUTED_BYTES {
                break;
            }
        }
        Ok(false)
    }

    /// At most `length` bytes from the start.
    fn decrypted(&self, mode: Mode, length: usize) -> Result<Vec<u8>> {
        let mut bytes = self.ciphertext[..length.min(self.ciphertext.len())].to_vec();
        ciphers::start(Cipher { mode, ..self.cipher }, true, self.keys)?(&mut bytes)?;
        Ok(bytes)
    }
}
