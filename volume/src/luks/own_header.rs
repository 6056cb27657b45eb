//! Compares a detached header or a backup with whatever header the data still has.

use super::digest::KeyDigest;
use super::layout::Layout;
use super::{Header, read_header, starts_with_magic};
use crate::hash::UNTIL_DONE;
use crate::source::Source;
use crate::{Error, Format, Limits};

pub(super) struct OwnHeader(Option<Header>);

impl OwnHeader {
    /// Refuses what contradicts the `given` header under any key.
    pub fn read(data: &mut Source<'_>, given: &Layout, limits: &Limits) -> Result<Self, Error> {
        // Where the data starts in a header's place, a second one can only be left over in a sector never written.
        if given.facts.data_offset < given.header_size {
            return if starts_with_magic(data) { Err(Error::WrongHeader) } else { Ok(Self(None)) };
        }
        match read_header(data, limits) {
            Err(Error::Reencrypting) => Err(Error::Reencrypting),
            // That is what backups are for.
            Err(_) => Ok(Self(None)),
            Ok(own) if own.layout.facts.is_reencrypting => Err(Error::Reencrypting),
            // In LUKS1, a different field may be damage.
            Ok(own) if own.layout.facts.format == Format::Luks2 && !own.layout.reads_as(given) => {
                Err(Error::WrongHeader)
            }
            Ok(own) => Ok(Self(Some(own))),
        }
    }

    /// Whether it vouches for `key`, which the `given` header has yielded. It is an error if it is for another key.
    pub fn vouches_for(&self, key: &[u8], given: &Layout, given_digest: &KeyDigest) -> Result<bool, Error> {
        let Some(Header { layout, digest, .. }) = &self.0 else { return Ok(false) };
        // Re-encryption keeps the UUID and anyone can change it, so it counts only where the digest is lost.
        match digest {
            Ok(digest) if digest.is_copy_of(given_digest) || digest.is_of(key, UNTIL_DONE) => {
                Ok(layout.vouches && layout.reads_as(given))
            }
            Err(_) if layout.facts.uuid == given.facts.uuid => Ok(false),
            _ => Err(Error::WrongHeader),
        }
    }
}
