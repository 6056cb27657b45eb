//! The two binary headers of the LUKS2 On-Disk Format Specification, and the choice between them.

use super::creation::NewHeader;
use super::metadata::{Binary, Metadata};
use super::{Header, MAGIC, schema};
use crate::cipher::UNIT;
use crate::create::random;
use crate::error::check;
use crate::fields::{Field, lossy_text, number, put, put_number, until_zero};
use crate::hash::{DigestRoom, Hash, SHA256};
use crate::source::Source;
use crate::{Error, Limits};
use std::ops::Range;

const SIGNATURE: Field = 0..6;
const VERSION: Field = 6..8;
const SIZE: Field = 8..16;
const SEQUENCE: Field = 16..24;
pub(super) const LABEL: Field = 24..72;
const CHECKSUM_HASH: Field = 72..104;
const SALT: Field = 104..168;
const UUID: Field = 168..208;
const OFFSET: Field = 256..264;
const CHECKSUM: Field = 448..512;
const BINARY_BYTES: usize = 4096;

const SECOND_MAGIC: &[u8] = b"SKUL\xba\xbe";
pub(super) const SLOTS: usize = 32;

// A new volume has cryptsetup's layout, which leaves room for every key slot and for re-encryption.
pub(super) const JSON_BYTES: usize = 12 << 10;
pub(super) const STRIPES_OFFSET: u64 = 2 * (BINARY_BYTES + JSON_BYTES) as u64;
pub(super) const DATA_OFFSET: u64 = 16 << 20;

/// cryptsetup's count of updates after formatting, which writes no data, and below that after encrypting in place.
///
/// It writes such a header just the same if it is detached, so nothing shows that the data after it is its own.
const ONLY_FORMATTED: Range<u64> = 3..7;

/// The sizes that a header and its JSON may have together. The second header starts where the first ends.
fn sizes() -> impl Iterator<Item = u64> {
    (14..=22).map(|power| 1 << power)
}

struct Copy {
    /// It counts the updates.
    sequence: u64,
    size: u64,
    uuid: String,
    label: String,
    metadata: Metadata,
}

pub(crate) fn has_second_header(source: &mut Source<'_>) -> bool {
    sizes().any(|offset| source.has_at(offset, SECOND_MAGIC).unwrap_or(false))
}

fn magic(offset: u64) -> &'static [u8] {
    if offset == 0 { MAGIC } else { SECOND_MAGIC }
}

fn checksum(hash: &Hash, whole: &[u8]) -> DigestRoom {
    (hash.digest)(&[&whole[..CHECKSUM.start], &[0; CHECKSUM.end - CHECKSUM.start], &whole[CHECKSUM.end..]])
}

fn read_copy(source: &mut Source<'_>, offset: u64) -> Result<Copy, Error> {
    if !source.has_at(offset, magic(offset))? {
        return Err(Error::NotLuks);
    }
    let binary = source.read_at(offset, BINARY_BYTES)?;
    let (version, size) = (number(&binary, VERSION), number(&binary, SIZE));
    check(version != 1, "it is neither LUKS1's nor LUKS2's")?;
    if version != 2 {
        return Err(Error::unsupported("LUKS version", version));
    }
    let is_placed = number(&binary, OFFSET) == offset && (offset == 0 || offset == size);
    check(is_placed && sizes().any(|allowed| allowed == size), "the LUKS2 header's size or place")?;

    let whole = source.read_at(offset, size as usize)?;
    let hash = Hash::named(&lossy_text(&whole[CHECKSUM_HASH]))?;
    check(checksum(hash, &whole)[..hash.size] == whole[CHECKSUM][..hash.size], "the LUKS2 header's checksum is wrong")?;
    Ok(Copy {
        sequence: number(&whole, SEQUENCE),
        size,
        uuid: lossy_text(&whole[UUID]),
        label: lossy_text(&whole[LABEL]),
        metadata: Metadata::parse(until_zero(&whole[BINARY_BYTES..]))?,
    })
}

/// From the newer of the intact headers. One that cannot be read counts as damaged.
pub(super) fn read(source: &mut Source<'_>, limits: &Limits) -> Result<Header, Error> {
    let first = read_copy(source, 0);
    let mut second = Err(Error::NotLuks);
    for offset in sizes().filter(|&offset| first.as_ref().map_or(true, |first| first.size == offset)) {
        match read_copy(source, offset) {
            Err(Error::NotLuks) => {}
            found => second = found,
        }
        if second.is_ok() {
            break;
        }
    }
    // Under anything but zeros, the second header may be left over from what the source held before.
    let is_overwritten = matches!(first, Err(Error::NotLuks)) && !source.has_at(0, &[0; UNIT])?;
    let (Copy { sequence, size, uuid, label, metadata }, has_damaged_copy) = match (first, second) {
        (Ok(first), Ok(second)) => (if second.sequence > first.sequence { second } else { first }, false),
        (Ok(only), Err(_)) | (Err(_), Ok(only)) => (only, true),
        // A bad sector far into a volume of another format is no reason to refuse it.
        (Err(Error::NotLuks), Err(Error::Io(_))) => return Err(Error::NotLuks),
        (Err(Error::NotLuks), Err(error)) | (Err(error), Err(_)) => return Err(error),
    };
    let vouches = !is_overwritten && !ONLY_FORMATTED.contains(&sequence);
    metadata.into_header(Binary { size: 2 * size, uuid, label, has_damaged_copy, vouches }, limits)
}

/// Both headers, at the start of `head`, which holds zeros there.
pub(super) fn write(head: &mut [u8], header: &NewHeader<'_>) -> Result<(), Error> {
    let (json, size) = (schema::of_new_volume(header), BINARY_BYTES + JSON_BYTES);
    for (whole, offset) in head.chunks_mut(size).zip([0, size as u64]) {
        put(whole, SIGNATURE, magic(offset));
        put_number(whole, VERSION, 2);
        put_number(whole, SIZE, size as u64);
        // Later updates must not make it look only formatted.
        put_number(whole, SEQUENCE, ONLY_FORMATTED.end);
        put(whole, LABEL, header.label);
        put(whole, CHECKSUM_HASH, SHA256.name);
        put(whole, SALT, random(SALT.len())?);
        put(whole, UUID, &header.uuid);
        put_number(whole, OFFSET, offset);
        put(whole, BINARY_BYTES..size, &json);
        let checksum = checksum(&SHA256, whole);
        put(whole, CHECKSUM, checksum);
    }
    Ok(())
}
