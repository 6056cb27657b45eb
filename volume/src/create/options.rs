//! What a new volume is to be.

use crate::cipher::UNIT;
use crate::{Format, Limits};
use std::fmt;
use std::time::Duration;

/// How to make a volume. An option that its format lacks is refused. Keys and salts come from the operating system.
///
/// ```no_run
/// use std::{fs::File, io::Write};
/// use widecipher_volume::CreateOptions;
///
/// let mut volume = CreateOptions::new().create(File::create_new("disk.img")?, 64 << 20, b"correct horse")?;
/// volume.write_all(b"the first bytes of the disk")?;
/// volume.flush()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct CreateOptions<'a> {
    pub(crate) format: Format,
    pub(crate) cipher: &'a str,
    pub(crate) key_bytes: Option<usize>,
    pub(crate) volume_key: Option<&'a [u8]>,
    pub(crate) sector_size: usize,
    pub(crate) label: &'a str,
    pub(crate) key_slot: Option<u32>,
    pub(crate) pbkdf: Option<&'a str>,
    pub(crate) hash: Option<&'a str>,
    pub(crate) unlock_time: Option<Duration>,
    pub(crate) argon2_memory_bytes: Option<u64>,
    pub(crate) pim: u32,
    pub(crate) key_files: Vec<&'a [u8]>,
    pub(crate) limits: Limits,
    pub(crate) is_quick: bool,
}

impl<'a> CreateOptions<'a> {
    /// LUKS2 with cryptsetup's defaults: `aes-xts-plain64`, a key of 512 bits, and two seconds of Argon2id.
    pub fn new() -> Self {
        Self {
            format: Format::Luks2,
            cipher: "aes-xts-plain64",
            key_bytes: None,
            volume_key: None,
            sector_size: UNIT,
            label: "",
            key_slot: None,
            pbkdf: None,
            hash: None,
            unlock_time: None,
            argon2_memory_bytes: None,
            pim: 0,
            key_files: Vec::new(),
            limits: Limits::default(),
            is_quick: false,
        }
    }

    /// LUKS1 with the same cipher, and two seconds of PBKDF2 over SHA-256.
    pub fn luks1() -> Self {
        Self { format: Format::Luks1, ..Self::new() }
    }

    /// VeraCrypt with its defaults: AES, and 500,000 rounds of PBKDF2 over SHA-512.
    pub fn veracrypt() -> Self {
        Self { format: Format::VeraCrypt, ..Self::new() }
    }

    /// Such as `serpent-xts-plain64`, or for VeraCrypt `aes-twofish`. ECB and ciphers with 64-bit blocks are refused.
    pub fn cipher(self, cipher: &'a str) -> Self {
        Self { cipher, ..self }
    }

    /// The length of a LUKS volume's key, with any tweak key. By default the cipher gets 256 bits, if it takes so many.
    pub fn key_bytes(self, length: usize) -> Self {
        Self { key_bytes: Some(length), ..self }
    }

    /// Gives a LUKS volume this key, rather than a new one. It must be random, and no other volume's.
    pub fn volume_key(self, key: &'a [u8]) -> Self {
        Self { volume_key: Some(key), ..self }
    }

    /// 512 by default, and in LUKS2 up to 4096. Linux mounts no file system whose blocks are smaller than that.
    pub fn sector_size(self, sector_size: usize) -> Self {
        Self { sector_size, ..self }
    }

    /// The label of a LUKS2 volume, which is not secret. It has up to 47 bytes.
    pub fn label(self, label: &'a str) -> Self {
        Self { label, ..self }
    }

    /// Puts the passphrase in this key slot of LUKS, rather than in 0.
    pub fn key_slot(self, number: u32) -> Self {
        Self { key_slot: Some(number), ..self }
    }

    /// The key derivation: `pbkdf2`; in LUKS2 and VeraCrypt, `argon2id`; or in LUKS2, `argon2i`.
    pub fn pbkdf(self, name: &'a str) -> Self {
        Self { pbkdf: Some(name), ..self }
    }

    /// The hash of PBKDF2, such as `sha512`. LUKS also uses it to split and to check the key.
    pub fn hash(self, name: &'a str) -> Self {
        Self { hash: Some(name), ..self }
    }

    /// How long a LUKS volume's key derivation is to take on this machine.
    ///
    /// However short that is, PBKDF2 gets 1000 rounds, and Argon2 four passes over 64 MiB.
    pub fn unlock_time(self, time: Duration) -> Self {
        Self { unlock_time: Some(time), ..self }
    }

    /// The most memory for Argon2 in LUKS2, from 32 KiB to 4 GiB. The default is 1 GiB.
    ///
    /// On Linux it never gets more than half of the machine's or the container's.
    pub fn argon2_memory_bytes(self, bytes: u64) -> Self {
        Self { argon2_memory_bytes: Some(bytes), ..self }
    }

    /// VeraCrypt's personal iterations multiplier. One that lowers the cost needs a passphrase of 20 bytes.
    pub fn pim(self, pim: u32) -> Self {
        Self { pim, ..self }
    }

    /// Adds the contents of one of VeraCrypt's key files, in any order.
    pub fn key_file(mut self, contents: &'a [u8]) -> Self {
        self.key_files.push(contents);
        self
    }

    /// In place of the default limits, which refuse to make a volume that would not open under them.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Makes [`create`](Self::create) and [`overwrite`](Self::overwrite) write only the first MiB of data and its last
    /// sector. The rest reads as junk until it is written, and shows anyone which sectors are in use.
    pub fn quick(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }
}

impl Default for CreateOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for CreateOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CreateOptions")
            .field("format", &self.format)
            .field("cipher", &self.cipher)
            .field("sector_size", &self.sector_size)
            .finish_non_exhaustive()
    }
}
