//! What a source holds, as far as that shows without a secret, and where in it the volume lies.

mod partitions;
mod signatures;

use crate::cipher::UNIT;
use crate::plaintext::looks_random;
use crate::source::{Source, require};
use crate::{Error, luks, veracrypt};
use std::fmt;

/// What a source or a partition holds. `Display` gives a phrase, such as `a BitLocker volume`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    /// A LUKS header, which may be damaged.
    Luks,
    /// Bytes that look random, as a TrueCrypt or VeraCrypt volume does, and the data of a detached header.
    Random,
    /// An MBR or GPT partition table.
    Disk(Vec<Partition>),
    /// Encrypted data that this crate does not open, such as BitLocker's.
    OtherEncryption(&'static str),
    /// A file system, or the like of LVM, that is not encrypted.
    FileSystem(&'static str),
    /// A file of the format that is named, such as an archive or a virtual machine's disk.
    File(String),
    /// None of these.
    Unknown,
}

/// A partition of a disk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partition {
    /// As Linux numbers it, so an MBR's logical partitions start at 5.
    pub number: u32,
    /// In bytes.
    pub offset: u64,
    /// In bytes, by the table. A disk that was cut off has fewer.
    pub size: u64,
    /// Never a `Disk`.
    pub contents: Contents,
}

/// Which part of the source the caller asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Place {
    #[default]
    Anywhere,
    Partition(u32),
    Offset(u64),
}

/// The part of a source that a volume fills.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub partition: Option<u32>,
    pub offset: u64,
    pub size: u64,
}

impl Region {
    pub const WHOLE: Self = Self { partition: None, offset: 0, size: u64::MAX };

    pub fn of<'a>(self, source: &'a mut Source<'_>) -> Source<'a> {
        source.part(self.offset, self.size)
    }
}

/// What `source` holds, if it is no disk.
pub(crate) fn identify(source: &mut Source<'_>) -> Result<Contents, Error> {
    if luks::starts_with_magic(source) {
        return Ok(Contents::Luks);
    }
    // A bad sector further on is no reason to give up.
    let start = source.read_start(signatures::REACH).or_else(|_| source.read_start(UNIT));
    if let Some(named) = start.as_deref().ok().and_then(signatures::identify) {
        Ok(named)
    } else if luks::has_second_header(source) {
        Ok(Contents::Luks)
    } else {
        let start = start?;
        let is_random = looks_random(&start[..start.len().min(UNIT)]) || veracrypt::may_have_header(source);
        Ok(if is_random { Contents::Random } else { Contents::Unknown })
    }
}

/// What `place` in `source` holds.
pub(crate) fn survey(source: &mut Source<'_>, place: Place) -> Result<Contents, Error> {
    if place != Place::Anywhere {
        return identify(&mut locate(source, place, &|_| false)?.of(source));
    }
    match table(source)? {
        regions if regions.is_empty() => identify(source),
        regions => describe(source, regions).map(Contents::Disk),
    }
}

/// Where the volume lies. On a disk, that is the only partition whose contents `suit`, unless `place` names another.
pub(crate) fn locate(source: &mut Source<'_>, place: Place, suit: &dyn Fn(&Contents) -> bool) -> Result<Region, Error> {
    let region = match place {
        Place::Offset(0) => return Ok(Region::WHOLE),
        Place::Offset(offset) => {
            // LUKS data runs to the end, so it must not take in the partitions that follow.
            let rest_of = |region: Region| region.size.checked_sub(offset.checked_sub(region.offset)?);
            let rest = table(source).unwrap_or_default().into_iter().filter_map(rest_of).filter(|&rest| rest > 0).min();
            Region { partition: None, offset, size: rest.unwrap_or(source.length.saturating_sub(offset).max(1)) }
        }
        Place::Partition(number) => {
            let found = table(source)?.into_iter().find(|region| region.partition == Some(number));
            found.ok_or(Error::NoPartition(number))?
        }
        Place::Anywhere => match table(source)? {
            regions if regions.is_empty() => return Ok(Region::WHOLE),
            regions => only_volume(describe(source, regions)?, suit)?,
        },
    };
    require(source.length, region.offset, region.size).map(|()| region)
}

fn only_volume(partitions: Vec<Partition>, suit: &dyn Fn(&Contents) -> bool) -> Result<Region, Error> {
    let volumes: Vec<_> = partitions.iter().filter(|partition| suit(&partition.contents)).cloned().collect();
    match volumes[..] {
        [] => Err(Error::NotAVolume(Contents::Disk(partitions))),
        [Partition { number, offset, size, .. }] => Ok(Region { partition: Some(number), offset, size }),
        _ => Err(Error::SeveralVolumes(volumes)),
    }
}

/// Empty unless `source` is a disk.
fn table(source: &mut Source<'_>) -> Result<Vec<Region>, Error> {
    match source.read_at(0, UNIT) {
        // Ciphertext can end as an MBR does by chance, and a LUKS header's label by design.
        Ok(first) if !looks_random(&first) && !luks::starts_with_magic(source) => partitions::read(source, &first),
        // A volume can do without its first sector, and reports the error if it cannot.
        _ => Ok(Vec::new()),
    }
}

fn describe(source: &mut Source<'_>, regions: Vec<Region>) -> Result<Vec<Partition>, Error> {
    let describe = |region: Region| {
        let mut part = region.of(source);
        let contents = if part.length == 0 { Contents::Unknown } else { identify(&mut part)? };
        Ok(Partition { number: region.partition.unwrap_or(0), offset: region.offset, size: region.size, contents })
    };
    regions.into_iter().map(describe).collect()
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Luks => f.write_str("a LUKS volume"),
            Self::Random => f.write_str("random bytes, perhaps a TrueCrypt or VeraCrypt volume"),
            Self::Disk(_) => f.write_str("a partitioned disk"),
            Self::OtherEncryption(name) | Self::FileSystem(name) => f.write_str(name),
            Self::File(format) => write!(f, "a file in the format {format}"),
            Self::Unknown => f.write_str("blank or unknown data"),
        }
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "partition {} ({} bytes) is {}", self.number, self.size, self.contents)
    }
}
