//! LUKS: what its two versions share, from a header to the volume's key.

mod metadata;
mod slot;
mod version1;
mod version2;

use crate::cipher::UNIT;
use crate::error::check;
use crate::reader::Unlocked;
use crate::source::{Source, require};
use crate::unlock::{Attempt, Kdf, search};
use crate::{Error, Format, Info, Limits, OpenOptions, SectorCipher, Untried};
use slot::{Slot, stripes_bytes};

const MAGIC: &[u8] = b"LUKS\xba\xbe";

/// What cryptsetup puts in the magic's place while it re-encrypts a LUKS1 volume.
const REENCRYPTING: &[u8] = b"LUKS\xde\xad";

pub(crate) struct Header {
    format: Format,
    /// The active ones by number, in the order in which to try them.
    slots: Vec<(u32, Result<Slot, Error>)>,
    /// With the key slots' area. Data that starts earlier is on another device.
    size: u64,
    is_damaged: bool,
    /// A slot that is `Ok` vouches for these two.
    cipher: String,
    sector_size: usize,
    data_offset: u64,
    /// `None` if the data runs to the source's end.
    data_size: Option<u64>,
    iv_offset: u64,
}

pub(crate) fn starts_with_magic(source: &mut Source<'_>) -> Result<bool, Error> {
    Ok(source.has_at(0, MAGIC)? || source.has_at(0, REENCRYPTING)?)
}

pub(crate) fn read_header(source: &mut Source<'_>, limits: &Limits) -> Result<Header, Error> {
    if (1..16).contains(&source.length) && source.has_at(0, &MAGIC[..MAGIC.len().min(source.length as usize)])? {
        return Err(Error::Truncated { length: source.length, needed: 16 });
    }
    // If the start cannot be read, LUKS2's second header may still be there.
    match source.read_at(0, 16).unwrap_or_default().split_at_checked(6) {
        Some((REENCRYPTING, _)) => Err(Error::Reencrypting),
        // Damage can turn LUKS2's version into 1. The zeros of its size then stand in place of a cipher's name.
        Some((MAGIC, [0, 1, name @ ..])) if name[..4] != [0; 4] => version1::read(source, limits),
        _ => version2::read(source, limits),
    }
}

/// A slot to try, with its encrypted stripes.
struct Candidate {
    number: u32,
    slot: Slot,
    stripes: Vec<u8>,
}

/// `source` has the header, and the data too unless that is given.
pub(crate) fn unlock(
    mut header: Header,
    source: &mut Source<'_>,
    data: Option<&mut Source<'_>>,
    passphrases: &[&[u8]],
    options: &OpenOptions<'_>,
) -> Result<Unlocked, Error> {
    let (candidates, untried) = candidates(std::mem::take(&mut header.slots), source, options.key_slot)?;
    let data_length = match data {
        Some(data) => header.check_against(data, &candidates, &options.limits).map(|()| data.length)?,
        None if header.is_alone_in(source) => return Err(Error::DetachedHeader),
        None => source.length,
    };
    let (size, ignored_bytes) = header.extent(data_length)?;

    let pairs: Vec<_> = candidates
        .iter()
        .flat_map(|candidate| passphrases.iter().map(move |&passphrase| (candidate, passphrase)))
        .collect();
    let attempts = pairs.iter().map(|&(Candidate { slot, .. }, passphrase)| Attempt {
        kdf: &slot.kdf,
        passphrase,
        key_length: slot.cipher_key_length,
        check_every: slot.cipher_key_length,
        stage: matches!(slot.kdf, Kdf::Argon2(_)).into(),
    });
    let found = search(&attempts.collect::<Vec<_>>(), options.on_progress, &|index, derived, tick| {
        let (candidate, _) = pairs[index];
        Some((candidate, candidate.slot.open(&candidate.stripes, derived, tick)?))
    })?;
    let (candidate, key) = found.ok_or(Error::WrongPassphrase { untried })?;

    let cipher = SectorCipher::new(&header.cipher, &key, header.sector_size)?;
    let info = Info {
        format: header.format,
        cipher: cipher.name().into(),
        key_derivation: candidate.slot.kdf.name(),
        key_slot: Some(candidate.number),
        data_offset: header.data_offset,
        size,
        sector_size: header.sector_size,
        ignored_bytes,
        has_damaged_header: header.is_damaged,
    };
    Ok(Unlocked { cipher, info, iv_offset: header.iv_offset })
}

/// The slots that can be tried, of which there is at least one, and why the others cannot.
fn candidates(
    slots: Vec<(u32, Result<Slot, Error>)>,
    source: &mut Source<'_>,
    only: Option<u32>,
) -> Result<(Vec<Candidate>, Vec<Untried>), Error> {
    let (mut candidates, mut untried) = (Vec::new(), Vec::new());
    for (number, slot) in slots.into_iter().filter(|(number, _)| only.is_none_or(|only| only == *number)) {
        match slot.and_then(|slot| Ok((source.read_at(slot.stripes_offset, stripes_bytes(slot.key_length))?, slot))) {
            Ok((stripes, slot)) => candidates.push(Candidate { number, slot, stripes }),
            Err(reason) => untried.push(Untried { name: format!("key slot {number}"), key_slot: Some(number), reason }),
        }
    }
    if candidates.is_empty() {
        return Err(untried.into_iter().next().map_or(Error::NoKeySlot, |first| first.reason));
    }
    Ok((candidates, untried))
}

impl Header {
    fn is_alone_in(&self, source: &Source<'_>) -> bool {
        self.data_offset < self.size || source.length.saturating_sub(self.data_offset) < self.sector_size as u64
    }

    /// Refuses a backup that the data's own header shows to be stale, or another volume's.
    fn check_against(&self, data: &mut Source<'_>, candidates: &[Candidate], limits: &Limits) -> Result<(), Error> {
        if !starts_with_magic(data)? {
            return Ok(());
        }
        let own = match read_header(data, limits) {
            _ if self.data_offset < self.size => return Err(Error::WrongHeader),
            Err(Error::Reencrypting) => return Err(Error::Reencrypting),
            // That is what backups are for.
            Err(_) => return Ok(()),
            Ok(own) => own,
        };
        // LUKS1 has no checksum, so a difference in one field may be the damage that the backup is to mend.
        let has_other_key = |theirs: &Slot| {
            candidates.iter().all(|Candidate { slot, .. }| {
                slot.digest != theirs.digest && slot.digest_kdf.salt != theirs.digest_kdf.salt
            })
        };
        let has_other_layout = own.format == Format::Luks2 && own.layout() != self.layout();
        let is_other = has_other_layout || own.slots.iter().flat_map(|(_, slot)| slot).any(has_other_key);
        if is_other { Err(Error::WrongHeader) } else { Ok(()) }
    }

    fn layout(&self) -> (&str, usize, u64, u64) {
        (&self.cipher, self.sector_size, self.data_offset, self.iv_offset)
    }

    /// The size of the data in a source of `length`, and of a partial sector after it.
    fn extent(&self, length: u64) -> Result<(u64, u64), Error> {
        let sector_size = self.sector_size as u64;
        require(length, self.data_offset, self.data_size.unwrap_or(sector_size))?;
        let rest = length - self.data_offset;
        let (size, ignored) = self.data_size.map_or((rest - rest % sector_size, rest % sector_size), |size| (size, 0));
        let is_whole = size > 0 && size.is_multiple_of(sector_size) && self.data_offset.is_multiple_of(UNIT as u64);
        check(is_whole && self.iv_offset.checked_add(size).is_some(), "the data's place, size or IV offset")?;
        Ok((size, ignored))
    }
}
