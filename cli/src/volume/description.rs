//! What `info` shows. The text is made from the JSON, so that the two cannot differ.

use super::advice::with_advice;
use super::arguments::{Place, open_seekable};
use crate::report::escape;
use anyhow::{Result, anyhow};
use serde_json::{Map, Value, json};
use std::fmt::Write;
use std::fs::File;
use widecipher_volume::{Contents, Error, Format, Info, KeySlot, LuksHeader, OpenOptions, Partition};

/// The file with the header, and where in it that lies.
fn header_source<'a>(place: &Place) -> Result<(File, OpenOptions<'a>)> {
    let image = open_seekable(&place.image)?;
    match &place.header {
        Some(header) => Ok((open_seekable(header)?, OpenOptions::new().offset(0))),
        None => Ok((image, place.options(None))),
    }
}

pub fn luks_header(place: &Place) -> Result<LuksHeader> {
    let (file, options) = header_source(place)?;
    Ok(options.luks_header(file)?)
}

pub fn of_locked(place: &Place) -> Result<Value> {
    let (file, options) = header_source(place)?;
    let described = options.survey(&file).and_then(|contents| match contents {
        Contents::Luks => options.luks_header(&file).map(|header| of_luks(&header)),
        Contents::Disk(ref partitions) => {
            let partitions: Vec<_> = partitions.iter().map(|partition| of_partition(partition, &file)).collect();
            Ok(joined(of_contents(&contents), json!({ "partitions": partitions })))
        }
        Contents::Random if place.format.is_some() => Err(Error::NotLuks),
        Contents::Random => Ok(of_contents(&contents)),
        other => Err(Error::NotAVolume(other)),
    });
    described.map_err(|error| anyhow!(with_advice(&error, place)))
}

pub fn of_unlocked(place: &Place, info: &Info) -> Result<Value> {
    let header = match info.format {
        Format::Luks1 | Format::Luks2 => {
            let (file, options) = header_source(place)?;
            let options = if place.header.is_some() { options } else { options.offset(info.volume_offset) };
            of_luks(&options.luks_header(file)?)
        }
        _ => json!({}),
    };
    let found = json!({
        "format": name(info.format),
        "cipher": info.cipher,
        "key_derivation": info.key_derivation,
        "key_slot": info.key_slot,
        "partition": info.partition,
        "offset": info.volume_offset,
        "sector_size": info.sector_size,
        "data_offset": info.data_offset - info.volume_offset,
        "data_size": info.size,
        "damaged_header": info.has_damaged_header,
        "verified": info.is_verified,
    });
    Ok(joined(header, found))
}

fn of_partition(partition: &Partition, disk: &File) -> Value {
    let contents = match partition.contents {
        Contents::Luks => match OpenOptions::new().offset(partition.offset).luks_header(disk) {
            Ok(header) => of_luks(&header),
            Err(error) => joined(of_contents(&Contents::Luks), json!({ "error": error.to_string() })),
        },
        ref other => of_contents(other),
    };
    joined(json!({ "partition": partition.number, "offset": partition.offset, "size": partition.size }), contents)
}

fn of_contents(contents: &Contents) -> Value {
    let format = match contents {
        Contents::Luks => "luks",
        Contents::Random => "random",
        Contents::Disk(_) => "disk",
        _ => "other",
    };
    json!({ "format": format, "contents": contents.to_string() })
}

fn of_luks(header: &LuksHeader) -> Value {
    let of_slot = |slot: &KeySlot| {
        json!({
            "key_slot": slot.number,
            "key_derivation": slot.key_derivation,
            "iterations": slot.iterations,
            "memory_bytes": slot.memory_bytes,
            "lanes": slot.lanes,
        })
    };
    json!({
        "format": name(header.format),
        "uuid": header.uuid,
        "label": header.label,
        "cipher": header.cipher,
        "key_bytes": header.key_bytes,
        "sector_size": header.sector_size,
        "data_offset": header.data_offset,
        "data_size": header.data_size,
        "damaged_header": header.has_damaged_header,
        "reencrypting": header.is_reencrypting,
        "key_slots": header.key_slots.iter().map(of_slot).collect::<Vec<_>>(),
    })
}

fn name(format: Format) -> String {
    format!("{format:?}").to_lowercase()
}

/// The fields of two objects. The second's count where both have one.
fn joined(first: Value, second: Value) -> Value {
    let fields = [first, second].into_iter().flat_map(|object| object.as_object().cloned().unwrap_or_default());
    fields.collect::<Map<_, _>>().into()
}

/// In ASCII, since JSON leaves some of the characters alone that command a terminal.
pub fn as_json(description: &Value) -> String {
    let in_ascii = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("{description:#}\n").encode_utf16().map(in_ascii).collect()
}

pub fn as_text(description: &Value) -> String {
    let mut text = String::new();
    write_fields(&mut text, description, 0);
    text
}

fn write_fields(text: &mut String, object: &Value, indent: usize) {
    for (name, value) in object.as_object().into_iter().flatten() {
        let shown = match value {
            Value::Null => continue,
            Value::String(string) if string.is_empty() => continue,
            Value::String(string) => escape(string),
            Value::Bool(holds) => if *holds { "yes" } else { "no" }.into(),
            Value::Array(items) => items.len().to_string(),
            number => number.to_string(),
        };
        let _ = writeln!(text, "{:indent$}{:16}{shown}", "", name.replace('_', " ") + ":");
        for item in value.as_array().into_iter().flatten() {
            text.push('\n');
            write_fields(text, item, indent + 2);
        }
    }
}
