//! How to open a volume.

use crate::source::Source;
use crate::survey::{self, Place};
use crate::unlock::OnProgress;
use crate::volume::Unlocked;
use crate::wiping::wiping_the_stack;
use crate::writability::{self, Hidden};
use crate::{Contents, Durable, Error, Limits, LuksHeader, Progress, ReadOnly, Volume, Writable, opening};
use std::fmt;
use std::io::{Read, Seek, Write};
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
    pub(crate) other_passphrases: Vec<&'a [u8]>,
    pub(crate) formats: Formats,
    pub(crate) place: Place,
    pub(crate) key_files: Vec<&'a [u8]>,
    pub(crate) is_by_volume_key: bool,
    pub(crate) allows_unverified: bool,
    pub(crate) limits: Limits,
    pub(crate) key_slot: Option<u32>,
    pub(crate) pim: u32,
    pub(crate) is_hidden: bool,
    pub(crate) hidden_to_protect: Hidden<'a>,
    pub(crate) is_for_writing: bool,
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

    /// Lets an outer volume of TrueCrypt or VeraCrypt be opened for writing, and refuses each write to its hidden one.
    ///
    /// `options` has the hidden volume's PIM, key files and other passphrases. All else is taken from these options.
    pub fn protect_hidden(self, passphrase: &'a [u8], options: OpenOptions<'a>) -> Self {
        Self { hidden_to_protect: Hidden::Protected(passphrase, Box::new(options)), ..self }
    }

    /// Lets an outer volume be opened for writing, on your word that it has no hidden one. **Writes would destroy that.**
    pub fn without_hidden(self) -> Self {
        Self { hidden_to_protect: Hidden::None, ..self }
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
    pub fn open<R: Read + Seek>(&self, mut source: R, passphrase: &[u8]) -> Result<Volume<R>, Error> {
        let unlocked = self.unlock(None, &mut Source::new(&mut source)?, passphrase)?;
        Ok(Volume::new(source, unlocked, ReadOnly))
    }

    /// Opens `data` with a header that is kept apart, or with a backup of its header.
    ///
    /// A header that `data` still has must agree with this one. Without one, the plaintext must not look random.
    pub fn open_detached<R: Read + Seek>(
        &self,
        mut header: impl Read + Seek,
        mut data: R,
        passphrase: &[u8],
    ) -> Result<Volume<R>, Error> {
        let unlocked = self.unlock(Some(&mut Source::new(&mut header)?), &mut Source::new(&mut data)?, passphrase)?;
        Ok(Volume::new(data, unlocked, ReadOnly))
    }

    /// As [`open`](Self::open), but the volume can write. Keep other programs from writing to `source` meanwhile.
    ///
    /// It refuses a key that is not verified, even under [`unverified`](Self::unverified), and a volume with a damaged
    /// header. An outer volume of TrueCrypt or VeraCrypt needs [`protect_hidden`](Self::protect_hidden) or
    /// [`without_hidden`](Self::without_hidden).
    pub fn open_writable<R>(&self, mut source: R, passphrase: &[u8]) -> Result<Volume<R, Writable>, Error>
    where
        R: Read + Write + Seek + Durable,
    {
        let (unlocked, writable) = writability::unlock(self, None, &mut Source::new(&mut source)?, passphrase)?;
        Ok(Volume::new(source, unlocked, writable))
    }

    /// The same for [`open_detached`](Self::open_detached).
    pub fn open_detached_writable<R: Read + Write + Seek + Durable>(
        &self,
        mut header: impl Read + Seek,
        mut data: R,
        passphrase: &[u8],
    ) -> Result<Volume<R, Writable>, Error> {
        let header = &mut Source::new(&mut header)?;
        let (unlocked, writable) = writability::unlock(self, Some(header), &mut Source::new(&mut data)?, passphrase)?;
        Ok(Volume::new(data, unlocked, writable))
    }

    /// What `source` holds, or the partition or offset that was chosen. It needs no secret, and takes milliseconds.
    pub fn survey(&self, mut source: impl Read + Seek) -> Result<Contents, Error> {
        survey::survey(&mut Source::new(&mut source)?, self.place)
    }

    /// The UUID, label, cipher, key slots and costs of a LUKS volume, or of a header alone. It needs no secret.
    pub fn luks_header(&self, mut source: impl Read + Seek) -> Result<LuksHeader, Error> {
        opening::luks_header(self, &mut Source::new(&mut source)?)
    }

    pub(crate) fn unlock(
        &self,
        header: Option<&mut Source<'_>>,
        image: &mut Source<'_>,
        passphrase: &[u8],
    ) -> Result<Unlocked, Error> {
        let secrets = [&[passphrase], &self.other_passphrases[..]].concat();
        wiping_the_stack(|| opening::open(self, header, image, &secrets))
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
