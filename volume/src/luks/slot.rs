//! A key slot of either version: the volume's key, split into stripes and encrypted under a derived key.

use crate::cipher::UNIT;
use crate::create::random;
use crate::hash::Hash;
use crate::unlock::Kdf;
use crate::{Error, SectorCipher};
use zeroize::Zeroizing;

/// Every tool splits a key into this many stripes, and cryptsetup takes no other number.
pub(super) const STRIPES: usize = 4000;

/// No cipher here takes a longer key.
const MAX_KEY_BYTES: u64 = 72;

pub(super) struct Slot {
    pub kdf: Kdf,
    /// The cipher of the stripes, and the length of its key.
    pub cipher: String,
    pub cipher_key_length: usize,
    pub stripes_offset: u64,
    pub stripes_hash: &'static Hash,
    /// Of the volume's key.
    pub key_length: usize,
}

/// The length of a key, once the cipher is known to take it. That is checked before any key derivation.
pub(super) fn checked_key_length(cipher: &str, length: u64, sector_size: usize) -> Result<usize, Error> {
    // A cipher that is missing here may take a longer key, and is the better cause to name.
    match SectorCipher::check(cipher, length.min(MAX_KEY_BYTES) as usize, sector_size) {
        Err(error @ Error::Unsupported { .. }) => Err(error),
        _ if !(1..=MAX_KEY_BYTES).contains(&length) => Err(Error::Corrupt(format!("a key of {length} bytes"))),
        checked => checked.map(|()| length as usize).map_err(|error| Error::Corrupt(error.to_string())),
    }
}

/// The size of a key's stripes, in whole sectors.
pub(super) fn stripes_bytes(key_length: usize) -> usize {
    (key_length * STRIPES).next_multiple_of(UNIT)
}

/// The room that cryptsetup gives them, in whole pages.
pub(super) fn area_bytes(key_length: usize) -> u64 {
    stripes_bytes(key_length).next_multiple_of(4096) as u64
}

impl Slot {
    /// The encrypted stripes from which `open` gets `key`.
    pub fn seal(&self, key: &[u8], derived: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
        let mut stripes = random(stripes_bytes(self.key_length))?;
        // The last stripe is only added, so it can make up the difference.
        let merged = self.merge(&stripes);
        let last = &mut stripes[(STRIPES - 1) * self.key_length..];
        last.iter_mut().zip(merged.iter().zip(key)).for_each(|(last, (merged, key))| *last ^= merged ^ key);
        SectorCipher::new(&self.cipher, derived, UNIT)?.encrypt(&mut stripes, 0)?;
        Ok(stripes)
    }

    /// The volume's key, if `derived` is the key of the `encrypted` stripes. Only its digest can tell.
    pub fn open(&self, encrypted: &[u8], derived: &[u8]) -> Zeroizing<Vec<u8>> {
        let mut stripes = Zeroizing::new(encrypted.to_vec());
        SectorCipher::new(&self.cipher, derived, UNIT)
            .and_then(|cipher| cipher.decrypt(&mut stripes, 0))
            .expect("the cipher was checked, and the stripes are whole sectors");
        self.merge(&stripes)
    }

    /// Undoes the anti-forensic splitting: the sum of the stripes is diffused before each is added.
    fn merge(&self, stripes: &[u8]) -> Zeroizing<Vec<u8>> {
        let (mut key, hash) = (Zeroizing::new(stripes[..self.key_length].to_vec()), self.stripes_hash);
        for stripe in stripes.chunks(self.key_length).take(STRIPES).skip(1) {
            for (piece, index) in key.chunks_mut(hash.size).zip(0_u32..) {
                piece.copy_from_slice(&(hash.digest)(&[&index.to_be_bytes(), piece])[..piece.len()]);
            }
            key.iter_mut().zip(stripe).for_each(|(key, stripe)| *key ^= stripe);
        }
        key
    }
}
