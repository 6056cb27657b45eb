//! The way from a source to a verified key: which part of the source, which format's code, and which error to give.

use crate::cipher::UNIT;
use crate::options::Formats;
use crate::plaintext::{ENOUGH_BITS, LOOKS, evidence, looks_random};
use crate::source::{Source, require};
use crate::survey::{self, Place, Region};
use crate::volume::Unlocked;
use crate::{Contents, Error, LuksHeader, OpenOptions, luks, veracrypt};
use zeroize::Zeroizing;

/// `image` has the data, and the header too unless that is given.
pub(crate) fn open(
    options: &OpenOptions<'_>,
    mut header: Option<&mut Source<'_>>,
    image: &mut Source<'_>,
    secrets: &[&[u8]],
) -> Result<Unlocked, Error> {
    let is_detached = header.is_some();
    let region = survey::locate(image, options.place, &|contents| match contents {
        Contents::Luks => options.formats != Formats::VeraCrypt,
        Contents::Random => is_detached || options.allows_veracrypt(),
        _ => false,
    });
    let mut open_in = |region: Region, image: &mut Source<'_>| {
        let data = &mut region.of(image);
        let mut unlocked = match header.as_deref_mut() {
            Some(header) => unlock(options, header, Some(data), secrets)?,
            None => unlock(options, data, None, secrets)?,
        };
        unlocked.info.is_verified = match verify(&unlocked, data) {
            Err(_) if options.allows_unverified => false,
            verdict => verdict.map(|()| true)?,
        };
        (unlocked.info.partition, unlocked.info.volume_offset) = (region.partition, data.start);
        unlocked.info.data_offset += data.start;
        Ok(unlocked)
    };
    let first = region.and_then(|region| open_in(region, image));
    let is_settled =
        first.as_ref().map_or_else(|error| matches!(error, Error::Cancelled), |first| first.info.is_verified);
    if is_settled || options.place != Place::Anywhere || !may_fill_disk(image, is_detached) {
        return first;
    }
    match open_in(Region::WHOLE, image) {
        Ok(whole) if whole.info.is_verified && whole.info.data_offset > 0 => Ok(whole),
        Err(error @ (Error::WrongPassphrase { .. } | Error::Cancelled)) if first.is_err() => Err(error),
        _ => first,
    }
}

/// A disk that is one volume keeps its former table if its header is detached, or gets one by accident.
fn may_fill_disk(image: &mut Source<'_>, is_detached: bool) -> bool {
    if !is_detached && !luks::has_second_header(image) {
        return false;
    }
    match survey::survey(image, Place::Anywhere) {
        Ok(Contents::Disk(partitions)) => partitions.iter().all(|partition| partition.contents != Contents::Luks),
        other => matches!(other, Err(Error::PartitionTable(_))),
    }
}

pub(crate) fn luks_header(options: &OpenOptions<'_>, image: &mut Source<'_>) -> Result<LuksHeader, Error> {
    let source = &mut survey::locate(image, options.place, &|contents| *contents == Contents::Luks)?.of(image);
    match luks::read_header(source, &options.limits) {
        Err(Error::NotLuks) => Err(refusal_by_name(&survey::identify(source)?).unwrap_or(Error::NotLuks)),
        header => Ok(header?.into_facts()),
    }
}

/// `source` has the header.
fn unlock(
    options: &OpenOptions<'_>,
    source: &mut Source<'_>,
    mut data: Option<&mut Source<'_>>,
    secrets: &[&[u8]],
) -> Result<Unlocked, Error> {
    let must_be_luks = luks::starts_with_magic(source) || data.as_deref_mut().is_some_and(luks::starts_with_magic);
    let luks_error = match options.formats {
        Formats::VeraCrypt if must_be_luks => return Err(Error::IsLuks),
        Formats::VeraCrypt => None,
        // Without its first header, LUKS2's second may be left over from what the source held before.
        Formats::Any | Formats::Luks => match luks::unlock(source, data.as_deref_mut(), secrets, options) {
            Err(Error::NotLuks) => None,
            Err(error) if !must_be_luks && !matches!(error, Error::Cancelled) => Some(error),
            outcome => return outcome,
        },
    };

    let (contents, may_be_veracrypt) = (survey::identify(source), options.allows_veracrypt() && !must_be_luks);
    let is_worth_trying = match contents {
        Ok(Contents::OtherEncryption(_)) => false,
        // A backup header outlives a quick format, and a hidden volume can pose as a film, but both are rare.
        Ok(Contents::FileSystem(_) | Contents::File(_)) => options.expects_veracrypt(),
        _ => true,
    };
    let attempt = (may_be_veracrypt && is_worth_trying).then(|| veracrypt::unlock(source, data, secrets, options));
    let veracrypt_error = match attempt.unwrap_or(Ok(None)) {
        Ok(Some(unlocked)) => return Ok(unlocked),
        Err(Error::Cancelled) => return Err(Error::Cancelled),
        failure => failure.err(),
    };

    Err(match (luks_error, veracrypt_error, contents.as_ref().ok().and_then(refusal_by_name)) {
        (Some(error), ..) => error,
        (_, None | Some(Error::WrongPassphrase { .. } | Error::PassphraseTooLong { .. }), Some(named)) => named,
        (_, Some(error), _) => error,
        (None, None, None) => match contents? {
            _ if !may_be_veracrypt => Error::NotLuks,
            Contents::Luks => Error::IsLuks,
            Contents::Random => {
                require(source.length, 0, UNIT as u64)?;
                Error::WrongPassphrase { untried: Vec::new() }
            }
            other => Error::NotAVolume(other),
        },
    })
}

fn refusal_by_name(contents: &Contents) -> Option<Error> {
    let is_named = matches!(contents, Contents::OtherEncryption(_) | Contents::FileSystem(_) | Contents::File(_));
    is_named.then(|| Error::NotAVolume(contents.clone()))
}

/// That the key belongs to `data`. The format's code has said whether a header vouches for that.
fn verify(unlocked: &Unlocked, data: &mut Source<'_>) -> Result<(), Error> {
    let Unlocked { info, cipher, .. } = unlocked;
    let mut start = |count: usize| data.read_at(info.data_offset, info.size.min(count as u64) as usize);
    // No header vouches for what is plainly no ciphertext, such as the zeros or old files after a detached one.
    if info.is_verified && start(LOOKS[0]).map_or(true, |ciphertext| looks_random(&ciphertext)) {
        return Ok(());
    }
    // The rest of a sector would look right even if the data began elsewhere.
    let telling = |sectors: &[u8]| {
        let starts = sectors.chunks(info.sector_size).map(|sector| &sector[..cipher.bytes_under_iv()]);
        Zeroizing::new(starts.collect::<Vec<_>>().concat())
    };
    for count in LOOKS {
        let mut sectors = Zeroizing::new(start(count)?);
        let ciphertext = telling(&sectors);
        unlocked.decrypt(&mut sectors, 0);
        if evidence(&ciphertext, &telling(&sectors)) >= ENOUGH_BITS {
            return Ok(());
        }
    }
    Err(Error::Unverified)
}
