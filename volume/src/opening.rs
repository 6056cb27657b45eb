//! The way from a source to a verified key: which part of the source, which format's code, and which error to give.

use crate::options::Formats;
use crate::plaintext::{ENOUGH_BITS, SAMPLE_BYTES, evidence, looks_random};
use crate::reader::Unlocked;
use crate::source::{Source, require};
use crate::survey::{self, Place, Region};
use crate::{Contents, Error, LuksHeader, OpenOptions, cipher::UNIT, luks, veracrypt};
use zeroize::Zeroizing;

/// Most data gives itself away within so many bytes.
const FIRST_LOOK: usize = 4096;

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
    let may_fill_disk =
        is_detached && options.place == Place::Anywhere && !options.allows_unverified && may_have_stale_table(image);
    let mut open_in = |region: Region| {
        let data = &mut region.of(image);
        let mut unlocked = match header.as_deref_mut() {
            Some(header) => unlock(options, header, Some(data), secrets)?,
            None => unlock(options, data, None, secrets)?,
        };
        unlocked.info.is_verified = match verify(&unlocked, data) {
            Err(_) if options.allows_unverified => false,
            verdict => verdict.map(|()| true)?,
        };
        unlocked.info.data_offset += data.start;
        unlocked.info.partition = region.partition;
        Ok(unlocked)
    };
    match region.and_then(&mut open_in) {
        Err(error @ (Error::WrongPassphrase { .. } | Error::Cancelled)) => Err(error),
        Err(error) if may_fill_disk => match open_in(Region::WHOLE) {
            Ok(unlocked) if unlocked.info.data_offset > 0 => Ok(unlocked),
            Err(second @ (Error::WrongPassphrase { .. } | Error::Cancelled)) => Err(second),
            _ => Err(error),
        },
        outcome => outcome,
    }
}

/// A whole disk whose header is detached keeps its former partition table, if the data starts further on.
fn may_have_stale_table(image: &mut Source<'_>) -> bool {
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
    let is_luks = |source: &mut Source<'_>| luks::starts_with_magic(source).unwrap_or(false);
    let luks_error = match options.formats {
        Formats::VeraCrypt if is_luks(source) => return Err(Error::IsLuks),
        Formats::VeraCrypt => None,
        // Without its first header, LUKS2's second may be left over from what the source held before.
        Formats::Any | Formats::Luks => match luks::unlock(source, data.as_deref_mut(), secrets, options) {
            Err(Error::NotLuks) => None,
            Err(error) if !is_luks(source) && !matches!(error, Error::Cancelled) => Some(error),
            outcome => return outcome,
        },
    };

    let contents = survey::identify(source);
    let is_worth_trying = match contents {
        Ok(Contents::OtherEncryption(_)) => false,
        // A hidden volume can be made to look like a film, but an archive is far likelier.
        Ok(Contents::File(_)) => options.formats == Formats::VeraCrypt,
        _ => true,
    };
    let veracrypt_error = match options.allows_veracrypt() && is_worth_trying {
        false => None,
        true if data.as_deref_mut().is_some_and(is_luks) => Some(Error::IsLuks),
        true => match veracrypt::unlock(source, data, secrets, options) {
            Ok(Some(unlocked)) => return Ok(unlocked),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            failure => failure.err(),
        },
    };

    let named = contents.as_ref().ok().and_then(refusal_by_name);
    let (guess, finding) = match veracrypt_error {
        Some(Error::WrongPassphrase { .. } | Error::PassphraseTooLong { .. }) => (veracrypt_error, None),
        _ => (None, veracrypt_error),
    };
    Err(match luks_error.or(finding).or(named).or(guess) {
        Some(error) => error,
        None => match contents? {
            _ if !options.allows_veracrypt() => Error::NotLuks,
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
    let info = &unlocked.info;
    let mut start = |count: usize| data.read_at(info.data_offset, info.size.min(count as u64) as usize);
    // No header vouches for what is plainly no ciphertext, such as the zeros or old files after a detached one.
    if info.is_verified && start(FIRST_LOOK).map_or(true, |ciphertext| looks_random(&ciphertext)) {
        return Ok(());
    }
    for count in [FIRST_LOOK, SAMPLE_BYTES] {
        let ciphertext = start(count)?;
        let mut plaintext = Zeroizing::new(ciphertext.clone());
        unlocked.decrypt(&mut plaintext, 0)?;
        if evidence(&ciphertext, &plaintext) >= ENOUGH_BITS {
            return Ok(());
        }
    }
    Err(Error::Unverified)
}
