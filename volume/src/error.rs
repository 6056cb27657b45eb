//! Why a volume did not open, or was not made.

use crate::{Contents, Partition};
use std::{fmt, io};

/// Why a volume did not open or was not made, or a sector cipher refused a call.
///
/// `Display` gives one line, with any text from a header escaped. The fields hold that text as it was.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Reading the source failed.
    Io(io::Error),
    /// A LUKS volume was asked for, and the source has no LUKS header.
    NotLuks,
    /// A TrueCrypt or VeraCrypt volume was asked for, and the source has a LUKS header.
    IsLuks,
    /// The source holds something else, such as BitLocker, a plain file system, or a disk without a volume.
    NotAVolume(Contents),
    /// The source is a disk, and each of these partitions may be a volume.
    ///
    /// See [`OpenOptions::partition`](crate::OpenOptions::partition).
    SeveralVolumes(Vec<Partition>),
    /// The source has no partition of this number.
    NoPartition(u32),
    /// The disk's partition table is damaged or over a limit, in the way described.
    PartitionTable(&'static str),
    /// The passphrase opens nothing that was tried.
    ///
    /// A TrueCrypt or VeraCrypt header looks random, so a wrong PIM, a missing key file and other random data give this too.
    #[non_exhaustive]
    WrongPassphrase {
        /// The key slots or key derivations that it might still belong to.
        untried: Vec<Untried>,
    },
    /// The passphrase has more bytes than the format takes.
    #[non_exhaustive]
    PassphraseTooLong {
        /// The most that it takes.
        limit: usize,
    },
    /// The volume key is not that of the header.
    #[non_exhaustive]
    WrongVolumeKey {
        /// The bytes that were given.
        length: usize,
        /// The bytes of the right one, if the header tells.
        needed: Option<u64>,
    },
    /// No key slot is active, or the one that was asked for is not.
    NoKeySlot,
    /// The header is damaged, in the way described.
    Corrupt(String),
    /// The volume uses something that this crate lacks.
    #[non_exhaustive]
    Unsupported {
        /// Its kind, such as `cipher`.
        what: &'static str,
        /// Its name.
        name: String,
    },
    /// The source ends before what the header describes.
    #[non_exhaustive]
    Truncated {
        /// The bytes that it has.
        length: u64,
        /// The bytes that it needs, at least.
        needed: u64,
    },
    /// The source is a LUKS header without its data. See [`OpenOptions::open_detached`](crate::OpenOptions::open_detached).
    DetachedHeader,
    /// The data of a detached header or a backup has a LUKS header of its own, for another key or layout.
    WrongHeader,
    /// No header ties the key to the data, and the plaintext looks random.
    ///
    /// See [`OpenOptions::unverified`](crate::OpenOptions::unverified).
    Unverified,
    /// The volume is part of the way through encryption, decryption or re-encryption, so no one key reads all of it.
    Reencrypting,
    /// The header asks for more than [`Limits`](crate::Limits) allow.
    #[non_exhaustive]
    OverLimit {
        /// The name of the field of `Limits`.
        field: &'static str,
        /// What the header asks for.
        asked: u64,
        /// The field's value.
        limit: u64,
    },
    /// The system refused Argon2 its memory.
    #[non_exhaustive]
    OutOfMemory {
        /// How much that was.
        bytes: u64,
    },
    /// The system refused a thread.
    OutOfThreads,
    /// The progress callback asked to stop.
    Cancelled,
    /// A sector cipher takes no key of this length.
    #[non_exhaustive]
    KeyLength {
        /// The cipher, as dm-crypt names it.
        cipher: String,
        /// In bytes.
        length: usize,
    },
    /// A buffer given to a sector cipher is not whole sectors, or its offset is no multiple of 512 or overflows.
    Misaligned,
    /// The volume is not opened for writing, since one of its two headers is damaged.
    DamagedHeader,
    /// An outer volume of TrueCrypt or VeraCrypt is not opened for writing, since that could destroy a hidden one.
    ///
    /// See [`protect_hidden`](crate::OpenOptions::protect_hidden) and
    /// [`without_hidden`](crate::OpenOptions::without_hidden).
    MayHaveHidden,
    /// The hidden volume that was to be protected did not open, for this reason.
    Hidden(Box<Error>),
    /// A new volume cannot have these options, this passphrase or this target, for the reason given.
    CannotCreate(&'static str),
    /// The plaintext of a new volume is empty, or ends within a sector.
    #[non_exhaustive]
    PartialSector {
        /// Of the plaintext, in bytes.
        size: u64,
        /// In bytes.
        sector_size: usize,
    },
    /// The system gave no random bytes for a new volume's keys.
    NoRandomness,
    /// Reading the plaintext of a new volume failed, or it did not have the size that was given.
    Plaintext(io::Error),
    /// Writing a new volume, or a copy of a plaintext, failed.
    Write(io::Error),
}

/// A key slot or key derivation that could not be tried.
#[derive(Debug)]
#[non_exhaustive]
pub struct Untried {
    /// Such as `key slot 3`.
    pub name: String,
    /// Its number, if it is a key slot.
    pub key_slot: Option<u32>,
    /// Why not.
    pub reason: Error,
}

impl Error {
    pub(crate) fn unsupported(what: &'static str, name: impl ToString) -> Self {
        Self::Unsupported { what, name: name.to_string() }
    }
}

/// `Error::Corrupt` with this `problem`, unless the header `is_sound`.
pub(crate) fn check(is_sound: bool, problem: &str) -> Result<(), Error> {
    if is_sound { Ok(()) } else { Err(Error::Corrupt(problem.into())) }
}

/// `Error::CannotCreate` with this `reason`, unless it `is_allowed`.
pub(crate) fn allow(is_allowed: bool, reason: &'static str) -> Result<(), Error> {
    if is_allowed { Ok(()) } else { Err(Error::CannotCreate(reason)) }
}

/// Text that a header may have chosen, made safe for a terminal and cut to a line.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().take(160).try_for_each(|c| match c {
            ' '..='~' => write!(f, "{c}"),
            _ => write!(f, "{}", c.escape_default()),
        })
    }
}

/// As many partitions as suit one line.
struct Listed<'a>(&'a [Partition]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.0.split_at(self.0.len().min(16));
        f.write_str(&shown.iter().map(Partition::to_string).collect::<Vec<_>>().join("; "))?;
        if rest.is_empty() { Ok(()) } else { write!(f, "; and there are {} more", rest.len()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(f, "cannot read the volume: {error}"),
            Self::NotLuks => f.write_str("not a LUKS volume"),
            Self::IsLuks => f.write_str("this is a LUKS volume, not one of TrueCrypt or VeraCrypt"),
            Self::NotAVolume(Contents::Disk(partitions)) => {
                write!(f, "the disk has no volume to open: {}", Listed(partitions))
            }
            Self::NotAVolume(Contents::OtherEncryption(name)) => {
                write!(f, "this is {name}, which cannot be opened as a volume")
            }
            Self::NotAVolume(contents) => write!(f, "not an encrypted volume, but {contents}"),
            Self::SeveralVolumes(partitions) => write!(f, "the disk has several volumes: {}", Listed(partitions)),
            Self::NoPartition(number) => write!(f, "there is no partition {number} with data"),
            Self::PartitionTable(problem) => write!(f, "cannot use the disk's partition table: {problem}"),
            Self::WrongPassphrase { untried } => match untried.first() {
                None => f.write_str("wrong passphrase"),
                Some(Untried { name, reason, .. }) => {
                    write!(f, "wrong passphrase, unless it is that of {}, which ", Escaped(name))?;
                    match reason {
                        Self::Corrupt(problem) => write!(f, "is corrupt: {}", Escaped(problem)),
                        _ => write!(f, "was not tried: {reason}"),
                    }
                }
            },
            Self::PassphraseTooLong { limit } => {
                write!(f, "wrong passphrase: it is longer than this format's {limit} bytes")
            }
            Self::WrongVolumeKey { length, needed: Some(needed) } if *length as u64 != *needed => {
                write!(f, "wrong volume key: it has {length} bytes, and the right one has {needed}, in binary")
            }
            Self::WrongVolumeKey { .. } => f.write_str("wrong volume key"),
            Self::NoKeySlot => f.write_str("no active key slot: the volume has none, or not the one asked for"),
            Self::Corrupt(problem) => write!(f, "corrupt header: {}", Escaped(problem)),
            Self::Unsupported { what, name } => write!(f, "unsupported {what} {}", Escaped(name)),
            Self::Truncated { length, needed } => {
                write!(f, "the volume is cut off or its header is corrupt: it has {length} bytes, but needs {needed}")
            }
            Self::DetachedHeader => {
                f.write_str("a LUKS header without data: it is a detached header or a backup, or the volume is cut off")
            }
            Self::WrongHeader => f.write_str("the image has a LUKS header of its own, which contradicts the one given"),
            Self::Unverified => f.write_str(
                "the data decrypts to what looks like junk: the header is another volume's, out of date, \
                 or a detached one without its data, or else nothing was written to the volume yet",
            ),
            Self::Reencrypting => f.write_str(
                "the volume is in mid encryption or mid re-encryption; finish that with the program that began it",
            ),
            Self::OverLimit { field, asked, limit } => {
                write!(f, "the key derivation asks for {asked}, over the limit of {limit} for {field}")
            }
            Self::OutOfMemory { bytes } => write!(f, "Argon2 needs {bytes} bytes of memory, which the system refused"),
            Self::OutOfThreads => f.write_str("the system refused to start a thread"),
            Self::Cancelled => f.write_str("unlocking was cancelled"),
            Self::KeyLength { cipher, length } => write!(f, "{} takes no key of {length} bytes", Escaped(cipher)),
            Self::Misaligned => {
                f.write_str("the buffer is not whole sectors, or its offset is not a sector's, in bytes")
            }
            Self::DamagedHeader => {
                f.write_str("the volume is not opened for writing while one of its headers is damaged")
            }
            Self::MayHaveHidden => f.write_str("a VeraCrypt volume may hold a hidden one, which writing would destroy"),
            Self::Hidden(error) => write!(f, "cannot protect the hidden volume: {error}"),
            Self::CannotCreate(reason) => write!(f, "cannot create the volume: {reason}"),
            Self::PartialSector { size: 0, .. } => f.write_str("the plaintext is empty"),
            Self::PartialSector { size, sector_size } => {
                write!(f, "the plaintext has {size} bytes, which is not a whole number of {sector_size}-byte sectors")
            }
            Self::NoRandomness => f.write_str("the system gave no random bytes for the keys"),
            Self::Plaintext(error) => write!(f, "cannot read the plaintext: {error}"),
            Self::Write(error) => write!(f, "cannot write: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
