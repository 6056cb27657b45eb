//! What the JSON of a LUKS2 header means.

use super::digest::KeyDigest;
use super::layout::Layout;
use super::schema::{Area, Argon2Costs, Binding, Config, DYNAMIC, Digest, Keyslot, Pbkdf2Costs, Sections, Segment};
use super::schema::{Splitter, of_type, typed};
use super::slot::{STRIPES, Slot, checked_key_length, stripes_bytes};
use super::version2::SLOTS;
use super::{Header, KeySlot, LuksHeader, Slots};
use crate::cipher::{UNIT, check_sector_size};
use crate::error::check;
use crate::hash::Hash;
use crate::unlock::{Argon2, Kdf, Pbkdf2};
use crate::{Error, Format, Limits};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::collections::BTreeMap;
use widecipher::hash::Argon2Variant;

/// Several times what 32 key slots take. Parsed JSON can take a hundred times the memory of its text.
const MAX_SECTION_BYTES: usize = 64 << 10;

/// What the binary headers around the JSON tell.
pub(super) struct Binary {
    /// Of both. The key slots' area starts there.
    pub size: u64,
    pub uuid: String,
    pub label: String,
    pub has_damaged_copy: bool,
    pub vouches: bool,
}

/// The fields of an object depend on its `type`, so each is read when that is known.
pub(super) struct Metadata {
    keyslots: BTreeMap<u32, Value>,
    segments: BTreeMap<String, Value>,
    digests: BTreeMap<String, Value>,
    config: Config,
}

/// LUKS2 writes numbers of 64 bits as strings.
fn decimal(text: &str) -> Result<u64, Error> {
    text.parse().map_err(|_| Error::Corrupt(format!("{text:?} is no offset or size")))
}

fn decoded(text: &str) -> Result<Vec<u8>, Error> {
    BASE64_STANDARD.decode(text).map_err(|_| Error::Corrupt("a salt or digest is not base64".into()))
}

fn pbkdf2(costs: Pbkdf2Costs, limits: &Limits) -> Result<Pbkdf2, Error> {
    Pbkdf2::new(Hash::named(&costs.hash)?, costs.iterations, &decoded(&costs.salt)?, limits)
}

fn kdf(object: &Value, limits: &Limits) -> Result<Kdf, Error> {
    const WHAT: &str = "key derivation";
    let (name, variant) = match object["type"].as_str() {
        Some(name @ "argon2i") => (name, Argon2Variant::I),
        Some(name @ "argon2id") => (name, Argon2Variant::Id),
        _ => return pbkdf2(typed(object, WHAT)?, limits).map(Kdf::Pbkdf2),
    };
    let costs: Argon2Costs = of_type(object, WHAT, name)?;
    Argon2::new(variant, costs.memory, costs.time, costs.cpus, &decoded(&costs.salt)?, limits).map(Kdf::Argon2)
}

fn key_digest(object: &Value, limits: &Limits) -> Result<KeyDigest, Error> {
    let Digest { costs, digest, .. } = typed(object, "kind of digest")?;
    let (kdf, value) = (pbkdf2(costs, limits)?, decoded(&digest)?);
    // A short digest would let a wrong key pass. A volume that began as LUKS1 has 20 bytes.
    check((16..=64).contains(&value.len()), "the length of the key's digest")?;
    Ok(KeyDigest { kdf, value })
}

fn slot(object: &Value, segment: &Segment, limits: &Limits) -> Result<Slot, Error> {
    let slot: Keyslot = typed(object, "kind of key slot")?;
    let area: Area = typed(&slot.area, "kind of key area")?;
    let splitter: Splitter = typed(&slot.af, "key splitter")?;
    let key_length = checked_key_length(&segment.encryption, slot.key_size, segment.sector_size)?;
    check(
        splitter.stripes == STRIPES && decimal(&area.size)? >= stripes_bytes(key_length) as u64,
        "a key slot's stripes",
    )?;
    Ok(Slot {
        kdf: kdf(&slot.kdf, limits)?,
        cipher_key_length: checked_key_length(&area.encryption, area.key_size, UNIT)?,
        cipher: area.encryption,
        stripes_offset: decimal(&area.offset)?,
        stripes_hash: Hash::named(&splitter.hash)?,
        key_length,
    })
}

/// What a slot shows, whether or not it could be tried.
fn slot_facts(number: u32, object: &Value) -> KeySlot {
    let kdf = &object["kdf"];
    let kind = kdf["type"].as_str().unwrap_or(text(&object["type"]));
    KeySlot {
        number,
        key_derivation: kdf["hash"]
            .as_str()
            .filter(|_| kind == "pbkdf2")
            .map_or(kind.into(), |hash| format!("{kind}-{hash}")),
        iterations: kdf["iterations"].as_u64().or(kdf["time"].as_u64()).unwrap_or(0),
        memory_bytes: kdf["memory"].as_u64().map(|kibibytes| kibibytes.saturating_mul(1024)),
        lanes: kdf["cpus"].as_u64(),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Metadata {
    pub fn parse(json: &[u8]) -> Result<Self, Error> {
        fn corrupt(error: serde_json::Error) -> Error {
            Error::Corrupt(format!("the LUKS2 header's JSON: {error}"))
        }
        fn section<'a, T: Deserialize<'a>>(text: &'a RawValue) -> Result<T, Error> {
            check(text.get().len() <= MAX_SECTION_BYTES, "a section of the LUKS2 header's JSON is over 64 KiB")?;
            serde_json::from_str(text.get()).map_err(corrupt)
        }
        let Sections::<&RawValue> { keyslots, segments, digests, config, .. } =
            serde_json::from_slice(json).map_err(corrupt)?;
        Ok(Self {
            keyslots: section(keyslots)?,
            segments: section(segments)?,
            digests: section(digests)?,
            config: section(config)?,
        })
    }

    pub fn into_header(self, binary: Binary, limits: &Limits) -> Result<Header, Error> {
        let (name, object) = self.segments.first_key_value().ok_or(Error::unsupported("number of segments", 0))?;
        let segment = Segment::deserialize(object).map_err(|error| Error::Corrupt(format!("the segment: {error}")))?;
        let iv_tweak = segment.iv_tweak.as_deref().unwrap_or("0");
        let iv_offset = decimal(iv_tweak)?.checked_mul(UNIT as u64).ok_or(Error::unsupported("IV offset", iv_tweak))?;

        // A slot that the segment's digest does not list holds some other key.
        let mut digests =
            self.digests.values().map(|digest| (digest, Binding::deserialize(digest).unwrap_or_default()));
        let (digest, binding) = digests.find(|(_, binding)| binding.segments.contains(name)).unzip();
        let is_bound =
            |number: u32| binding.as_ref().is_some_and(|binding| binding.keyslots.contains(&number.to_string()));
        let bound: Vec<_> = self.keyslots.iter().filter(|&(&number, _)| is_bound(number)).collect();
        let facts = LuksHeader {
            format: Format::Luks2,
            uuid: binary.uuid,
            label: binary.label,
            cipher: segment.encryption.clone(),
            key_bytes: bound.iter().find_map(|(_, slot)| slot["key_size"].as_u64()),
            sector_size: segment.sector_size,
            data_offset: decimal(&segment.offset)?,
            data_size: (segment.size != DYNAMIC).then(|| decimal(&segment.size)).transpose()?,
            key_slots: self.keyslots.iter().map(|(&number, slot)| slot_facts(number, slot)).collect(),
            has_damaged_header: binary.has_damaged_copy,
            is_reencrypting: self.requirements().iter().any(|name| name.contains("reencrypt"))
                || self.keyslots.values().any(|slot| slot["type"] == "reencrypt"),
        };
        let header_size = binary.size.saturating_add(decimal(&self.config.keyslots_size)?);
        Ok(Header {
            layout: Layout { facts, header_size, iv_offset, vouches: binary.vouches },
            slots: self.check_supported(object).map(|()| ranked_slots(bound, &segment, limits)),
            digest: digest.ok_or(Error::NoKeySlot).and_then(|digest| key_digest(digest, limits)),
        })
    }

    fn requirements(&self) -> &[String] {
        self.config.requirements.as_ref().map_or(&[], |requirements| &requirements.mandatory)
    }

    fn check_supported(&self, segment: &Value) -> Result<(), Error> {
        if let Some(name) = self.requirements().first() {
            return Err(Error::unsupported("requirement", name));
        }
        if self.segments.len() > 1 {
            return Err(Error::unsupported("number of segments", self.segments.len()));
        }
        if let Some(integrity) = segment.get("integrity") {
            return Err(Error::unsupported("integrity protection", &integrity["type"]));
        }
        let Segment { iv_tweak, sector_size, .. } = typed(segment, "kind of segment")?;
        check(iv_tweak.is_some(), "the segment has no IV offset")?;
        check_sector_size(sector_size)?;
        check(self.keyslots.len() <= SLOTS && self.digests.len() <= SLOTS, "too many key slots or digests")
    }
}

/// A slot of priority 2 goes first, and one of 0 last.
fn ranked_slots(mut slots: Vec<(&u32, &Value)>, segment: &Segment, limits: &Limits) -> Slots {
    slots.sort_by_key(|(_, object)| std::cmp::Reverse(object["priority"].as_u64().unwrap_or(1)));
    slots.into_iter().map(|(&number, object)| (number, slot(object, segment, limits))).collect()
}
