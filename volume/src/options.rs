//! How to open a volume.

use crate::source::Source;
use crate::survey::{self, Place};
use crate::unlock::OnProgress;
use crate::wiping::wiping_the_stack;
use crate::{Contents, Error, Limits, LuksHeader, Progress, Volume, opening};
use std::fmt;
use std::io::{Read, Seek};
use std::ops::ControlFlow;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Formats {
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
    other_passphrases: Vec<&'a [u8]>,
    pub(crate) formats: Formats,
    pub(crate) place: Place,
    pub(crate) key_files: Vec<&'a [u8]>,
    pub(crate) is_by_volume_key: bool,
    pub(crate) allows_unverified: bool,
    pub(crate) limits: Limits,
    pub(crate) key_slot: Option<u32>,
    pub(crate) pim: u32,
    pub(crate) is_hidden: bool,
    pub(crate) on_progress: Option<OnProgress<'a>>,
}

impl<'a> OpenOptions<'a> {
    /// The rest of a [key file](Self::key_file) is ignored, so it need not be read.
    pub const KEY_FILE_BYTES: usize = 1 << 20;

    /// For any format. What looks random is taken for TrueCrypt or VeraCrypt, which takes seconds to rule out.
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

    /// Takes the volume in this partition of an MBR or GPT disk, as Linux numbers them. It replaces any offset.
    pub fn partition(self, number: u32) -> Self {
        Self { place: Place::Partition(number), ..self }
    }

    /// Takes the volume that starts so many bytes into the source. It replaces any partition.
    ///
    /// If that is within a partition, the volume ends where the partition does. 0 means all of the source.
    pub fn offset(self, bytes: u64) -> Self {
        Self { place: Place::Offset(bytes), ..self }
    }

    /// Opens a volume even if nothing shows that the key belongs to the data, so that it may give junk.
    ///
    /// A volume of random bytes may need this. It does not overrule a header of the data that contradicts the one given.
    pub fn unverified(self, allows_unverified: bool) -> Self {
        Self { allows_unverified, ..self }
    }

    /// Takes the key of a LUKS volume in place of the passphrase. That needs no key slot.
    pub fn by_volume_key(self, is_by_volume_key: bool) -> Self {
        Self { is_by_volume_key, ..self }
    }

    /// Adds the contents of one of VeraCrypt's key files, in any order.
    pub fn key_file(mut self, contents: &'a [u8]) -> Self {
        self.key_files.push(contents);
        self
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

    /// Calls `report` every few milliseconds: from any thread, but one at a time. If it breaks, unlocking ends with
    /// [`Error::Cancelled`].
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync)) -> Self {
        Self { on_progress: Some(report), ..self }
    }

    /// Opens the volume that fills `source`, wherever that is positioned, or the only one on the disk that it holds.
    ///
    /// Pass `&mut source` to keep it after an error.
    pub fn open<R: Read + Seek>(&self, source: R, passphrase: &[u8]) -> Result<Volume<R>, Error> {
        self.open_with(None, source, passphrase)
    }

    /// Opens `data` with a header that is kept apart, or with a backup of its header.
    ///
    /// A header that `data` still has must agree with this one. Without one, the plaintext must not look random.
    pub fn open_detached<R: Read + Seek>(
        &self,
        mut header: impl Read + Seek,
        data: R,
        passphrase: &[u8],
    ) -> Result<Volume<R>, Error> {
        self.open_with(Some(&mut Source::new(&mut header)?), data, passphrase)
    }

    /// What `source` holds, or the partition or offset that was chosen. It needs no secret, and takes milliseconds.
    pub fn survey(&self, mut source: impl Read + Seek) -> Result<Contents, Error> {
        survey::survey(&mut Source::new(&mut source)?, self.place)
    }

    /// The UUID, label, cipher, key slots and costs of a LUKS volume, or of a header alone. It needs no secret.
    pub fn luks_header(&self, mut source: impl Read + Seek) -> Result<LuksHeader, Error> {
        opening::luks_header(self, &mut Source::new(&mut source)?)
    }

    fn open_with<R: Read + Seek>(
        &self,
        header: Option<&mut Source<'_>>,
        mut image: R,
        passphrase: &[u8],
    ) -> Result<Volume<R>, Error> {
        let secrets = [&[passphrase], &self.other_passphrases[..]].concat();
        let unlocked = wiping_the_stack(|| opening::open(self, header, &mut Source::new(&mut image)?, &secrets))?;
        Ok(Volume::new(image, unlocked))
    }

    pub(crate) fn expects_veracrypt(&self) -> bool {
        self.formats == Formats::VeraCrypt || self.pim > 0 || self.is_hidden || !self.key_files.is_empty()
    }

    pub(crate) fn allows_veracrypt(&self) -> bool {
        self.formats != Formats::Luks && !self.is_by_volume_key
    }
}

impl fmt::Debug for OpenOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenOptions")
            .field("formats", &self.formats)
            .field("place", &self.place)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
