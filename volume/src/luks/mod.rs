//! LUKS: what its two versions share, from a header to the volume's key.

mod costs;
mod creation;
mod digest;
mod facts;
mod layout;
mod metadata;
mod own_header;
mod schema;
mod slot;
mod version1;
mod version2;

pub(crate) use creation::NewVolume;
pub use facts::{KeySlot, LuksHeader};
pub(crate) use version2::has_second_header;

use crate::hash::UNTIL_DONE;
use crate::source::Source;
use crate::unlock::{Attempt, Standing, search};
use crate::volume::Unlocked;
use crate::{Error, Info, Limits, OpenOptions, SectorCipher, Untried};
use digest::KeyDigest;
use layout::Layout;
use own_header::OwnHeader;
use slot::{Slot, stripes_bytes};
use zeroize::Zeroizing;

const MAGIC: &[u8] = b"LUKS\xba\xbe";

/// What cryptsetup puts in the magic's place while it re-encrypts a LUKS1 volume.
const REENCRYPTING: &[u8] = b"LUKS\xde\xad";

/// The active key slots by number, in the order in which to try them.
type Slots = Vec<(u32, Result<Slot, Error>)>;

/// It is read even where the volume cannot be opened, so that it can be shown and compared.
pub(crate) struct Header {
    layout: Layout,
    /// Or why no key opens the volume.
    slots: Result<Slots, Error>,
    digest: Result<KeyDigest, Error>,
}

impl Header {
    pub fn into_facts(self) -> LuksHeader {
        self.layout.facts
    }
}

/// False too if the start cannot be read. Whatever then needs it reports that.
pub(crate) fn starts_with_magic(source: &mut Source<'_>) -> bool {
    matches!(source.read_start(MAGIC.len()).as_deref(), Ok(MAGIC | REENCRYPTING))
}

pub(crate) fn read_header(source: &mut Source<'_>, limits: &Limits) -> Result<Header, Error> {
    if (1..16).contains(&source.length) && source.has_at(0, &MAGIC[..MAGIC.len().min(source.length as usize)])? {
        return Err(Error::Truncated { length: source.length, needed: 16 });
    }
    // If the start cannot be read, LUKS2's second header may still be there.
    match source.read_at(0, 16).unwrap_or_default().split_at_checked(6) {
        // Damage can turn LUKS2's version into 1. The zeros of its size then stand in place of a cipher's name.
        Some((MAGIC | REENCRYPTING, [0, 1, name @ ..])) if name[..4] != [0; 4] => version1::read(source, limits),
        Some((REENCRYPTING, _)) => Err(Error::Reencrypting),
        _ => version2::read(source, limits),
    }
}

/// `source` has the header, and the data too unless that is given.
pub(crate) fn unlock(
    source: &mut Source<'_>,
    data: Option<&mut Source<'_>>,
    secrets: &[&[u8]],
    options: &OpenOptions<'_>,
) -> Result<Unlocked, Error> {
    let Header { layout, slots, digest } = read_header(source, &options.limits)?;
    let facts = &layout.facts;
    if facts.is_reencrypting {
        return Err(Error::Reencrypting);
    }
    let (slots, digest) = (slots?, digest?);
    let candidates = (!options.is_by_volume_key).then(|| candidates(slots, source, options.key_slot)).transpose()?;
    let (data_length, own_header) = match data {
        Some(data) => (data.length, Some(OwnHeader::read(data, &layout, &options.limits)?)),
        None => layout.check_attached(source.length).map(|()| (source.length, None))?,
    };
    let (size, ignored_bytes) = layout.extent(data_length)?;

    let (key, key_slot, key_derivation) = match candidates {
        Some((candidates, untried)) => {
            let found = search_slots(&candidates, &digest, secrets, options)?;
            let (candidate, key) = found.ok_or(Error::WrongPassphrase { untried })?;
            (key, Some(candidate.number), candidate.slot.kdf.name())
        }
        None => (volume_key(secrets[0], facts, &digest)?, None, "none".into()),
    };
    let is_vouched_for = own_header.map_or(Ok(layout.vouches), |own| own.vouches_for(&key, &layout, &digest))?;
    // HMAC pads its key with zeros, so the digest alone cannot tell the key's length.
    let is_verified = is_vouched_for && (facts.key_bytes.is_some() || !key.ends_with(&[0; 4]));
    let cipher = SectorCipher::new(&facts.cipher, &key, facts.sector_size)?;
    let info = Info::new(facts.format, &cipher, key_derivation, facts.data_offset, size);
    let info = Info { key_slot, ignored_bytes, has_damaged_header: facts.has_damaged_header, is_verified, ..info };
    Ok(Unlocked { cipher, info, iv_offset: layout.iv_offset })
}

type Key = Zeroizing<Vec<u8>>;

/// Like cryptsetup, this ignores whatever follows the key.
fn volume_key(given: &[u8], facts: &LuksHeader, digest: &KeyDigest) -> Result<Key, Error> {
    let key = facts.key_bytes.map_or(Some(given), |length| given.get(..usize::try_from(length).ok()?));
    let key = key.filter(|key| digest.is_of(key, UNTIL_DONE));
    let error = Error::WrongVolumeKey { length: given.len(), needed: facts.key_bytes };
    key.map(|key| key.to_vec().into()).ok_or(error)
}

/// A slot to try, with its encrypted stripes.
struct Candidate {
    number: u32,
    slot: Slot,
    stripes: Vec<u8>,
}

/// The slots that can be tried, of which there is at least one, and why the others cannot.
fn candidates(
    slots: Slots,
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

fn search_slots<'a>(
    candidates: &'a [Candidate],
    digest: &KeyDigest,
    passphrases: &[&[u8]],
    options: &OpenOptions<'_>,
) -> Result<Option<(&'a Candidate, Key)>, Error> {
    let attempts = candidates.iter().map(|Candidate { slot, .. }| Attempt {
        kdf: &slot.kdf,
        key_length: slot.cipher_key_length,
        check_every: slot.cipher_key_length,
        standing: Standing::Likeliest,
        // The slots keep the order of their priorities.
        worth: 1.0,
    });
    search(attempts, passphrases, options.on_progress, &|index, derived, tick| {
        let candidate = &candidates[index];
        let key = candidate.slot.open(&candidate.stripes, derived);
        digest.is_of(&key, tick).then_some((candidate, key))
    })
}
