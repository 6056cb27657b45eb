//! Where the headers lie, in a volume and in a file that backs them up.

use super::header::HEADER_BYTES;
use crate::Info;
use crate::cipher::UNIT;
use std::ops::Range;

/// Since TrueCrypt 6, a volume starts with two headers, each with this much room, and ends with their backups.
const ROOM: u64 = 64 << 10;
pub(super) const HEADERS_BYTES: u64 = 2 * ROOM;

/// Before that, a hidden volume's header lay this far from the end, and a backup had the two side by side.
pub(super) const OLD_HIDDEN_FROM_END: u64 = 1536;
pub(super) const OLD_BACKUP_BYTES: u64 = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    First,
    Backup,
    /// Only TrueCrypt has it.
    OldHidden,
}

/// The offsets of the outer or the hidden volume's headers, in a source of `length` bytes.
pub(super) fn places(length: u64, is_hidden: bool) -> impl Iterator<Item = (u64, Kind)> {
    let (end, first) = (whole_sectors(length), if is_hidden { ROOM } else { 0 });
    let backup = (end > 2 * HEADERS_BYTES).then(|| end - HEADERS_BYTES + first);
    let old = if end == OLD_BACKUP_BYTES { Some(HEADER_BYTES as u64) } else { end.checked_sub(OLD_HIDDEN_FROM_END) };
    let all = [(Some(first), Kind::First), (old.filter(|_| is_hidden), Kind::OldHidden), (backup, Kind::Backup)];
    all.into_iter().filter_map(move |(offset, kind)| Some((offset.filter(|&offset| offset < end)?, kind)))
}

/// The plaintext of the `outer` volume that must stay as it is for the `hidden` one to survive.
pub(crate) fn under_hidden(outer: &Info, hidden: &Info) -> Range<u64> {
    // In the old layout, the hidden volume's header follows its data.
    let is_old = outer.data_offset - outer.volume_offset < HEADERS_BYTES;
    let end = hidden.data_offset + hidden.size + if is_old { HEADER_BYTES as u64 } else { 0 };
    hidden.data_offset.saturating_sub(outer.data_offset)..end.saturating_sub(outer.data_offset)
}

/// A source's length without any stray bytes at its end.
pub(super) fn whole_sectors(length: u64) -> u64 {
    length - length % UNIT as u64
}
