//! The header of the LUKS1 On-Disk Format Specification.

use super::Header;
use super::slot::{STRIPES, Slot, checked_key_length, stripes_bytes};
use crate::cipher::UNIT;
use crate::error::check;
use crate::hash::Hash;
use crate::source::{Source, number, until_zero};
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

pub(super) fn read(source: &mut Source<'_>, limits: &Limits) -> Result<Header, Error> {
    let header = &source.read_at(0, HEADER_BYTES)?;
    let cipher = format!("{}-{}", text(header, 8, "cipher's name")?, text(header, 40, "cipher's mode")?);
    let hash = Hash::named(text(header, 72, "hash's name")?)?;
    let key_length = checked_key_length(&cipher, number::<4>(header, 108), UNIT)?;
    let digest_kdf = || Pbkdf2::new(hash, number::<4>(header, 164), &header[132..164], limits);
    digest_kdf()?;

    let slot = |fields: &[u8]| {
        let stripes_offset = number::<4>(fields, 40) * UNIT as u64;
        let is_sound = number::<4>(fields, 0) == ACTIVE && number::<4>(fields, 44) == STRIPES as u64;
        check(is_sound && stripes_offset >= HEADER_BYTES as u64, "a key slot's state, place or stripes")?;
        Ok(Slot {
            kdf: Kdf::Pbkdf2(Pbkdf2::new(hash, number::<4>(fields, 4), &fields[8..40], limits)?),
            cipher: cipher.clone(),
            cipher_key_length: key_length,
            stripes_offset,
            stripes_hash: hash,
            key_length,
            digest_kdf: digest_kdf()?,
            digest: header[112..132].to_vec(),
        })
    };
    let all = || header[SLOTS_AT..].chunks(SLOT_BYTES);
    let slots = (0..).zip(all()).filter(|(_, fields)| number::<4>(fields, 0) != INACTIVE);
    let (last, slot_size) = (all().map(|fields| number::<4>(fields, 40)).max(), stripes_bytes(key_length));
    // One slot's damaged place must not make the data seem to lie among the slots.
    let size =
        (last.unwrap_or(0) * UNIT as u64 + slot_size as u64).min((HEADER_BYTES + all().len() * slot_size) as u64);
    Ok(Header {
        format: Format::Luks1,
        slots: slots.map(|(number, fields)| (number, slot(fields))).collect(),
        size,
        is_damaged: false,
        cipher,
        sector_size: UNIT,
        data_offset: number::<4>(header, 104) * UNIT as u64,
        data_size: None,
        iv_offset: 0,
    })
}
