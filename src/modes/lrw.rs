//! LRW, from the drafts of IEEE P1619.

use super::{Decrypts, Encrypts, FromKey, sectors};
use crate::adapter::keying::{Held, Parts};
use crate::adapter::{mode_traits, select_kernels};
use crate::cpu::{make_secret, without_residue};
use crate::engine::block::{CipherRef, Deltas, LIST_FRAMES, Scratch, gray};
use crate::kernel::{Choice, Error};
use crate::util::blocks::{Block, block};
use crate::util::gf128::double;
use crate::util::phrase::Phrase;
use cipher::consts::U16;

/// LRW, for this crate's ciphers with 16-byte blocks, as in dm-crypt and old TrueCrypt volumes. New designs should
/// use XTS.
///
/// Each block has a 128-bit index, which wraps. dm-crypt's `lrw-benbi` gives the first block of a volume index 1.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs no feature. `zeroize` wipes it on drop, and `rayon` adds the `par_` methods.
///
/// ```
/// use widecipher::{Twofish, modes::Lrw};
///
/// let lrw = Lrw::<Twofish>::new_from_slice(&[7; 32 + 16])?;
/// let mut data = [0; 512];
/// lrw.encrypt(&mut data, 1)?;
/// lrw.decrypt(&mut data[32..], 3)?;
/// assert_eq!(data[32..], [0; 480]);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub struct Lrw<C> {
    held: Held<Parts<C, MaskKeys>>,
}

mode_traits! {
    mode: Lrw, name: "Lrw", declared: Clone, bounds: [Encrypts<BlockSize = U16> + Decrypts], field: held,
    sweep: copy_secret,
}

select_kernels! {
    mode: Lrw, bounds: [Encrypts<BlockSize = U16> + Decrypts + FromKey], ciphers: [held.cipher],
}

impl<C: Encrypts<BlockSize = U16> + Decrypts + FromKey> Lrw<C> {
    /// From the cipher's key, followed by the 16-byte tweak key.
    pub fn new_from_slice(key_then_tweak_key: &[u8]) -> Result<Self, Error> {
        Self::choosing(key_then_tweak_key, Choice::Default)
    }

    fn choosing(keys: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
        let Some((key, tweak_key)) = keys.split_last_chunk().filter(|(key, _)| C::takes_key(key)) else {
            let expected = const { &Phrase::join(&[C::KEY_LENGTHS, "16 more"], "", ", and ") }.as_str();
            return Err(Error::KeyLength { length: keys.len(), expected });
        };
        C::check_keying(key, choice)?;
        make_secret(|| {
            Ok(Self { held: Held::keyed_then(key, choice, |_| MaskKeys::BLANK, |keys| keys.fill(tweak_key)) })
        })
    }
}

impl<C: Encrypts<BlockSize = U16> + Decrypts> Lrw<C> {
    /// From a cipher and the tweak key.
    pub fn new(cipher: C, tweak_key: &[u8; 16]) -> Self {
        make_secret(|| Self { held: Held::new_then(&cipher, |_| MaskKeys::BLANK, |keys| keys.fill(tweak_key)) })
    }

    /// Encrypts whole blocks in place. On an error the buffer is untouched.
    pub fn encrypt(&self, buf: &mut [u8], first_block: u128) -> Result<(), Error> {
        whole_blocks(buf).map(|blocks| self.process::<false>(blocks, first_block))
    }

    /// Decrypts whole blocks in place. On an error the buffer is untouched.
    pub fn decrypt(&self, buf: &mut [u8], first_block: u128) -> Result<(), Error> {
        whole_blocks(buf).map(|blocks| self.process::<true>(blocks, first_block))
    }

    /// Encrypts sectors of whole blocks in place. `iv(index)` is the big-endian index of the first block in the buffer's
    /// sector `index`; see [`Numbering`](super::Numbering). On an error the buffer is untouched.
    pub fn encrypt_area_with(
        &self,
        buf: &mut [u8],
        sector_size: usize,
        iv: impl FnMut(u64) -> Block,
    ) -> Result<(), Error> {
        self.process_area::<false>(buf, sector_size, iv)
    }

    /// The inverse of [`encrypt_area_with`](Self::encrypt_area_with). On an error the buffer is untouched.
    pub fn decrypt_area_with(
        &self,
        buf: &mut [u8],
        sector_size: usize,
        iv: impl FnMut(u64) -> Block,
    ) -> Result<(), Error> {
        self.process_area::<true>(buf, sector_size, iv)
    }

    pub(super) fn process<const DECRYPT: bool>(&self, blocks: &mut [Block], index: u128) {
        let count = blocks.len();
        self.process_sectors::<DECRYPT>(blocks, count, || index);
    }

    fn process_area<const DECRYPT: bool>(
        &self,
        area: &mut [u8],
        sector_size: usize,
        iv: impl FnMut(u64) -> Block,
    ) -> Result<(), Error> {
        sectors::check_whole_blocks(area.len(), sector_size, 16)?;
        let mut next_iv = sectors::asking(iv);
        whole_blocks(area)
            .map(|blocks| self.process_sectors::<DECRYPT>(blocks, sector_size / 16, || next_iv().swap_bytes()))
    }

    /// `next_index` gives the index of each sector's first block.
    fn process_sectors<const DECRYPT: bool>(
        &self,
        blocks: &mut [Block],
        sector_blocks: usize,
        mut next_index: impl FnMut() -> u128,
    ) {
        without_residue::<LIST_FRAMES>(|| {
            let (cipher, mut walk, mut left_in_sector) =
                (self.held.cipher.cipher_ref(), Walk::new(&self.held.state), 0);
            cipher.masked::<DECRYPT>(blocks, |masks, count| {
                while masks.len() < count {
                    if left_in_sector == 0 {
                        walk.jump(next_index());
                        left_in_sector = sector_blocks;
                    }
                    let run = left_in_sector.min(count - masks.len());
                    walk.extend(cipher, masks, run);
                    left_in_sector -= run;
                }
            });
        });
    }
}

#[derive(Clone, Copy)]
struct MaskKeys {
    /// Level i is the tweak key times a run of i + 1 ones. The bits of an index's Gray code name the runs that add up
    /// to it.
    levels: [Block; 128],
    deltas: Deltas,
}

impl MaskKeys {
    const BLANK: Self = Self { levels: [cipher::Array([0; 16]); 128], deltas: Deltas::BLANK };

    fn fill(&mut self, tweak_key: &[u8; 16]) {
        let (tweak_key, mut level) = (u128::from_be_bytes(*tweak_key), 0);
        for entry in &mut self.levels {
            level = double(level) ^ tweak_key;
            *entry = block(level.swap_bytes());
        }
        self.deltas = Deltas::new(&self.levels);
    }
}

/// The index before the next block's, and its mask.
struct Walk<'a> {
    keys: &'a MaskKeys,
    index: u128,
    mask: Block,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(keys: &'a MaskKeys) -> Self {
        Self { keys, index: 0, mask: Block::default() }
    }

    #[inline(always)]
    fn jump(&mut self, next_index: u128) {
        let index = next_index.wrapping_sub(1);
        gray::jump(&mut self.mask, self.index ^ index, |level| self.keys.levels[level as usize]);
        self.index = index;
    }

    /// Appends the masks of the next `count` indices.
    #[inline(always)]
    fn extend(&mut self, cipher: CipherRef<'_, U16>, masks: &mut Scratch<'_, U16>, count: usize) {
        let keys = (&self.keys.deltas, |level| self.keys.levels[level as usize]);
        masks.extend_by_gray_code(cipher, count, (self.index, &mut self.mask), keys);
        self.index = self.index.wrapping_add(count as u128);
    }
}

pub(super) fn whole_blocks(buf: &mut [u8]) -> Result<&mut [Block], Error> {
    let length = buf.len();
    match Block::slice_as_chunks_mut(buf) {
        (blocks, []) => Ok(blocks),
        _ => Err(Error::PartialBlock { length, block_size: 16 }),
    }
}
