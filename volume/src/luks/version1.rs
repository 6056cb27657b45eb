//! The header of the LUKS1 On-Disk Format Specification.

use super::creation::NewHeader;
use super::digest::KeyDigest;
use super::layout::{ALIGNMENT, Layout};
use super::slot::{STRIPES, Slot, area_bytes, checked_key_length, stripes_bytes};
use super::{Header, KeySlot, LuksHeader, MAGIC, REENCRYPTING, Slots};
use crate::cipher::UNIT;
use crate::error::check;
use crate::fields::{Field, lossy_text, number, put, put_number, until_zero};
use crate::hash::Hash;
use crate::source::Source;
use crate::unlock::{Kdf, Pbkdf2};
use crate::{Error, Format, Limits};

const SIGNATURE: Field = 0..6;
const VERSION: Field = 6..8;
const CIPHER_NAME: Field = 8..40;
const CIPHER_MODE: Field = 40..72;
const HASH: Field = 72..104;
const DATA_SECTOR: Field = 104..108;
const KEY_BYTES: Field = 108..112;
const DIGEST: Field = 112..132;
const DIGEST_SALT: Field = 132..164;
const DIGEST_ROUNDS: Field = 164..168;
const UUID: Field = 168..208;
const KEY_SLOTS: Field = 208..HEADER_BYTES;
const HEADER_BYTES: usize = 592;

/// The fields of each key slot.
mod slot {
    use crate::fields::Field;

    pub const STATE: Field = 0..4;
    pub const ROUNDS: Field = 4..8;
    pub const SALT: Field = 8..40;
    pub const STRIPES_SECTOR: Field = 40..44;
    pub const STRIPES: Field = 44..BYTES;
    pub const BYTES: usize = 48;
}

pub(super) const SLOTS: u32 = 8;
pub(super) const DIGEST_BYTES: usize = DIGEST.end - DIGEST.start;
const ACTIVE: u64 = 0x00ac_71f3;
const INACTIVE: u64 = 0x0000_dead;

fn text<'a>(header: &'a [u8], field: Field, what: &str) -> Result<&'a str, Error> {
    let name = str::from_utf8(until_zero(&header[field])).ok();
    name.filter(|name| (1..32).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic()))
        .ok_or_else(|| Error::Corrupt(format!("the {what} is not text")))
}

fn stripes_offset(slot: &[u8]) -> u64 {
    number(slot, slot::STRIPES_SECTOR) * UNIT as u64
}

pub(super) fn read(source: &mut Source<'_>, limits: &Limits) -> Result<Header, Error> {
    let header = &source.read_at(0, HEADER_BYTES)?;
    let cipher =
        format!("{}-{}", text(header, CIPHER_NAME, "cipher's name")?, text(header, CIPHER_MODE, "cipher's mode")?);
    let (hash, key_bytes) = (text(header, HASH, "hash's name")?, number(header, KEY_BYTES));
    let pbkdf2 = |rounds: u64, salt: &[u8]| Pbkdf2::new(Hash::named(hash)?, rounds, salt, limits);
    let all = || header[KEY_SLOTS].chunks(slot::BYTES);
    let active = || (0..).zip(all()).filter(|(_, fields)| number(fields, slot::STATE) != INACTIVE);

    let slot = |fields: &[u8], key_length: usize| {
        let is_sound = number(fields, slot::STATE) == ACTIVE && number(fields, slot::STRIPES) == STRIPES as u64;
        check(is_sound && stripes_offset(fields) >= HEADER_BYTES as u64, "a key slot's state, place or stripes")?;
        Ok(Slot {
            kdf: Kdf::Pbkdf2(pbkdf2(number(fields, slot::ROUNDS), &fields[slot::SALT])?),
            cipher: cipher.clone(),
            cipher_key_length: key_length,
            stripes_offset: stripes_offset(fields),
            stripes_hash: Hash::named(hash)?,
            key_length,
        })
    };
    let slots = checked_key_length(&cipher, key_bytes, UNIT)
        .map(|key_length| active().map(|(number, fields)| (number, slot(fields, key_length))).collect::<Slots>());
    let digest = pbkdf2(number(header, DIGEST_ROUNDS), &header[DIGEST_SALT])
        .map(|kdf| KeyDigest { kdf, value: header[DIGEST].to_vec() });

    // Inactive slots have their places too. One whose place is damaged, and lies past the end, overlaps nothing.
    let last_slot = all().map(stripes_offset).filter(|&offset| offset < source.length).max().unwrap_or(0);
    let header_size = last_slot + stripes_bytes(key_bytes.min(u8::MAX.into()) as usize) as u64;
    let data_offset = number(header, DATA_SECTOR) * UNIT as u64;
    // Data elsewhere than right after the slots is a sign of damage, or of a detached header that leaves room for one.
    let vouches = [4096, ALIGNMENT].map(|unit| header_size.next_multiple_of(unit)).contains(&data_offset);

    let key_slot = |(slot, fields): (u32, &[u8])| KeySlot {
        number: slot,
        key_derivation: format!("pbkdf2-{hash}"),
        iterations: number(fields, slot::ROUNDS),
        memory_bytes: None,
        lanes: None,
    };
    let facts = LuksHeader {
        format: Format::Luks1,
        uuid: lossy_text(&header[UUID]),
        label: String::new(),
        cipher,
        key_bytes: Some(key_bytes),
        sector_size: UNIT,
        data_offset,
        data_size: None,
        key_slots: active().map(key_slot).collect(),
        has_damaged_header: false,
        is_reencrypting: header.starts_with(REENCRYPTING),
    };
    Ok(Header { layout: Layout { facts, header_size, iv_offset: 0, vouches }, slots, digest })
}

/// Where cryptsetup puts the stripes of a new volume's slot.
pub(super) fn slot_offset(number: u32, key_length: usize) -> u64 {
    4096 + u64::from(number) * area_bytes(key_length)
}

pub(super) fn data_offset(key_length: usize) -> u64 {
    slot_offset(SLOTS, key_length).next_multiple_of(ALIGNMENT)
}

/// `header` holds zeros.
pub(super) fn write(header: &mut [u8], NewHeader { uuid, slot_number, slot, digest, .. }: &NewHeader<'_>) {
    let (name, mode) = slot.cipher.split_once('-').expect("a new volume's cipher names its mode");
    put(header, SIGNATURE, MAGIC);
    put_number(header, VERSION, 1);
    put(header, CIPHER_NAME, name);
    put(header, CIPHER_MODE, mode);
    put(header, HASH, slot.stripes_hash.name);
    put_number(header, DATA_SECTOR, data_offset(slot.key_length) / UNIT as u64);
    put_number(header, KEY_BYTES, slot.key_length as u64);
    put(header, DIGEST, &digest.value);
    put(header, DIGEST_SALT, &digest.kdf.salt);
    put_number(header, DIGEST_ROUNDS, digest.kdf.rounds.into());
    put(header, UUID, uuid);
    for (fields, number) in header[KEY_SLOTS].chunks_mut(slot::BYTES).zip(0..) {
        put_number(fields, slot::STATE, if number == *slot_number { ACTIVE } else { INACTIVE });
        put_number(fields, slot::STRIPES_SECTOR, slot_offset(number, slot.key_length) / UNIT as u64);
        put_number(fields, slot::STRIPES, STRIPES as u64);
        if number == *slot_number {
            let Kdf::Pbkdf2(kdf) = &slot.kdf else { unreachable!("LUKS1 has no other key derivation") };
            put_number(fields, slot::ROUNDS, kdf.rounds.into());
            put(fields, slot::SALT, &kdf.salt);
        }
    }
}
