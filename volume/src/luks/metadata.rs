//! The JSON of a LUKS2 header.

use super::Header;
use super::slot::{STRIPES, Slot, checked_key_length, stripes_bytes};
use crate::cipher::UNIT;
use crate::error::check;
use crate::hash::Hash;
use crate::unlock::{Argon2, Kdf, Pbkdf2};
use crate::{Error, Format, Limits};
use argon2::Algorithm;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::collections::BTreeMap;

const MAX_SLOTS: usize = 32;

/// Several times what 32 key slots take. Parsed JSON can take a hundred times the memory of its text.
const MAX_SECTION_BYTES: usize = 64 << 10;

/// The tokens, which may be large, are skipped.
#[derive(Deserialize)]
struct Sections<'a> {
    #[serde(borrow)]
    keyslots: &'a RawValue,
    segments: &'a RawValue,
    digests: &'a RawValue,
    config: &'a RawValue,
}

/// The fields of an object depend on its `type`, so each is read when that is known.
pub(super) struct Metadata {
    keyslots: BTreeMap<u32, Value>,
    segments: BTreeMap<String, Value>,
    digests: BTreeMap<String, Value>,
    config: Config,
}

#[derive(Deserialize)]
struct Config {
    keyslots_size: String,
    requirements: Option<Requirements>,
}

#[derive(Deserialize)]
struct Requirements {
    #[serde(default)]
    mandatory: Vec<String>,
}

#[derive(Deserialize)]
struct Segment {
    offset: String,
    size: String,
    iv_tweak: String,
    encryption: String,
    sector_size: usize,
}

#[derive(Deserialize)]
struct Keyslot {
    key_size: u64,
    area: Value,
    af: Value,
    kdf: Value,
}

#[derive(Deserialize)]
struct Area {
    offset: String,
    size: String,
    encryption: String,
    key_size: u64,
}

#[derive(Deserialize)]
struct Splitter {
    stripes: usize,
    hash: String,
}

#[derive(Deserialize)]
struct Pbkdf2Costs {
    hash: String,
    iterations: u64,
    salt: String,
}

#[derive(Deserialize)]
struct Argon2Costs {
    time: u32,
    memory: u32,
    cpus: u32,
    salt: String,
}

/// The fields of `object`, whose type must be `expected`.
fn typed<'a, T: Deserialize<'a>>(object: &'a Value, what: &'static str, expected: &str) -> Result<T, Error> {
    match object["type"].as_str() {
        Some(other) if other != expected => Err(Error::unsupported(what, other)),
        found => {
            check(found.is_some(), &format!("no {what}"))?;
            T::deserialize(object).map_err(|error| Error::Corrupt(format!("{what} {expected}: {error}")))
        }
    }
}

/// LUKS2 writes numbers of 64 bits as strings.
fn decimal(text: &str) -> Result<u64, Error> {
    text.parse().map_err(|_| Error::Corrupt(format!("{text:?} is no offset or size")))
}

fn decoded(text: &str) -> Result<Vec<u8>, Error> {
    BASE64_STANDARD.decode(text).map_err(|_| Error::Corrupt("a salt or digest is not base64".into()))
}

fn pbkdf2(object: &Value, what: &'static str, limits: &Limits) -> Result<Pbkdf2, Error> {
    let costs: Pbkdf2Costs = typed(object, what, "pbkdf2")?;
    Pbkdf2::new(Hash::named(&costs.hash)?, costs.iterations, &decoded(&costs.salt)?, limits)
}

fn kdf(object: &Value, limits: &Limits) -> Result<Kdf, Error> {
    const WHAT: &str = "key derivation";
    let algorithm = match object["type"].as_str() {
        Some("argon2i") => Algorithm::Argon2i,
        Some("argon2id") => Algorithm::Argon2id,
        _ => return pbkdf2(object, WHAT, limits).map(Kdf::Pbkdf2),
    };
    let costs: Argon2Costs = typed(object, WHAT, algorithm.as_str())?;
    Argon2::new(algorithm, costs.memory, costs.time, costs.cpus, &decoded(&costs.salt)?, limits).map(Kdf::Argon2)
}

fn slot(object: &Value, digest: &Value, segment: &Segment, limits: &Limits) -> Result<Slot, Error> {
    let slot: Keyslot = typed(object, "kind of key slot", "luks2")?;
    let area: Area = typed(&slot.area, "kind of key area", "raw")?;
    let splitter: Splitter = typed(&slot.af, "key splitter", "luks1")?;
    let key_length = checked_key_length(&segment.encryption, slot.key_size, segment.sector_size)?;
    check(
        splitter.stripes == STRIPES && decimal(&area.size)? >= stripes_bytes(key_length) as u64,
        "a key slot's stripes",
    )?;
    let digest_kdf = pbkdf2(digest, "kind of digest", limits)?;
    let digest = decoded(digest["digest"].as_str().unwrap_or_default())?;
    // A short digest would let a wrong key pass. A volume that began as LUKS1 has 20 bytes.
    check((16..=64).contains(&digest.len()), "the length of the key's digest")?;
    Ok(Slot {
        kdf: kdf(&slot.kdf, limits)?,
        cipher_key_length: checked_key_length(&area.encryption, area.key_size, UNIT)?,
        cipher: area.encryption,
        stripes_offset: decimal(&area.offset)?,
        stripes_hash: Hash::named(&splitter.hash)?,
        key_length,
        digest_kdf,
        digest,
    })
}

fn lists(list: &Value, name: &str) -> bool {
    list.as_array().is_some_and(|names| names.iter().any(|listed| listed == name))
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
        let Sections { keyslots, segments, digests, config } = serde_json::from_slice(json).map_err(corrupt)?;
        Ok(Self {
            keyslots: section(keyslots)?,
            segments: section(segments)?,
            digests: section(digests)?,
            config: section(config)?,
        })
    }

    /// The key slots' area starts at `headers_size`.
    pub fn into_header(self, headers_size: u64, limits: &Limits) -> Result<Header, Error> {
        let requirements = self.config.requirements.map(|requirements| requirements.mandatory).unwrap_or_default();
        let is_reencrypting = requirements.iter().any(|name| name.contains("reencrypt"));
        if is_reencrypting || self.keyslots.values().any(|slot| slot["type"] == "reencrypt") {
            return Err(Error::Reencrypting);
        }
        if let Some(name) = requirements.first() {
            return Err(Error::unsupported("requirement", name));
        }
        let [(segment_name, segment)] = Vec::from_iter(&self.segments)[..] else {
            return Err(Error::unsupported("number of segments", self.segments.len()));
        };
        if let Some(integrity) = segment.get("integrity") {
            return Err(Error::unsupported("integrity protection", &integrity["type"]));
        }
        let segment: Segment = typed(segment, "kind of segment", "crypt")?;
        check(self.keyslots.len() <= MAX_SLOTS && self.digests.len() <= MAX_SLOTS, "too many key slots or digests")?;

        // A slot without a digest for the segment holds some other key. One of priority 2 goes first, and 0 last.
        let mut ranked = Vec::from_iter(&self.keyslots);
        ranked.sort_by_key(|(_, object)| std::cmp::Reverse(object["priority"].as_u64().unwrap_or(1)));
        let slots = ranked.into_iter().filter_map(|(&number, object)| {
            let binds = |digest: &&Value| {
                lists(&digest["segments"], segment_name) && lists(&digest["keyslots"], &number.to_string())
            };
            Some((number, slot(object, self.digests.values().find(binds)?, &segment, limits)))
        });
        let iv_offset = decimal(&segment.iv_tweak)?.checked_mul(UNIT as u64);
        Ok(Header {
            format: Format::Luks2,
            slots: slots.collect(),
            size: headers_size.saturating_add(decimal(&self.config.keyslots_size)?),
            is_damaged: false,
            sector_size: segment.sector_size,
            data_offset: decimal(&segment.offset)?,
            data_size: (segment.size != "dynamic").then(|| decimal(&segment.size)).transpose()?,
            iv_offset: iv_offset.ok_or_else(|| Error::unsupported("IV offset", &segment.iv_tweak))?,
            cipher: segment.encryption,
        })
    }
}
