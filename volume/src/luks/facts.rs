//! What a LUKS header shows without a passphrase.

use crate::Format;

/// The public facts of a LUKS header, from [`OpenOptions::luks_header`](crate::OpenOptions::luks_header).
///
/// They are given even if this crate cannot open the volume. **Text is as the header has it**, so escape it for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LuksHeader {
    /// `Luks1` or `Luks2`.
    pub format: Format,
    /// As text.
    pub uuid: String,
    /// Empty if it has none, as in LUKS1.
    pub label: String,
    /// Such as `aes-xts-plain64`.
    pub cipher: String,
    /// The length of the volume's key. LUKS2 records it only in its key slots.
    pub key_bytes: Option<u64>,
    /// The bytes that are encrypted as one.
    pub sector_size: usize,
    /// From the start of the volume to its data, in bytes.
    pub data_offset: u64,
    /// In bytes, or `None` if the data runs to the end.
    pub data_size: Option<u64>,
    /// The active ones, by number.
    pub key_slots: Vec<KeySlot>,
    /// Whether one of LUKS2's two headers is damaged, so that the other was used.
    pub has_damaged_header: bool,
    /// Whether the volume is part of the way through encryption, decryption or re-encryption.
    pub is_reencrypting: bool,
}

/// A key slot, and what it costs to try a passphrase on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeySlot {
    /// From 0.
    pub number: u32,
    /// Such as `pbkdf2-sha512` or `argon2id`.
    pub key_derivation: String,
    /// The rounds of PBKDF2, or the passes of Argon2.
    pub iterations: u64,
    /// Only Argon2 has it.
    pub memory_bytes: Option<u64>,
    /// Only Argon2 has them.
    pub lanes: Option<u64>,
}
