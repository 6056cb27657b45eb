//! The crate's one error type.

use super::Kernel;
use core::fmt;

/// Why a call was refused.
///
/// Every error but [`WrongTag`](Self::WrongTag) comes before the call writes any of the caller's data or output.
///
/// ```
/// use widecipher::{Error, KernelSelect, Twofish};
///
/// let error = Twofish::with_kernel(&[0; 15], "portable").unwrap_err();
/// assert!(matches!(error, Error::KeyLength { length: 15, .. }));
/// assert_eq!(error.to_string(), "the key has 15 bytes, but must have 16, 24 or 32");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The algorithm takes no key of this length.
    KeyLength {
        /// The length given, in bytes.
        length: usize,
        /// The lengths that it takes, in words.
        expected: &'static str,
    },
    /// The algorithm takes no IV of this length.
    IvLength {
        /// The length given, in bytes.
        length: usize,
        /// The lengths that it takes, in words.
        expected: &'static str,
    },
    /// The named cipher has blocks of another size than the [`AnyCipher`](crate::AnyCipher) that was asked for.
    BlockSize {
        /// The size asked for, in bytes.
        asked: usize,
        /// The cipher's block size.
        block_size: usize,
    },
    /// The algorithm has no kernel of this name on this target.
    UnknownKernel,
    /// This CPU or its operating system lacks a feature that the kernel needs.
    UnsupportedKernel(Kernel),
    /// The algorithm cannot run in constant time here, for the reason given.
    NotConstantTime(&'static str),
    /// A sector, or the sector size, is less than one block.
    SectorTooShort {
        /// The length given, in bytes.
        length: usize,
        /// The cipher's block size.
        block_size: usize,
    },
    /// The buffer ends within a sector.
    PartialSector {
        /// The buffer's length, in bytes.
        length: usize,
        /// The sector size given.
        sector_size: usize,
    },
    /// The buffer or sector ends within a block, in a mode without ciphertext stealing.
    PartialBlock {
        /// The length given, in bytes.
        length: usize,
        /// The cipher's block size.
        block_size: usize,
    },
    /// The number of the last sector does not fit in a block.
    SectorOverflow,
    /// `digest_many` needs one digest for each message.
    DigestCount {
        /// The number of messages.
        messages: usize,
        /// The number of digests.
        digests: usize,
    },
    /// The text or the associated data of a message would pass the mode's limit.
    TooLong {
        /// The most bytes that it may have.
        limit: u64,
    },
    /// GCM takes all of a message's associated data before any of its text.
    AssociatedDataAfterText,
    /// The output has no room for what the call would write.
    OutputTooShort {
        /// The length given, in bytes.
        length: usize,
        /// The length needed.
        needed: usize,
    },
    /// The tag does not fit this key, nonce, associated data and ciphertext.
    ///
    /// After a call on a whole message, a buffer that was decrypted in place holds its ciphertext again. A separate
    /// output is untouched in GCM and ChaCha20-Poly1305, and zeros in the other modes. After a message in pieces, the
    /// caller must discard their output.
    WrongTag,
    /// PBKDF2 needs at least one round.
    ZeroRounds,
    /// PBKDF2 gives at most 2^32 − 1 digests.
    DerivedKeyTooLong,
    /// Argon2 lacks what these words say that it needs.
    Argon2Input(&'static str),
    /// The function that was told of the progress asked to stop.
    Cancelled,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::KeyLength { length, expected } => write!(f, "the key has {length} bytes, but must have {expected}"),
            Self::IvLength { length, expected } => write!(f, "the IV has {length} bytes, but must have {expected}"),
            Self::BlockSize { asked, block_size } => write!(f, "the cipher has {block_size}-byte blocks, not {asked}"),
            Self::UnknownKernel => f.write_str("unknown kernel name; `kernels()` lists those built for this target"),
            Self::UnsupportedKernel(kernel) => {
                write!(f, "kernel {} needs what this CPU, OS or build lacks: ", kernel.name())?;
                kernel.features.write_missing(f)
            }
            Self::NotConstantTime(reason) => write!(f, "cannot run in constant time: {reason}"),
            Self::SectorTooShort { length, block_size } => {
                write!(f, "a sector of {length} bytes is less than one {block_size}-byte block")
            }
            Self::PartialSector { length, sector_size } => {
                write!(f, "{length} bytes are not a whole number of {sector_size}-byte sectors")
            }
            Self::PartialBlock { length, block_size } => {
                write!(f, "{length} bytes are not a whole number of {block_size}-byte blocks")
            }
            Self::SectorOverflow => f.write_str("the sector numbers overflow"),
            Self::DigestCount { messages, digests } => write!(f, "{messages} messages, but room for {digests} digests"),
            Self::TooLong { limit } => write!(f, "the text or associated data would pass the limit of {limit} bytes"),
            Self::AssociatedDataAfterText => f.write_str("GCM takes associated data only before the text"),
            Self::OutputTooShort { length, needed } => write!(f, "the output has {length} bytes, but needs {needed}"),
            Self::WrongTag => f.write_str("wrong tag: the message is altered, or the key or nonce is not its own"),
            Self::ZeroRounds => f.write_str("PBKDF2 needs at least one round"),
            Self::DerivedKeyTooLong => f.write_str("PBKDF2 gives at most 2^32 - 1 digests"),
            Self::Argon2Input(need) => write!(f, "Argon2 needs {need}"),
            Self::Cancelled => f.write_str("cancelled"),
        }
    }
}

impl core::error::Error for Error {}
