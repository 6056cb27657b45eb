//! What the sector modes share: checking an area, and encrypting sector numbers together.

use crate::engine::block::{CipherRef, Room, Scratch};
use crate::kernel::Error;
use crate::util::blocks::BlockLength;
use cipher::Array;

pub(super) fn check_area(
    length: usize,
    sector_size: usize,
    first_sector: u128,
    block_size: usize,
) -> Result<(), Error> {
    if sector_size < block_size {
        return Err(Error::SectorTooShort { length: sector_size, block_size });
    }
    if !length.is_multiple_of(sector_size) {
        return Err(Error::PartialSector { length, sector_size });
    }
    let last_sector = first_sector.checked_add((length / sector_size).saturating_sub(1) as u128);
    match last_sector {
        Some(last) if last <= u128::MAX >> (128 - 8 * block_size) => Ok(()),
        _ => Err(Error::SectorOverflow),
    }
}

/// Calls `work` on groups of up to `group_sectors` sectors of a checked area, with each sector's number encrypted.
#[inline(always)]
pub(super) fn for_each_group<N: BlockLength>(
    number_cipher: CipherRef<'_, N>,
    area: &mut [u8],
    sector_size: usize,
    first_sector: u128,
    group_sectors: usize,
    mut work: impl FnMut(&mut [u8], &mut [Array<u8, N>]),
) {
    let mut room = Room::uninit();
    let mut numbers = Scratch::new(&mut room);
    let mut sector = first_sector.wrapping_sub(1);
    for group in area.chunks_mut(sector_size.saturating_mul(group_sectors)) {
        numbers.clear();
        numbers.extend_with(group.len() / sector_size, || {
            sector = sector.wrapping_add(1);
            sector
        });
        numbers.encrypt(&number_cipher);
        work(group, numbers.blocks());
    }
}
