//! What opening a volume found out.

use crate::SectorCipher;

/// A format of volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Format {
    Luks1,
    Luks2,
    TrueCrypt,
    VeraCrypt,
}

/// The facts of an open volume. None is secret, and no text holds a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The header's format.
    pub format: Format,
    /// Such as `serpent-xts-plain64`. A cascade has VeraCrypt's order, as in `aes-twofish-xts-plain64`.
    pub cipher: String,
    /// Such as `pbkdf2-sha512` or `argon2id`, or `none` with a volume key.
    pub key_derivation: String,
    /// The LUKS key slot that the passphrase opened.
    pub key_slot: Option<u32>,
    /// The partition that holds the volume, if the source is a disk and no offset was given.
    pub partition: Option<u32>,
    /// Where the volume starts in the source, in bytes.
    pub volume_offset: u64,
    /// Where the data starts in the source, in bytes.
    pub data_offset: u64,
    /// The plaintext's length, in bytes.
    pub size: u64,
    /// The bytes that are encrypted as one.
    pub sector_size: usize,
    /// The bytes after the last whole sector, where the data runs to the source's end. They are strays, or what is
    /// left of a sector that was cut off.
    pub ignored_bytes: u64,
    /// Whether one of two headers failed, so that LUKS2's other one or VeraCrypt's backup was used.
    pub has_damaged_header: bool,
    /// Whether the key is known to belong to the data. Only [`unverified`](crate::OpenOptions::unverified) lets it be false.
    pub is_verified: bool,
}

impl Info {
    /// Of a sound, verified volume that fills its source.
    pub(crate) fn new(
        format: Format,
        cipher: &SectorCipher,
        key_derivation: String,
        data_offset: u64,
        size: u64,
    ) -> Self {
        Self {
            format,
            cipher: cipher.name().into(),
            key_derivation,
            key_slot: None,
            partition: None,
            volume_offset: 0,
            data_offset,
            size,
            sector_size: cipher.sector_size(),
            ignored_bytes: 0,
            has_damaged_header: false,
            is_verified: true,
        }
    }
}
