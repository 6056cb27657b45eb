//! The encrypted header of TrueCrypt 5 and later, and of VeraCrypt, after VeraCrypt's volume format specification.

use super::places::{OLD_HIDDEN_FROM_END, whole_sectors};
use crate::cipher::UNIT;
use crate::create::random;
use crate::error::check;
use crate::fields::{Field, number, put, put_number};
use crate::source::require;
use crate::{Error, Format, SectorCipher};
use std::ops::Range;
use zeroize::Zeroizing;

pub(super) const SALT_BYTES: usize = 64;
const MAGIC: Field = SALT_BYTES..68;
const VERSION: Field = 68..70;
const NEEDED_PROGRAM: Field = 70..72;
const KEYS_CHECKSUM: Field = 72..76;
const HIDDEN_SIZE: Field = 92..100;
const SIZE: Field = 100..108;
const DATA_OFFSET: Field = 108..116;
const ENCRYPTED_SIZE: Field = 116..124;
const FLAGS: Field = 124..128;
const SECTOR_SIZE: Field = 128..132;
const FIELDS_CHECKSUM: Field = 252..256;
const KEYS: Field = 256..HEADER_BYTES;
pub(super) const HEADER_BYTES: usize = 512;

/// Each CRC-32 and what it covers. The second covers the first, and came with version 4.
const CHECKSUMS: [(Field, Field); 2] = [(KEYS_CHECKSUM, KEYS), (FIELDS_CHECKSUM, MAGIC.start..FIELDS_CHECKSUM.start)];

const LATEST_VERSION: u64 = 5;

/// What VeraCrypt puts in every header that it makes.
const NEEDS_VERACRYPT_1_11: u64 = 0x10b;

/// The versions of TrueCrypt 5. Later ones give its volumes a new header with a new passphrase, but keep their layout.
const NEEDS_TRUECRYPT_5: Range<u64> = 0x500..0x600;

/// The flag of a disk that boots.
const SYSTEM: u64 = 1;

/// A header that has been decrypted. Its salt is still in front, so that the offsets are the specification's.
pub(super) struct Header {
    bytes: Zeroizing<Vec<u8>>,
    cascade: &'static [&'static str],
}

fn magic(format: Format) -> &'static [u8] {
    if format == Format::TrueCrypt { b"TRUE" } else { b"VERA" }
}

fn checksum(bytes: &[u8]) -> u64 {
    crc32fast::hash(bytes).into()
}

impl Header {
    /// VeraCrypt's, with new keys.
    pub fn new(cascade: &'static [&'static str], data_offset: u64, size: u64) -> Result<Self, Error> {
        let mut bytes = Zeroizing::new(vec![0; SALT_BYTES + UNIT]);
        put(&mut bytes, MAGIC, magic(Format::VeraCrypt));
        put_number(&mut bytes, VERSION, LATEST_VERSION);
        put_number(&mut bytes, NEEDED_PROGRAM, NEEDS_VERACRYPT_1_11);
        put_number(&mut bytes, SIZE, size);
        put_number(&mut bytes, DATA_OFFSET, data_offset);
        put_number(&mut bytes, ENCRYPTED_SIZE, size);
        put_number(&mut bytes, SECTOR_SIZE, UNIT as u64);
        put(&mut bytes, KEYS, random(KEYS.len())?);
        for (field, covered) in CHECKSUMS {
            let checksum = checksum(&bytes[covered]);
            put_number(&mut bytes, field, checksum);
        }
        Ok(Self { bytes, cascade })
    }

    /// `None` if the format's magic does not show.
    pub fn decrypt(encrypted: &[u8], format: Format, cascade: &'static [&'static str], keys: &[u8]) -> Option<Self> {
        // XTS takes each block alone, so the header is the start of a sector whose end is ignored.
        let mut bytes = Zeroizing::new(vec![0; SALT_BYTES + UNIT]);
        bytes[..HEADER_BYTES].copy_from_slice(encrypted);
        SectorCipher::cascade(cascade, keys).decrypt(&mut bytes[SALT_BYTES..], 0).expect("that is one sector");
        (bytes[MAGIC] == *magic(format)).then_some(Self { bytes, cascade })
    }

    /// The inverse of `decrypt`, without the salt.
    pub fn encrypt(&self, keys: &[u8]) -> Vec<u8> {
        let mut sector = self.bytes[SALT_BYTES..].to_vec();
        SectorCipher::cascade(self.cascade, keys).encrypt(&mut sector, 0).expect("that is one sector");
        sector.truncate(HEADER_BYTES - SALT_BYTES);
        sector
    }

    pub fn cipher(&self) -> SectorCipher {
        SectorCipher::cascade(self.cascade, &self.bytes[KEYS])
    }

    /// Whether its checksums are right.
    pub fn is_sound(&self) -> bool {
        let checksums = &CHECKSUMS[..if number(&self.bytes, VERSION) < 4 { 1 } else { 2 }];
        checksums.iter().cloned().all(|(field, covered)| number(&self.bytes, field) == checksum(&self.bytes[covered]))
    }

    /// The offset and size of its data in a source of `length` bytes.
    pub fn extent(&self, length: u64, is_hidden: bool) -> Result<(u64, u64), Error> {
        let (header, version) = (&self.bytes, number(&self.bytes, VERSION));
        let [hidden_size, size, offset, encrypted_size] =
            [HIDDEN_SIZE, SIZE, DATA_OFFSET, ENCRYPTED_SIZE].map(|field| number(header, field));
        if number(header, FLAGS) & SYSTEM != 0 {
            return Err(Error::unsupported("kind of volume:", "a system disk"));
        }
        let whole = whole_sectors(length);
        if !(3..=LATEST_VERSION).contains(&version) {
            return Err(Error::unsupported("header version", version));
        }
        let is_old = version == 3 || NEEDS_TRUECRYPT_5.contains(&number(header, NEEDED_PROGRAM));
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
