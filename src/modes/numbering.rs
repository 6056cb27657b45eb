//! How dm-crypt makes an IV from a sector's number.

use cipher::Array;
use cipher::array::ArraySize;

/// One of dm-crypt's ways to make a sector's IV, for the `_area_with` methods.
///
/// **dm-crypt counts in units of 512 bytes, whatever the sector size**, unless it is given `iv_large_sectors`, which
/// LUKS never does. So with sectors of 4096 bytes, the number steps by eight:
///
/// ```
/// use widecipher::modes::{Numbering, Xts};
///
/// let (xts, offset) = (Xts::<widecipher::Serpent>::new_from_slice(&[7; 64])?, 3 * 4096);
/// let mut area = [0; 2 * 4096];
/// xts.encrypt_area_with(&mut area, 4096, |index| Numbering::Plain64.iv(offset / 512 + 8 * index))?;
/// xts.decrypt_sector(&mut area[4096..], 32)?;
/// assert_eq!(area[4096..], [0; 4096]);
/// # Ok::<(), widecipher::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// `plain`: the low 32 bits, little-endian, at the start.
    Plain,
    /// `plain64`: little-endian, at the start.
    Plain64,
    /// `plain64be`: big-endian, at the end.
    Plain64Be,
    /// `benbi`: the index of the sector's first cipher block, counted from 1, big-endian, at the end.
    Benbi,
    /// `null`: zeros.
    Null,
}

impl Numbering {
    /// The IV of the sector that starts `sector` units of 512 bytes into the volume. `N` is at least 8.
    #[inline]
    pub fn iv<N: ArraySize>(self, sector: u64) -> Array<u8, N> {
        let (mut iv, end) = (Array::<u8, N>::default(), const { N::USIZE - 8 });
        let (at, bytes) = match self {
            Self::Plain => (0, u64::from(sector as u32).to_le_bytes()),
            Self::Plain64 => (0, sector.to_le_bytes()),
            Self::Plain64Be => (end, sector.to_be_bytes()),
            Self::Benbi => (end, sector.wrapping_mul((512 / N::USIZE) as u64).wrapping_add(1).to_be_bytes()),
            Self::Null => (0, [0; 8]),
        };
        iv[at..at + 8].copy_from_slice(&bytes);
        iv
    }
}
