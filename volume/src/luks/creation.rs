//! A new LUKS volume of either version, with one key slot.

use super::costs::{Costs, LEAST_ROUNDS};
use super::digest::KeyDigest;
use super::slot::Slot;
use super::{version1, version2};
use crate::cipher::{UNIT, for_new_volume};
use crate::create::{Blank, Plan, random};
use crate::error::allow;
use crate::hash::Hash;
use crate::unlock::Pbkdf2;
use crate::volume::Unlocked;
use crate::{CreateOptions, Error, Format, Info, Limits, SectorCipher};
use gpt_disk_types::Guid;

const SALT_BYTES: usize = 32;

pub(crate) struct NewVolume<'a> {
    options: &'a CreateOptions<'a>,
    cipher: String,
    key_length: usize,
    hash: &'static Hash,
    costs: Costs,
    slot_number: u32,
    data_offset: u64,
    stripes_offset: u64,
    digest_length: usize,
}

/// What a new header says. The slot's cipher and hash are also the volume's.
pub(super) struct NewHeader<'a> {
    pub uuid: String,
    pub label: &'a str,
    pub sector_size: usize,
    pub slot_number: u32,
    pub slot: Slot,
    pub digest: KeyDigest,
}

impl<'a> NewVolume<'a> {
    pub fn new(options: &'a CreateOptions<'a>) -> Result<Self, Error> {
        allow(options.pim == 0 && options.key_files.is_empty(), "LUKS has no PIM, nor VeraCrypt's key files")?;
        let given_length = options.volume_key.map(<[u8]>::len);
        let key_length = options.key_bytes.or(given_length);
        allow(given_length.is_none() || given_length == key_length, "the volume key is not of the size asked for")?;
        let (cipher, key_length) = for_new_volume(options.cipher, key_length, options.sector_size)?;
        let hash = Hash::named(options.hash.unwrap_or("sha256"))?;
        allow(hash.size >= version1::DIGEST_BYTES, "LUKS needs a hash of at least 160 bits")?;

        let slot_number = options.key_slot.unwrap_or(0);
        let (data_offset, stripes_offset, digest_length) = if options.format == Format::Luks1 {
            allow(options.sector_size == UNIT, "LUKS1 has sectors of 512 bytes only")?;
            allow(options.label.is_empty(), "LUKS1 has no label")?;
            allow(slot_number < version1::SLOTS, "LUKS1 has the key slots 0 to 7")?;
            (version1::data_offset(key_length), version1::slot_offset(slot_number, key_length), version1::DIGEST_BYTES)
        } else {
            let is_label = options.label.len() < version2::LABEL.len() && !options.label.contains('\0');
            allow(is_label, "a label has up to 47 bytes, and no NUL")?;
            allow((slot_number as usize) < version2::SLOTS, "LUKS2 has the key slots 0 to 31")?;
            (version2::DATA_OFFSET, version2::STRIPES_OFFSET, hash.size)
        };
        let costs = Costs::new(options, hash)?;
        Ok(Self { options, cipher, key_length, hash, costs, slot_number, data_offset, stripes_offset, digest_length })
    }
}

impl Plan for NewVolume<'_> {
    fn overhead(&self) -> u64 {
        self.data_offset
    }

    fn build(&self, size: u64, passphrase: &[u8]) -> Result<Blank, Error> {
        let &Self { options, key_length, hash, slot_number, data_offset, stripes_offset, .. } = self;
        let key = options.volume_key.map_or_else(|| random(key_length), |given| Ok(given.to_vec().into()))?;
        let (kdf, derived) = self.costs.derive(passphrase, &random(SALT_BYTES)?, key_length)?;
        let cipher = SectorCipher::new(&self.cipher, &key, options.sector_size)?;
        let info = Info::new(options.format, &cipher, kdf.name(), data_offset, size);

        // The key is random, so more rounds would slow nobody but its owner.
        let digest_kdf = Pbkdf2::new(hash, LEAST_ROUNDS, &random(SALT_BYTES)?, &Limits::NONE)?;
        let header = NewHeader {
            uuid: Guid::from_random_bytes(random(16)?[..].try_into().expect("that is its size")).to_string(),
            label: options.label,
            sector_size: options.sector_size,
            slot_number,
            slot: Slot {
                kdf,
                cipher: self.cipher.clone(),
                cipher_key_length: key_length,
                stripes_offset,
                stripes_hash: hash,
                key_length,
            },
            digest: KeyDigest::new(digest_kdf, &key, self.digest_length),
        };
        let mut head = vec![0; stripes_offset as usize];
        head.extend(header.slot.seal(&key, &derived)?.iter());
        match options.format {
            Format::Luks1 => version1::write(&mut head, &header),
            _ => version2::write(&mut head, &header)?,
        }
        let info = Info { key_slot: Some(slot_number), ..info };
        Ok(Blank { head, tail: Vec::new(), unlocked: Unlocked { cipher, info, iv_offset: 0 } })
    }
}
