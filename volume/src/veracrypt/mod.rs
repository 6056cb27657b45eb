//! TrueCrypt and VeraCrypt, in XTS.

mod candidates;
mod creation;
mod header;
mod passphrases;
mod places;

pub(crate) use creation::NewVolume;
pub(crate) use places::under_hidden;

use crate::error::check;
use crate::plaintext::looks_random;
use crate::source::Source;
use crate::unlock::{Attempt, Kdf, Standing, search};
use crate::volume::Unlocked;
use crate::{Error, Format, Info, OpenOptions, Untried};
use candidates::{CASCADES, Derivation, derivations};
use header::{HEADER_BYTES, Header, SALT_BYTES};
use places::{Kind, OLD_BACKUP_BYTES, places, whole_sectors};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Each cipher of a cascade has two keys of 32 bytes. So the start of a derived key is all that a short cascade needs.
const BYTES_PER_CIPHER: usize = 64;
const MAX_CASCADE: usize = 3;

/// One key derivation on one of the places where the header may be.
struct Candidate {
    encrypted: Vec<u8>,
    offset: u64,
    kind: Kind,
    format: Format,
    kdf: Kdf,
    standing: Standing,
    likelihood: u8,
}

/// `None` if the bytes there are plainly no header, which spares seconds of key derivation.
fn read_encrypted(source: &mut Source<'_>, offset: u64) -> Result<Option<Vec<u8>>, Error> {
    Ok(Some(source.read_at(offset, HEADER_BYTES)?).filter(|bytes| looks_random(&bytes[SALT_BYTES..])))
}

pub(crate) fn may_have_header(source: &mut Source<'_>) -> bool {
    places(source.length, false).any(|(offset, _)| matches!(read_encrypted(source, offset), Ok(Some(_))))
}

/// `source` has the header, and the data too unless that is given. `None` if nothing in it could be a header.
pub(crate) fn unlock(
    source: &mut Source<'_>,
    data: Option<&mut Source<'_>>,
    passphrases: &[&[u8]],
    options: &OpenOptions<'_>,
) -> Result<Option<Unlocked>, Error> {
    let (candidates, untried) = candidates(source, options);
    if candidates.is_empty() {
        return untried.into_iter().next().map_or(Ok(None), |first| Err(first.reason));
    }
    options.check_hidden_is_safe()?;
    let Some((candidate, header)) = search_headers(&candidates, passphrases, options)? else {
        let (limit, fits) = (passphrases::MAX_BYTES, |given: &&[u8]| given.len() <= passphrases::MAX_BYTES);
        let is_too_long = !passphrases.iter().any(fits);
        return Err(if is_too_long { Error::PassphraseTooLong { limit } } else { Error::WrongPassphrase { untried } });
    };

    let (data_length, is_own) = match data {
        Some(data) => (data.length, data.has_at(candidate.offset, &candidate.encrypted).unwrap_or(false)),
        None => (source.length, true),
    };
    let ((data_offset, size), cipher) = (header.extent(data_length, options.is_hidden)?, header.cipher());
    let info = Info {
        has_damaged_header: candidate.kind == Kind::Backup,
        // The backup at the end may be left over from an earlier volume.
        is_verified: is_own && candidate.kind != Kind::Backup && whole_sectors(data_length) != OLD_BACKUP_BYTES,
        ..Info::new(candidate.format, &cipher, candidate.kdf.name(), data_offset, size)
    };
    // Sectors are numbered from the start of the source, also in a hidden volume.
    Ok(Some(Unlocked { cipher, info, iv_offset: data_offset }))
}

fn search_headers<'a>(
    candidates: &'a [Candidate],
    passphrases: &[&[u8]],
    options: &OpenOptions<'_>,
) -> Result<Option<(&'a Candidate, Header)>, Error> {
    let prepared = passphrases::prepare(passphrases, &options.key_files);
    let passphrases: Vec<&[u8]> = prepared.iter().map(|passphrase| &passphrase[..]).collect();
    let attempts = candidates.iter().map(|candidate| Attempt {
        kdf: &candidate.kdf,
        key_length: MAX_CASCADE * BYTES_PER_CIPHER,
        check_every: BYTES_PER_CIPHER,
        standing: candidate.standing,
        worth: f64::from(candidate.likelihood) / candidate.kdf.work(BYTES_PER_CIPHER) as f64,
    });
    let met_damage = AtomicBool::new(false);
    let found = search(attempts, &passphrases, options.on_progress, &|index, keys, _| {
        let candidate @ Candidate { encrypted, format, .. } = &candidates[index];
        let mut cascades = CASCADES.iter().filter(|cascade| cascade.len() * BYTES_PER_CIPHER == keys.len());
        let header = cascades.find_map(|cascade| Header::decrypt(encrypted, *format, cascade, keys))?;
        // The search goes on, since the backup may be sound.
        let is_sound = header.is_sound();
        met_damage.fetch_or(!is_sound, Relaxed);
        is_sound.then_some((candidate, header))
    })?;
    check(found.is_some() || !met_damage.into_inner(), "the passphrase is right, but a checksum is wrong")?;
    Ok(found)
}

/// What can be tried, and why the rest cannot.
fn candidates(source: &mut Source<'_>, options: &OpenOptions<'_>) -> (Vec<Candidate>, Vec<Untried>) {
    let (mut candidates, mut untried) = (Vec::new(), Vec::new());
    let mut leave = |name: String, reason: Error| untried.push(Untried { name, key_slot: None, reason });
    for (offset, kind) in places(source.length, options.is_hidden) {
        let encrypted = read_encrypted(source, offset).unwrap_or_else(|reason| {
            leave(format!("the header at byte {offset}"), reason);
            None
        });
        let Some(encrypted) = encrypted else { continue };
        let all = derivations(&encrypted[..SALT_BYTES], options.pim, kind == Kind::Backup, &options.limits).into_iter();
        let applies = |derivation: &Derivation| kind != Kind::OldHidden || derivation.format == Format::TrueCrypt;
        for Derivation { format, name, kdf, standing, likelihood } in all.filter(applies) {
            match kdf {
                Ok(kdf) => candidates.push(Candidate {
                    encrypted: encrypted.clone(),
                    offset,
                    kind,
                    format,
                    kdf,
                    standing,
                    likelihood,
                }),
                Err(reason) => leave(format!("a header with {name}"), reason),
            }
        }
    }
    (candidates, untried)
}
