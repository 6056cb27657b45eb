//! Which volumes may be written, and where.

use crate::options::Formats;
use crate::source::Source;
use crate::survey::Place;
use crate::volume::Unlocked;
use crate::{Error, Format, OpenOptions, Writable, veracrypt};

/// What the caller has said of a hidden volume within the one to write.
#[derive(Clone, Default)]
pub(crate) enum Hidden<'a> {
    #[default]
    Unknown,
    None,
    /// Its passphrase, and the rest of its secret.
    Protected(&'a [u8], Box<OpenOptions<'a>>),
}

pub(crate) fn unlock(
    options: &OpenOptions<'_>,
    mut header: Option<&mut Source<'_>>,
    image: &mut Source<'_>,
    passphrase: &[u8],
) -> Result<(Unlocked, Writable), Error> {
    let options = OpenOptions { is_for_writing: true, allows_unverified: false, ..options.clone() };
    let unlocked = options.unlock(header.as_deref_mut(), image, passphrase)?;
    let info = &unlocked.info;
    if info.has_damaged_header {
        return Err(Error::DamagedHeader);
    }
    let is_outer = matches!(info.format, Format::TrueCrypt | Format::VeraCrypt) && !options.is_hidden;
    let protected = match &options.hidden_to_protect {
        Hidden::Protected(passphrase, secret) if is_outer => {
            let hidden_options = OpenOptions {
                formats: Formats::VeraCrypt,
                place: info.partition.map_or(Place::Offset(info.volume_offset), Place::Partition),
                is_hidden: true,
                // Only its place matters, and it may hold nothing yet.
                allows_unverified: true,
                pim: secret.pim,
                key_files: secret.key_files.clone(),
                other_passphrases: secret.other_passphrases.clone(),
                ..options.clone()
            };
            match hidden_options.unlock(header, image, passphrase) {
                Ok(hidden) => veracrypt::under_hidden(info, &hidden.info),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => return Err(Error::Hidden(Box::new(error))),
            }
        }
        _ => 0..0,
    };
    Ok((unlocked, Writable::new(protected)))
}

impl OpenOptions<'_> {
    /// It needs no secret, so TrueCrypt's and VeraCrypt's code asks before it derives a key.
    pub(crate) fn check_hidden_is_safe(&self) -> Result<(), Error> {
        let is_at_risk = self.is_for_writing && !self.is_hidden && matches!(self.hidden_to_protect, Hidden::Unknown);
        if is_at_risk { Err(Error::MayHaveHidden) } else { Ok(()) }
    }
}
