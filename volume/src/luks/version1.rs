//! The header of the LUKS1 On-Disk Format Specification.

use super::digest::KeyDigest;
use super::layout::{ALIGNMENT, Layout};
use super::slot::{STRIPES, Slot, checked_key_length, stripes_bytes};
use super::{Header, KeySlot, LuksHeader, REENCRYPTING, Slots};
use crate::cipher::UNIT;
use crate::error::check;
use crate::hash::Hash;
use crate::source::{Source, lossy_text, number, until_zero};
use crate::unlock::{Kdf, Pbkdf2};
use crate::{Error, Format, Limits};

const HEADER_BYTES: usize = 592;
const SLOTS_AT: usize = 208;
const SLOT_BYTES: usize = 48;
const ACTIVE: u64 = 0x00ac_71f3;
const INACTIVE: u64 = 0x0000_dead;

fn text<'a>(header: &'a [u8], at: usize, what: &str) -> Result<&'a str, Error> {
    let name = str::from_utf8(until_zero(&header[at..at + 32])).ok();
    name.filter(|name| (1..32).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic()))
        .ok_or_else(|| Error::Corrupt(format!("the {what} is not text")))
}

fn stripes_offset(slot: &[u8]) -> u64 {
    number::<4>(slot, 40) * UNIT as u64
}

pub(super) fn read(source: &mut Source<'_>, limits: &Limits) -> Result<Header, Error> {
    let header = &source.read_at(0, HEADER_BYTES)?;
    let cipher = format!("{}-{}", text(header, 8, "cipher's name")?, text(header, 40, "cipher's mode")?);
    let (hash, key_bytes) = (text(header, 72, "hash's name")?, number::<4>(header, 108));
    let pbkdf2 = |rounds: u64, salt: &[u8]| Pbkdf2::new(Hash::named(hash)?, rounds, salt, limits);
    let all = || header[SLOTS_AT..].chunks(SLOT_BYTES);
    let active = || (0..).zip(all()).filter(|(_, fields)| number::<4>(fields, 0) != INACTIVE);

    let slot = |fields: &[u8], key_length: usize| {
        let is_sound = number::<4>(fields, 0) == ACTIVE && number::<4>(fields, 44) == STRIPES as u64;
        check(is_sound && stripes_offset(fields) >= HEADER_BYTES as u64, "a key slot's state, place or stripes")?;
        Ok(Slot {
            kdf: Kdf::Pbkdf2(pbkdf2(number::<4>(fields, 4), &fields[8..40])?),
            cipher: cipher.clone(),
            cipher_key_length: key_length,
            stripes_offset: stripes_offset(fields),
            stripes_hash: Hash::named(hash)?,
            key_length,
        })
    };
    let slots = checked_key_length(&cipher, key_bytes, UNIT)
        .map(|key_length| active().map(|(number, fields)| (number, slot(fields, key_length))).collect::<Slots>());
    let digest = pbkdf2(number::<4>(header, 164), &header[132..164])
        .map(|kdf| KeyDigest { kdf, value: header[112..132].to_vec() });

    // Inactive slots have their places too. One whose place is damaged, and lies past the end, overlaps nothing.
    let last_slot = all().map(stripes_offset).filter(|&offset| offset < source.length).max().unwrap_or(0);
    let header_size = last_slot + stripes_bytes(key_bytes.min(u8::MAX.into()) as usize) as u64;
    let data_offset = number::<4>(header, 104) * UNIT as u64;
    // Data elsewhere than right after the slots is a sign of damage, or of a detached header that leaves room for one.
    let vouches = [4096, ALIGNMENT].map(|unit| header_size.next_multiple_of(unit)).contains(&data_offset);

    let key_slot = |(slot, fields): (u32, &[u8])| KeySlot {
        number: slot,
        key_derivation: format!("pbkdf2-{hash}"),
        iterations: number::<4>(fields, 4),
        memory_bytes: None,
        lanes: None,
    };
    let facts = LuksHeader {
        format: Format::Luks1,
        uuid: lossy_text(&header[168..208]),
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
