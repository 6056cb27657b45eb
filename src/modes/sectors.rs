//! What the sector modes share: checking an area, and taking its sectors in groups with their IVs.

use crate::engine::block::{CipherRef, Room, Scratch};
use crate::kernel::Error;
use crate::util::blocks::{BlockLength, number};
use cipher::Array;

/// That an area is whole sectors, each of at least a block.
pub(super) fn check_sectors(length: usize, sector_size: usize, block_size: usize) -> Result<(), Error> {
    if sector_size < block_size {
        return Err(Error::SectorTooShort { length: sector_size, block_size });
    }
    if !length.is_multiple_of(sector_size) {
        return Err(Error::PartialSector { length, sector_size });
    }
    Ok(())
}

/// The same for the modes without ciphertext stealing, whose sectors are whole blocks.
pub(super) fn check_whole_blocks(length: usize, sector_size: usize, block_size: usize) -> Result<(), Error> {
    check_sectors(length, sector_size, block_size)?;
    if sector_size.is_multiple_of(block_size) {
        Ok(())
    } else {
        Err(Error::PartialBlock { length: sector_size, block_size })
    }
}

/// `check_sectors`, and that every sector's number fits in a block.
pub(super) fn check_area(
    length: usize,
    sector_size: usize,
    first_sector: u128,
    block_size: usize,
) -> Result<(), Error> {
    check_sectors(length, sector_size, block_size)?;
    let last_sector = first_sector.checked_add((length / sector_size).saturating_sub(1) as u128);
    match last_sector {
        Some(last) if last <= u128::MAX >> (128 - 8 * block_size) => Ok(()),
        _ => Err(Error::SectorOverflow),
    }
}

/// The IVs of consecutive sectors, as little-endian numbers.
#[inline(always)]
pub(super) fn counting_from(first_sector: u128) -> impl FnMut() -> u128 {
    let mut sector = first_sector.wrapping_sub(1);
    move || {
        sector = sector.wrapping_add(1);
        sector
    }
}

/// The same from a caller's function of each sector's index.
#[inline(always)]
pub(super) fn asking<N: BlockLength>(mut iv: impl FnMut(u64) -> Array<u8, N>) -> impl FnMut() -> u128 {
    let mut index = 0;
    move || {
        index += 1;
        number(&iv(index - 1))
    }
}

/// Calls `work` on groups of up to `group_sectors` sectors of a checked area, with their IVs, which `iv_cipher` encrypts.
#[inline(always)]
pub(super) fn for_each_group<N: BlockLength>(
    iv_cipher: Option<CipherRef<'_, N>>,
    area: &mut [u8],
    sector_size: usize,
    mut next_iv: impl FnMut() -> u128,
    group_sectors: usize,
    mut work: impl FnMut(&mut [u8], &mut [Array<u8, N>]),
) {
    let mut room = Room::uninit();
    let mut ivs = Scratch::new(&mut room);
    for group in area.chunks_mut(sector_size.saturating_mul(group_sectors)) {
        ivs.clear();
        ivs.extend_with(group.len() / sector_size, &mut next_iv);
        if let Some(cipher) = &iv_cipher {
            ivs.encrypt(cipher);
        }
        work(group, ivs.blocks());
    }
}
