//! TrueCrypt and VeraCrypt, in XTS.

mod candidates;
mod header;

use crate::cipher::UNIT;
use crate::reader::Unlocked;
use crate::source::Source;
use crate::unlock::{Attempt, Kdf, search};
use crate::{Error, Format, Info, OpenOptions, Untried};
use candidates::{CASCADES, derivations};
use header::{HEADER_BYTES, HIDDEN_AT, Header, OLD_HIDDEN_FROM_END, SALT_BYTES, whole_sectors};

const MAX_PASSPHRASE_BYTES: usize = 128;

/// Each cipher of a cascade has two keys of 32 bytes. So the start of a derived key is all that a short cascade needs.
const BYTES_PER_CIPHER: usize = 64;

/// One key derivation on one of the places where the header may be.
struct Candidate {
    encrypted: Vec<u8>,
    format: Format,
    kdf: Kdf,
    stage: u8,
}

/// `source` has the header. The data is in one of `data_length` bytes.
pub(crate) fn unlock(
    data_length: u64,
    source: &mut Source<'_>,
    passphrases: &[&[u8]],
    options: &OpenOptions<'_>,
) -> Result<Unlocked, Error> {
    let (candidates, untried) = candidates(source, options)?;
    let passphrases = passphrases.iter().filter(|passphrase| passphrase.len() <= MAX_PASSPHRASE_BYTES);
    let pairs: Vec<_> = candidates
        .iter()
        .flat_map(|candidate| passphrases.clone().map(move |&passphrase| (candidate, passphrase)))
        .collect();
    if pairs.is_empty() {
        return Err(Error::PassphraseTooLong { limit: MAX_PASSPHRASE_BYTES });
    }
    let attempts = pairs.iter().map(|&(candidate, passphrase)| Attempt {
        kdf: &candidate.kdf,
        passphrase,
        key_length: 3 * BYTES_PER_CIPHER,
        check_every: BYTES_PER_CIPHER,
        stage: candidate.stage,
    });
    let found = search(&attempts.collect::<Vec<_>>(), options.on_progress, &|index, keys, _| {
        let (candidate, _) = pairs[index];
        let mut cascades = CASCADES.iter().filter(|cascade| cascade.len() * BYTES_PER_CIPHER == keys.len());
        Some((
            candidate,
            cascades.find_map(|cascade| Header::decrypt(&candidate.encrypted, candidate.format, cascade, keys))?,
        ))
    })?;
    let (candidate, header) = found.ok_or(Error::WrongPassphrase { untried })?;

    let ((data_offset, size), cipher) = (header.extent(data_length, options.is_hidden)?, header.cipher());
    let info = Info {
        format: candidate.format,
        cipher: cipher.name().into(),
        key_derivation: candidate.kdf.name(),
        key_slot: None,
        data_offset,
        size,
        sector_size: UNIT,
        ignored_bytes: 0,
        has_damaged_header: false,
    };
    // Sectors are numbered from the start of the source, also in a hidden volume.
    Ok(Unlocked { cipher, info, iv_offset: data_offset })
}

/// What can be tried, which is at least one, and why the rest cannot.
fn candidates(source: &mut Source<'_>, options: &OpenOptions<'_>) -> Result<(Vec<Candidate>, Vec<Untried>), Error> {
    let old_place = whole_sectors(source.length).checked_sub(OLD_HIDDEN_FROM_END);
    // Each place, and whether VeraCrypt uses it too.
    let places = match old_place {
        _ if !options.is_hidden => vec![(0, true)],
        Some(old) if source.length < HIDDEN_AT + HEADER_BYTES as u64 && options.pim == 0 => vec![(old, false)],
        Some(old) => vec![(HIDDEN_AT, true), (old, false)],
        None => vec![(HIDDEN_AT, true)],
    };
    let (mut candidates, mut untried) = (Vec::new(), Vec::new());
    for (offset, is_current) in places {
        let encrypted = source.read_at(offset, HEADER_BYTES)?;
        let all = derivations(&encrypted[..SALT_BYTES], options.pim, &options.limits).into_iter();
        for derivation in all.filter(|derivation| is_current || derivation.format == Format::TrueCrypt) {
            match derivation.kdf {
                Ok(kdf) => candidates.push(Candidate {
                    encrypted: encrypted.clone(),
                    format: derivation.format,
                    kdf,
                    stage: derivation.stage,
                }),
                Err(reason) => {
                    untried.push(Untried { name: format!("a header with {}", derivation.name), key_slot: None, reason })
                }
            }
        }
    }
    if candidates.is_empty() {
        return Err(untried.swap_remove(0).reason);
    }
    Ok((candidates, untried))
}
