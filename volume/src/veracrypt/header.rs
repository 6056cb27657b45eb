//! The encrypted header of TrueCrypt 5 and later, and of VeraCrypt, after VeraCrypt's volume format specification.

use super::places::{OLD_HIDDEN_FROM_END, whole_sectors};
use crate::cipher::UNIT;
use crate::error::check;
use crate::source::{number, require};
use crate::{Error, Format, SectorCipher};
use std::ops::Range;
use zeroize::Zeroizing;

pub(super) const HEADER_BYTES: usize = 512;
pub(super) const SALT_BYTES: usize = 64;
const MAGIC: Range<usize> = 64..68;
const KEYS_AT: usize = 256;

/// The versions of TrueCrypt 5. Later ones give its volumes a new header with a new passphrase, but keep their layout.
const NEEDS_TRUECRYPT_5: Range<u64> = 0x500..0x600;

/// The flag of a disk that boots.
const SYSTEM: u64 = 1;

/// A header that has been decrypted. Its salt is still in front, so that the offsets are the specification's.
pub(super) struct Header {
    bytes: Zeroizing<Vec<u8>>,
    cascade: &'static [&'static str],
}

impl Header {
    /// `None` if the format's magic does not show.
    pub fn decrypt(encrypted: &[u8], format: Format, cascade: &'static [&'static str], keys: &[u8]) -> Option<Self> {
        // XTS takes each block alone, so the header is the start of a sector whose end is ignored.
        let mut bytes = Zeroizing::new(vec![0; SALT_BYTES + UNIT]);
        bytes[..HEADER_BYTES].copy_from_slice(encrypted);
        SectorCipher::cascade(cascade, keys).decrypt(&mut bytes[SALT_BYTES..], 0).expect("that is one sector");
        let magic = if format == Format::TrueCrypt { b"TRUE" } else { b"VERA" };
        (bytes[MAGIC] == *magic).then_some(Self { bytes, cascade })
    }

    pub fn cipher(&self) -> SectorCipher {
        SectorCipher::cascade(self.cascade, &self.bytes[KEYS_AT..])
    }

    /// Whether its checksums are right.
    pub fn is_sound(&self) -> bool {
        let header = &self.bytes[..HEADER_BYTES];
        let has_checksum = |at: usize, of: &[u8]| number::<4>(header, at) == u64::from(crc32fast::hash(of));
        has_checksum(72, &header[KEYS_AT..]) && (self.version() < 4 || has_checksum(252, &header[MAGIC.start..252]))
    }

    fn version(&self) -> u64 {
        number::<2>(&self.bytes, 68)
    }

    /// The offset and size of its data in a source of `length` bytes.
    pub fn extent(&self, length: u64, is_hidden: bool) -> Result<(u64, u64), Error> {
        let (header, version) = (&self.bytes[..HEADER_BYTES], self.version());
        let [hidden_size, size, offset, encrypted_size] = [92, 100, 108, 116].map(|at| number::<8>(header, at));
        if number::<4>(header, 124) & SYSTEM != 0 {
            return Err(Error::unsupported("kind of volume:", "a system disk"));
        }
        let whole = whole_sectors(length);
        if !(3..=5).contains(&version) {
            return Err(Error::unsupported("header version", version));
        }
        let is_old = version == 3 || NEEDS_TRUECRYPT_5.contains(&number::<2>(header, 70));
        let (offset, size) = match is_old {
            true if is_hidden => (whole.saturating_sub(OLD_HIDDEN_FROM_END).saturating_sub(hidden_size), hidden_size),
            true if size == 0 => (HEADER_BYTES as u64, whole.saturating_sub(HEADER_BYTES as u64)),
            true => (HEADER_BYTES as u64, size),
            false if encrypted_size < size => return Err(Error::Reencrypting),
            false => (offset, size),
        };
        require(length, offset, size.max(UNIT as u64))?;
        check(offset > 0 && size > 0 && (offset | size).is_multiple_of(UNIT as u64), "the data's place or size")?;
        Ok((offset, size))
    }
}
