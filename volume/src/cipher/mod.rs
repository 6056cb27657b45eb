//! A cipher for sectors, chosen at run time.

mod layer;
mod spec;

use crate::Error;
use crate::error::allow;
use crate::wiping::wiping_the_stack;
use layer::{Direction, Layer, layer};
use spec::{Mode, Spec};
use std::fmt;
use widecipher::CipherName;
use widecipher::cipher::consts::{U8, U16};
use widecipher::modes::Numbering;
use zeroize::{Zeroize, Zeroizing};

/// dm-crypt and VeraCrypt number sectors in units of this many bytes, whatever their size.
pub(crate) const UNIT: usize = 512;

/// Sectors whose IVs are made at once. That fills every kernel, and a cascade's next layer finds them in the cache.
const GROUP: usize = 128;

pub(crate) fn check_sector_size(size: usize) -> Result<(), Error> {
    if matches!(size, 512 | 1024 | 2048 | 4096) { Ok(()) } else { Err(Error::unsupported("sector size", size)) }
}

/// The name in lower case, and what it says.
fn checked(name: &str, key_length: usize, sector_size: usize) -> Result<(String, Spec), Error> {
    let name = name.trim().to_ascii_lowercase();
    if !name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(Error::unsupported("cipher", name));
    }
    let spec = Spec::parse(&name)?;
    check_sector_size(sector_size)?;
    if !spec.takes(key_length) {
        return Err(Error::KeyLength { cipher: name, length: key_length });
    }
    if spec.essiv.is_some_and(|(_, length)| !spec.cipher_takes(length)) {
        return Err(Error::unsupported("ESSIV hash", format_args!("in {name}: the cipher takes no key of its size")));
    }
    Ok((name, spec))
}

/// The name as Linux spells it, and the length of the key, unless the cipher is too weak for a new volume.
pub(crate) fn for_new_volume(
    name: &str,
    key_length: Option<usize>,
    sector_size: usize,
) -> Result<(String, usize), Error> {
    let name = name.trim().to_ascii_lowercase();
    let spec = Spec::parse(&name)?;
    allow(spec.cipher.block_size() == 16, "a cipher with 64-bit blocks is too weak for a disk")?;
    allow(spec.mode != Mode::Ecb, "ECB shows the patterns of the plaintext")?;
    // To dm-crypt, a cipher alone means the weak `cbc-plain`.
    allow(name.contains("cbc") || spec.mode != Mode::Cbc, "name the cipher's mode too, as in serpent-xts-plain64")?;
    let key_length = key_length.unwrap_or_else(|| spec.usual_key_length());
    checked(&name, key_length, sector_size).map(|_| (spec.name, key_length))
}

/// The sector cipher that a dm-crypt string such as `serpent-xts-plain64` names. It wipes its keys on drop.
///
/// | Part | May be |
/// | --- | --- |
/// | Cipher | Any [`CipherName`], such as `aes`, `serpent`, `twofish`, `sm4` or `des3_ede` |
/// | Mode | `cbc`, `ecb`; and for blocks of 16 bytes, `xts` and `lrw` |
/// | IV | `plain`, `plain64`, `plain64be`, `benbi`, `null`, `essiv:HASH` |
///
/// ```
/// use widecipher_volume::SectorCipher;
///
/// let cipher = SectorCipher::new("serpent-xts-plain64", &[7; 64], 4096)?;
/// let mut data = [0; 2 * 4096];
/// cipher.encrypt(&mut data, 1 << 20)?;
/// cipher.decrypt(&mut data[4096..], (1 << 20) + 4096)?;
/// assert_eq!(data[4096..], [0; 4096]);
/// # Ok::<(), widecipher_volume::Error>(())
/// ```
pub struct SectorCipher {
    /// In the order in which they decrypt.
    layers: Vec<Layer>,
    numbering: Numbering,
    /// ESSIV's cipher, in ECB.
    iv_cipher: Option<Layer>,
    mode: Mode,
    block_size: usize,
    sector_size: usize,
    name: String,
}

impl SectorCipher {
    /// `key` is all that dm-crypt would get, with the tweak key of XTS or LRW last. `sector_size` is 512, 1024, 2048 or 4096.
    pub fn new(name: &str, key: &[u8], sector_size: usize) -> Result<Self, Error> {
        let (name, Spec { cipher, mode, numbering, essiv, .. }) = checked(name, key.len(), sector_size)?;
        wiping_the_stack(|| {
            let iv_cipher = essiv.map(|(hash, length)| layer(cipher, Mode::Ecb, &(hash.digest)(&[key])[..length]));
            let layers = vec![layer(cipher, mode, key)];
            Ok(Self { layers, numbering, iv_cipher, mode, block_size: cipher.block_size(), sector_size, name })
        })
    }

    /// Fails where `new` would, but keys nothing.
    pub(crate) fn check(name: &str, key_length: usize, sector_size: usize) -> Result<(), Error> {
        checked(name, key_length, sector_size).map(drop)
    }

    /// VeraCrypt's XTS, with `ciphers` as it names them, which is the order in which they decrypt.
    ///
    /// `keys` has 32 bytes for each cipher's data, the last cipher's first, and then the same for their tweaks.
    pub(crate) fn cascade(ciphers: &[&str], keys: &[u8]) -> Self {
        let (data, tweaks) = keys[..64 * ciphers.len()].split_at(32 * ciphers.len());
        let pairs =
            data.rchunks(32).zip(tweaks.rchunks(32)).map(|(data, tweak)| Zeroizing::new([data, tweak].concat()));
        let names = ciphers.iter().map(|name| CipherName::find(name).expect("each cipher of a cascade is known"));
        Self {
            layers: names.zip(pairs).map(|(name, key)| layer(name, Mode::Xts, &key)).collect(),
            numbering: Numbering::Plain64,
            iv_cipher: None,
            mode: Mode::Xts,
            block_size: 16,
            sector_size: UNIT,
            name: ciphers.join("-") + "-xts-plain64",
        }
    }

    /// The string that it was made from, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In bytes.
    pub fn sector_size(&self) -> usize {
        self.sector_size
    }

    /// How much of a sector's start decrypts wrongly with another sector's IV. ECB has none, and counts as all.
    pub(crate) fn bytes_under_iv(&self) -> usize {
        if self.mode == Mode::Cbc { self.block_size } else { self.sector_size }
    }

    /// Encrypts whole sectors in place. On an error they are untouched.
    ///
    /// `offset` is that of the first within the encrypted data, **in bytes**. dm-crypt's IV offset adds 512 times itself.
    pub fn encrypt(&self, sectors: &mut [u8], offset: u64) -> Result<(), Error> {
        self.process(Direction::Encrypt, sectors, offset)
    }

    /// The inverse of [`encrypt`](Self::encrypt). On an error the sectors are untouched.
    pub fn decrypt(&self, sectors: &mut [u8], offset: u64) -> Result<(), Error> {
        self.process(Direction::Decrypt, sectors, offset)
    }

    fn process(&self, direction: Direction, sectors: &mut [u8], offset: u64) -> Result<(), Error> {
        let is_aligned = sectors.len().is_multiple_of(self.sector_size) && offset.is_multiple_of(UNIT as u64);
        if !is_aligned || offset.checked_add(sectors.len() as u64).is_none() {
            return Err(Error::Misaligned);
        }
        let (mut number, step, mut ivs) = (offset / UNIT as u64, (self.sector_size / UNIT) as u64, [0; 16 * GROUP]);
        for group in sectors.chunks_mut(GROUP * self.sector_size) {
            let ivs = &mut ivs[..group.len() / self.sector_size * self.block_size];
            for iv in ivs.chunks_exact_mut(self.block_size) {
                match self.block_size {
                    8 => iv.copy_from_slice(&self.numbering.iv::<U8>(number)),
                    _ => iv.copy_from_slice(&self.numbering.iv::<U16>(number)),
                }
                number += step;
            }
            if let Some(iv_cipher) = &self.iv_cipher {
                iv_cipher(Direction::Encrypt, ivs, self.block_size, &[]);
            }
            let run = |layer: &Layer| layer(direction, group, self.sector_size, ivs);
            match direction {
                Direction::Encrypt => self.layers.iter().rev().for_each(run),
                Direction::Decrypt => self.layers.iter().for_each(run),
            }
            if self.iv_cipher.is_some() {
                ivs.zeroize();
            }
        }
        Ok(())
    }
}

impl fmt::Debug for SectorCipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SectorCipher")
            .field("name", &self.name)
            .field("sector_size", &self.sector_size)
            .finish_non_exhaustive()
    }
}
