//! A new VeraCrypt volume, with no hidden one in it.

use super::candidates::{CASCADES, Derivation, derivations};
use super::header::{HEADER_BYTES, Header, SALT_BYTES};
use super::places::HEADERS_BYTES;
use super::{BYTES_PER_CIPHER, MAX_CASCADE, passphrases};
use crate::cipher::UNIT;
use crate::create::{Blank, Plan, random};
use crate::error::allow;
use crate::hash::{Hash, RIPEMD160};
use crate::unlock::Kdf;
use crate::volume::Unlocked;
use crate::{CreateOptions, Error, Format, Info};

/// VeraCrypt lets a PIM lower the cost only for a passphrase of so many bytes.
const STRONG_BYTES: usize = 20;

pub(crate) struct NewVolume<'a> {
    options: &'a CreateOptions<'a>,
    cascade: &'static [&'static str],
    /// As `Derivation` names it.
    derivation: &'static str,
}

impl<'a> NewVolume<'a> {
    pub fn new(options: &'a CreateOptions<'a>) -> Result<Self, Error> {
        let CreateOptions { key_bytes, volume_key, key_slot, unlock_time, argon2_memory_bytes, .. } = options;
        allow(options.sector_size == UNIT, "VeraCrypt has sectors of 512 bytes only")?;
        allow(options.label.is_empty() && key_slot.is_none(), "VeraCrypt has no label and no key slots")?;
        allow(key_bytes.is_none() && volume_key.is_none(), "only LUKS takes a volume key or its size")?;
        allow(unlock_time.is_none() && argon2_memory_bytes.is_none(), "only a PIM sets VeraCrypt's time and memory")?;
        allow(options.key_files.iter().all(|contents| !contents.is_empty()), "a key file is empty")?;

        // VeraCrypt itself writes a cascade as `AES(Twofish)` too.
        let name = options.cipher.trim().to_lowercase().replace('(', "-").replace(')', "");
        let ciphers = name.strip_suffix("-xts-plain64").unwrap_or(&name);
        let cascade = CASCADES.into_iter().find(|cascade| cascade.join("-") == ciphers);
        let cascade = cascade.ok_or(Error::unsupported("cipher for VeraCrypt:", options.cipher))?;
        let derivation = match &options.pbkdf.unwrap_or("pbkdf2").to_lowercase()[..] {
            "pbkdf2" => Hash::named(options.hash.unwrap_or("sha512"))?.name,
            "argon2id" => allow(options.hash.is_none(), "VeraCrypt's Argon2id takes no hash").map(|()| "argon2id")?,
            other => return Err(Error::unsupported("key derivation for this format:", other)),
        };
        allow(derivation != RIPEMD160.name, "VeraCrypt no longer opens volumes with RIPEMD-160")?;
        let volume = Self { options, cascade, derivation };
        volume.kdf(&[0; SALT_BYTES], options.pim).map(|_| volume)
    }

    fn kdf(&self, salt: &[u8], pim: u32) -> Result<Kdf, Error> {
        let is_chosen = |each: &Derivation| each.format == Format::VeraCrypt && each.name == self.derivation;
        let found = derivations(salt, pim, false, &self.options.limits).into_iter().find(is_chosen);
        found.ok_or(Error::unsupported("hash for VeraCrypt:", self.derivation))?.kdf
    }

    /// The headers at one end of the volume. Random bytes stand where a hidden volume's would.
    fn headers(&self, header: &Header, passphrase: &[u8]) -> Result<(Vec<u8>, Kdf), Error> {
        let mut headers = random(HEADERS_BYTES as usize)?.to_vec();
        let kdf = self.kdf(&headers[..SALT_BYTES], self.options.pim)?;
        // Argon2's key depends on the length that is asked for.
        let ciphers = if matches!(kdf, Kdf::Argon2(_)) { MAX_CASCADE } else { self.cascade.len() };
        let encrypted = header.encrypt(&kdf.derive(passphrase, ciphers * BYTES_PER_CIPHER)?);
        headers[SALT_BYTES..HEADER_BYTES].copy_from_slice(&encrypted);
        Ok((headers, kdf))
    }
}

impl Plan for NewVolume<'_> {
    fn overhead(&self) -> u64 {
        2 * HEADERS_BYTES
    }

    fn build(&self, size: u64, passphrase: &[u8]) -> Result<Blank, Error> {
        allow(passphrase.len() <= passphrases::MAX_BYTES, "VeraCrypt takes a passphrase of up to 128 bytes")?;
        let work = |pim: u32| self.kdf(&[0; SALT_BYTES], pim).map_or(u64::MAX, |kdf| kdf.work(BYTES_PER_CIPHER));
        allow(
            passphrase.len() >= STRONG_BYTES || work(self.options.pim) >= work(0),
            "a PIM under 485, or under 12 with Argon2id, needs a passphrase of at least 20 bytes",
        )?;
        let passphrase = passphrases::prepare(&[passphrase], &self.options.key_files).swap_remove(0);
        let header = Header::new(self.cascade, HEADERS_BYTES, size)?;
        // The backup has a salt of its own, or the two would give the volume away.
        let ((head, kdf), (tail, _)) = (self.headers(&header, &passphrase)?, self.headers(&header, &passphrase)?);
        let cipher = header.cipher();
        let info = Info::new(Format::VeraCrypt, &cipher, kdf.name(), HEADERS_BYTES, size);
        Ok(Blank { head, tail, unlocked: Unlocked { cipher, info, iv_offset: HEADERS_BYTES } })
    }
}
