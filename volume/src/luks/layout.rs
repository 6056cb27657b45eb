//! Where a header says that its data lies.

use super::LuksHeader;
use crate::cipher::UNIT;
use crate::error::check;
use crate::source::require;
use crate::{Error, Format};

/// cryptsetup starts the data on a multiple of this.
pub(super) const ALIGNMENT: u64 = 1 << 20;

pub(super) struct Layout {
    pub facts: LuksHeader,
    /// With the key slots' area. Data that starts earlier is on another device.
    pub header_size: u64,
    pub iv_offset: u64,
    /// Whether the data after this header can be taken for its own, unseen.
    pub vouches: bool,
}

impl Layout {
    /// That a source of `length` has data after the header.
    pub fn check_attached(&self, length: u64) -> Result<(), Error> {
        let LuksHeader { format, data_offset, sector_size, .. } = self.facts;
        if data_offset >= self.header_size && length.saturating_sub(data_offset) >= sector_size as u64 {
            return Ok(());
        }
        // LUKS1 has no checksum, and a header alone would end with its key slots.
        let is_damaged = format == Format::Luks1
            && (1..self.header_size).contains(&data_offset)
            && length > self.header_size.next_multiple_of(ALIGNMENT);
        check(!is_damaged, "the data overlaps a key slot")?;
        Err(Error::DetachedHeader)
    }

    /// The size of the data in a source of `length`, and of a partial sector after it.
    pub fn extent(&self, length: u64) -> Result<(u64, u64), Error> {
        let (LuksHeader { data_offset, data_size, .. }, sector_size) = (&self.facts, self.facts.sector_size as u64);
        require(length, *data_offset, data_size.unwrap_or(sector_size))?;
        let rest = length - data_offset;
        let (size, ignored) = data_size.map_or((rest - rest % sector_size, rest % sector_size), |size| (size, 0));
        let is_whole = size > 0 && size.is_multiple_of(sector_size) && data_offset.is_multiple_of(UNIT as u64);
        check(is_whole && self.iv_offset.checked_add(size).is_some(), "the data's place, size or IV offset")?;
        Ok((size, ignored))
    }

    /// Whether one key gives the same plaintext under both.
    pub fn reads_as(&self, other: &Self) -> bool {
        let numbers = |layout: &Self| (layout.facts.sector_size, layout.facts.data_offset, layout.iv_offset);
        self.facts.cipher == other.facts.cipher && numbers(self) == numbers(other)
    }
}
