//! The objects in a LUKS2 header's JSON, for reading and for writing, and the JSON of a new volume.

use super::creation::NewHeader;
use super::slot::{STRIPES, area_bytes};
use super::version2::{DATA_OFFSET, JSON_BYTES, STRIPES_OFFSET};
use crate::Error;
use crate::error::check;
use crate::unlock::{Kdf, Pbkdf2};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The kind of segment, key slot, key area, key splitter and digest that a plain volume has.
pub(super) trait Typed {
    const TYPE: &str;
}

macro_rules! types {
    ($($Object:ty: $name:literal),*) => {$(
        impl Typed for $Object {
            const TYPE: &str = $name;
        }
    )*};
}

types!(Segment: "crypt", Keyslot: "luks2", Area: "raw", Splitter: "luks1", Pbkdf2Costs: "pbkdf2", Digest: "pbkdf2");

/// The size of a segment that runs to the end.
pub(super) const DYNAMIC: &str = "dynamic";

#[derive(Deserialize, Serialize)]
pub(super) struct Sections<T> {
    pub keyslots: T,
    /// They may be large, and are never read.
    #[serde(skip_deserializing)]
    tokens: Empty,
    pub segments: T,
    pub digests: T,
    pub config: T,
}

#[derive(Default, Serialize)]
struct Empty {}

#[derive(Deserialize, Serialize)]
pub(super) struct Config {
    #[serde(skip_deserializing)]
    json_size: String,
    pub keyslots_size: String,
    #[serde(skip_serializing)]
    pub requirements: Option<Requirements>,
}

#[derive(Deserialize)]
pub(super) struct Requirements {
    #[serde(default)]
    pub mandatory: Vec<String>,
}

/// In mid encryption, a segment may have no cipher.
#[derive(Deserialize, Serialize)]
pub(super) struct Segment {
    pub offset: String,
    pub size: String,
    pub iv_tweak: Option<String>,
    #[serde(default)]
    pub encryption: String,
    #[serde(default)]
    pub sector_size: usize,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Keyslot {
    pub key_size: u64,
    pub area: Value,
    pub af: Value,
    pub kdf: Value,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Area {
    pub offset: String,
    pub size: String,
    pub encryption: String,
    pub key_size: u64,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Splitter {
    pub stripes: usize,
    pub hash: String,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Pbkdf2Costs {
    pub hash: String,
    pub iterations: u64,
    pub salt: String,
}

/// Its type names the variant.
#[derive(Deserialize, Serialize)]
pub(super) struct Argon2Costs {
    pub time: u32,
    pub memory: u32,
    pub cpus: u32,
    pub salt: String,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Digest {
    #[serde(flatten)]
    pub binding: Binding,
    #[serde(flatten)]
    pub costs: Pbkdf2Costs,
    #[serde(default)]
    pub digest: String,
}

/// What a digest of any type is for, by name.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Binding {
    pub keyslots: Vec<String>,
    pub segments: Vec<String>,
}

/// The fields of `object`, whose type must be that of `T`.
pub(super) fn typed<'a, T: Typed + Deserialize<'a>>(object: &'a Value, what: &'static str) -> Result<T, Error> {
    of_type(object, what, T::TYPE)
}

pub(super) fn of_type<'a, T: Deserialize<'a>>(
    object: &'a Value,
    what: &'static str,
    expected: &str,
) -> Result<T, Error> {
    match object["type"].as_str() {
        Some(other) if other != expected => Err(Error::unsupported(what, other)),
        found => {
            check(found.is_some(), &format!("no {what}"))?;
            T::deserialize(object).map_err(|error| Error::Corrupt(format!("{what} {expected}: {error}")))
        }
    }
}

/// The inverse of `typed`.
fn object<T: Typed + Serialize>(fields: T) -> Value {
    with_type(T::TYPE, fields)
}

fn with_type(name: &str, fields: impl Serialize) -> Value {
    let mut object = json!(fields);
    object["type"] = name.into();
    object
}

impl From<&Pbkdf2> for Pbkdf2Costs {
    fn from(Pbkdf2 { hash, rounds, salt }: &Pbkdf2) -> Self {
        Self { hash: hash.name.into(), iterations: (*rounds).into(), salt: BASE64_STANDARD.encode(salt) }
    }
}

pub(super) fn of_new_volume(NewHeader { sector_size, slot_number, slot, digest, .. }: &NewHeader<'_>) -> String {
    let keyslot = object(Keyslot {
        key_size: slot.key_length as u64,
        area: object(Area {
            offset: slot.stripes_offset.to_string(),
            size: area_bytes(slot.key_length).to_string(),
            encryption: slot.cipher.clone(),
            key_size: slot.cipher_key_length as u64,
        }),
        af: object(Splitter { stripes: STRIPES, hash: slot.stripes_hash.name.into() }),
        kdf: match &slot.kdf {
            Kdf::Pbkdf2(pbkdf2) => object(Pbkdf2Costs::from(pbkdf2)),
            Kdf::Argon2(argon2) => {
                let (time, memory, cpus) = (argon2.passes, argon2.kibibytes, argon2.lanes);
                with_type(
                    &slot.kdf.name(),
                    Argon2Costs { time, memory, cpus, salt: BASE64_STANDARD.encode(&argon2.salt) },
                )
            }
        },
    });
    let segment = object(Segment {
        offset: DATA_OFFSET.to_string(),
        size: DYNAMIC.into(),
        iv_tweak: Some("0".into()),
        encryption: slot.cipher.clone(),
        sector_size: *sector_size,
    });
    let digest = object(Digest {
        binding: Binding { keyslots: vec![slot_number.to_string()], segments: vec!["0".into()] },
        costs: (&digest.kdf).into(),
        digest: BASE64_STANDARD.encode(&digest.value),
    });
    let (json_size, keyslots_size) = (JSON_BYTES.to_string(), (DATA_OFFSET - STRIPES_OFFSET).to_string());
    let sections = Sections {
        keyslots: json!({ slot_number.to_string(): keyslot }),
        tokens: Empty {},
        segments: json!({ "0": segment }),
        digests: json!({ "0": digest }),
        config: json!(Config { json_size, keyslots_size, requirements: None }),
    };
    json!(sections).to_string()
}
