//! How to open a volume, and which format's code gets it.

use crate::reader::Unlocked;
use crate::source::Source;
use crate::unlock::{OnProgress, wiping_the_stack};
use crate::{Error, Limits, Progress, Volume, luks, veracrypt};
use std::fmt;
use std::io::{Read, Seek};
use std::ops::ControlFlow;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Formats {
    #[default]
    Any,
    Luks,
    VeraCrypt,
}

/// How to open a volume. An option that its format lacks is ignored.
///
/// ```no_run
/// use std::fs::File;
/// use widecipher_volume::OpenOptions;
///
/// let hidden = OpenOptions::veracrypt().pim(8).hidden(true).open(File::open("container")?, b"passphrase")?;
/// let detached = OpenOptions::luks().open_detached(File::open("header")?, File::open("data")?, b"passphrase")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct OpenOptions<'a> {
    formats: Formats,
    other_passphrases: Vec<&'a [u8]>,
    pub(crate) limits: Limits,
    pub(crate) key_slot: Option<u32>,
    pub(crate) pim: u32,
    pub(crate) is_hidden: bool,
    pub(crate) on_progress: Option<OnProgress<'a>>,
}

impl<'a> OpenOptions<'a> {
    /// For any format. What has no LUKS header is taken for TrueCrypt or VeraCrypt, which takes seconds to rule out.
    pub fn new() -> Self {
        Self::default()
    }

    /// For LUKS1 and LUKS2 alone.
    pub fn luks() -> Self {
        Self { formats: Formats::Luks, ..Self::new() }
    }

    /// For TrueCrypt and VeraCrypt alone.
    pub fn veracrypt() -> Self {
        Self { formats: Formats::VeraCrypt, ..Self::new() }
    }

    /// In place of the default limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Tries only this key slot of LUKS, rather than all.
    pub fn key_slot(self, number: u32) -> Self {
        Self { key_slot: Some(number), ..self }
    }

    /// VeraCrypt's personal iterations multiplier. 0 means none.
    pub fn pim(self, pim: u32) -> Self {
        Self { pim, ..self }
    }

    /// Opens the hidden volume of TrueCrypt or VeraCrypt, rather than the outer one.
    pub fn hidden(self, is_hidden: bool) -> Self {
        Self { is_hidden, ..self }
    }

    /// Tries this passphrase too, side by side with the others.
    pub fn also_try(mut self, passphrase: &'a [u8]) -> Self {
        self.other_passphrases.push(passphrase);
        self
    }

    /// Calls `report` every few milliseconds of PBKDF2, and before and after each Argon2: from any thread, but one at
    /// a time. If it breaks, unlocking ends with [`Error::Cancelled`], once any Argon2 that is running has ended.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// Opens the volume that fills `source`, wherever that is positioned. Pass `&mut source` to keep it after an error.
    pub fn open<R: Read + Seek>(&self, mut source: R, passphrase: &[u8]) -> Result<Volume<R>, Error> {
        let unlocked = wiping_the_stack(|| self.unlock(&mut Source::new(&mut source)?, None, passphrase))?;
        Ok(Volume::new(source, unlocked))
    }

    /// Opens `data` with a header that is kept apart, or with a backup of its header.
    ///
    /// If `data` still has a LUKS header of its own that contradicts this one, that is an error. Otherwise nothing ties
    /// a header to its data, so another volume's header opens and gives junk.
    pub fn open_detached<R: Read + Seek>(
        &self,
        mut header: impl Read + Seek,
        mut data: R,
        passphrase: &[u8],
    ) -> Result<Volume<R>, Error> {
        let unlocked = wiping_the_stack(|| {
            self.unlock(&mut Source::new(&mut header)?, Some(&mut Source::new(&mut data)?), passphrase)
        })?;
        Ok(Volume::new(data, unlocked))
    }

    fn unlock(
        &self,
        header: &mut Source<'_>,
        mut data: Option<&mut Source<'_>>,
        passphrase: &[u8],
    ) -> Result<Unlocked, Error> {
        let passphrases = [&[passphrase], &self.other_passphrases[..]].concat();
        let luks_error = match self.formats {
            Formats::VeraCrypt => Error::NotLuks,
            Formats::Any | Formats::Luks => {
                let found = luks::read_header(header, &self.limits);
                match found.and_then(|found| luks::unlock(found, header, data.as_deref_mut(), &passphrases, self)) {
                    Err(error @ (Error::Cancelled | Error::OverLimit { .. } | Error::Reencrypting)) => {
                        return Err(error);
                    }
                    Err(error) if self.formats == Formats::Any => error,
                    outcome => return outcome,
                }
            }
        };
        // Without its first header, LUKS2's second may be left over from what the source held before.
        let veracrypt_error = match self.unlock_veracrypt(header, data, &passphrases) {
            Err(error) if !matches!(error, Error::Cancelled) => error,
            outcome => return outcome,
        };
        Err(if matches!(luks_error, Error::NotLuks) { veracrypt_error } else { luks_error })
    }

    fn unlock_veracrypt(
        &self,
        header: &mut Source<'_>,
        mut data: Option<&mut Source<'_>>,
        passphrases: &[&[u8]],
    ) -> Result<Unlocked, Error> {
        if luks::starts_with_magic(header)? || data.as_deref_mut().map_or(Ok(false), luks::starts_with_magic)? {
            return Err(Error::IsLuks);
        }
        veracrypt::unlock(data.map_or(header.length, |data| data.length), header, passphrases, self)
    }
}

impl fmt::Debug for OpenOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenOptions")
            .field("formats", &self.formats)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
