//! XTS, IEEE 1619.

use super::sectors::{self, asking, counting_from};
use super::stealing::steal;
use super::{Decrypts, Encrypts, FromKey};
use crate::adapter::keying::SectorCiphers;
use crate::adapter::{holding, mode_traits, select_kernels};
use crate::cpu::make_secret_pair;
use crate::engine::block::{CipherRef, Scratch};
use crate::kernel::{Choice, Error};
use crate::util::blocks::{Block, block, number};
use crate::util::phrase::Phrase;
use cipher::consts::U16;

/// XTS with ciphertext stealing, for this crate's ciphers with 16-byte blocks. Sector numbers are little-endian, as
/// in VeraCrypt and in dm-crypt's `xts-plain64`. dm-crypt counts in units of 512 bytes, so its larger sectors need
/// the `_area_with` methods and [`Numbering`](super::Numbering).
///
/// A sector has at least 16 bytes. IEEE 1619 also asks for sectors of at most 16 MiB, and the guidance for FIPS 140 for
/// two different keys; neither is checked, so that any existing volume opens.
///
/// **Is it constant-time?** When its ciphers are, as they are by default.
///
/// It needs no feature. `zeroize` wipes it on drop, and `rayon` adds the `par_` methods.
///
/// ```
/// use widecipher::{Serpent, modes::Xts};
///
/// let keys: [u8; 64] = core::array::from_fn(|i| i as u8);
/// let xts = Xts::<Serpent>::new_from_slice(&keys)?;
/// let mut area = [0; 8 * 512];
/// xts.encrypt_area(&mut area, 512, 100)?;
/// xts.decrypt_sector(&mut area[512..1024], 101)?;
/// assert_eq!(area[512..1024], [0; 512]);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub struct Xts<C> {
    ciphers: SectorCiphers<C, C>,
}

mode_traits! {
    mode: Xts, name: "Xts", declared: Clone, bounds: [Encrypts<BlockSize = U16> + Decrypts],
    field: ciphers, sweep: make_secret_pair,
}

select_kernels! {
    mode: Xts, bounds: [Encrypts<BlockSize = U16> + Decrypts + FromKey],
    ciphers: [ciphers.data, ciphers.numbers],
}

impl<C: Encrypts<BlockSize = U16> + Decrypts + FromKey> Xts<C> {
    /// From the data key, followed by a tweak key of the same length.
    pub fn new_from_slice(both_keys: &[u8]) -> Result<Self, Error> {
        Self::choosing(both_keys, Choice::Default)
    }

    fn choosing(both_keys: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
        let (data, tweak) = both_keys.split_at(both_keys.len() / 2);
        if data.len() != tweak.len() || !C::takes_key(data) {
            let expected = const { &Phrase::join(&["two equal halves of", C::KEY_LENGTHS], "", " ") }.as_str();
            return Err(Error::KeyLength { length: both_keys.len(), expected });
        }
        C::check_keying(data, choice)?;
        make_secret_pair(|| Ok(Self { ciphers: SectorCiphers::keyed(data, tweak, choice) }))
    }
}

impl<C: Encrypts<BlockSize = U16> + Decrypts> Xts<C> {
    /// From the cipher for the data and the cipher for the tweaks.
    pub fn new(data: C, tweak: C) -> Self {
        holding!(Self { ciphers: SectorCiphers::new(&data, &tweak) })
    }

    /// Encrypts one sector in place. On an error the buffer is untouched.
    pub fn encrypt_sector(&self, buf: &mut [u8], sector: u128) -> Result<(), Error> {
        self.encrypt_area(buf, buf.len(), sector)
    }

    /// Encrypts consecutive sectors in place. On an error the buffer is untouched.
    ///
    /// This is quicker than a call for each sector, since one batch can span several.
    ///
    /// **Each sector's number is one more than the last, which suits dm-crypt and LUKS only with sectors of 512 bytes.**
    /// For larger ones, use [`encrypt_area_with`](Self::encrypt_area_with).
    pub fn encrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)
            .map(|()| self.process::<false>(buf, sector_size, counting_from(first_sector)))
    }

    /// Decrypts one sector in place. On an error the buffer is untouched.
    pub fn decrypt_sector(&self, buf: &mut [u8], sector: u128) -> Result<(), Error> {
        self.decrypt_area(buf, buf.len(), sector)
    }

    /// Decrypts consecutive sectors in place. On an error the buffer is untouched.
    ///
    /// This is quicker than a call for each sector, since one batch can span several.
    ///
    /// **Each sector's number is one more than the last, which suits dm-crypt and LUKS only with sectors of 512 bytes.**
    /// For larger ones, use [`decrypt_area_with`](Self::decrypt_area_with).
    pub fn decrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)
            .map(|()| self.process::<true>(buf, sector_size, counting_from(first_sector)))
    }

    /// `encrypt_area`, with `iv(index)` in place of the number of the buffer's sector `index`. See [`Numbering`](super::Numbering).
    pub fn encrypt_area_with(
        &self,
        buf: &mut [u8],
        sector_size: usize,
        iv: impl FnMut(u64) -> Block,
    ) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, 0).map(|()| self.process::<false>(buf, sector_size, asking(iv)))
    }

    /// `decrypt_area`, with `iv(index)` in place of the number of the buffer's sector `index`. See [`Numbering`](super::Numbering).
    pub fn decrypt_area_with(
        &self,
        buf: &mut [u8],
        sector_size: usize,
        iv: impl FnMut(u64) -> Block,
    ) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, 0).map(|()| self.process::<true>(buf, sector_size, asking(iv)))
    }

    pub(super) fn check(length: usize, sector_size: usize, first_sector: u128) -> Result<(), Error> {
        sectors::check_area(length, sector_size, first_sector, 16)
    }

    pub(super) fn process<const DECRYPT: bool>(
        &self,
        area: &mut [u8],
        sector_size: usize,
        next_iv: impl FnMut() -> u128,
    ) {
        process_area::<DECRYPT>(
            self.ciphers.data.cipher_ref(),
            self.ciphers.numbers.cipher_ref(),
            area,
            sector_size,
            next_iv,
        );
    }
}

fn process_area<const DECRYPT: bool>(
    cipher: CipherRef<'_, U16>,
    tweak_cipher: CipherRef<'_, U16>,
    area: &mut [u8],
    sector_size: usize,
    next_iv: impl FnMut() -> u128,
) {
    sectors::for_each_group(Some(tweak_cipher), area, sector_size, next_iv, Scratch::<U16>::BLOCKS, |group, tweaks| {
        if sector_size.is_multiple_of(16) {
            cipher.xts::<DECRYPT>(Block::slice_as_chunks_mut(group).0, sector_size / 16, tweaks);
        } else {
            for (sector, tweak) in group.chunks_mut(sector_size).zip(tweaks) {
                steal::<DECRYPT>(sector, number(tweak), |blocks, mask| {
                    cipher.xts::<DECRYPT>(blocks, blocks.len(), &[block(mask)]);
                });
            }
        }
    });
}
