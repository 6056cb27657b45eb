//! LRW, from the drafts of IEEE P1619.

use super::{Decrypts, Encrypts, FromKey, sectors};
use crate::adapter::keying::{Held, Parts};
use crate::adapter::{mode_traits, select_kernels};
use crate::cpu::make_secret;
use crate::engine::block::Scratch;
use crate::kernel::{Choice, Error};
use crate::util::blocks::Block;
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
    /// Step i is the tweak key times a run of i + 1 ones, which is how an index changes when it counts up.
    /// Each is a big-endian block, read as a little-endian number.
    held: Held<Parts<C, [u128; 128]>>,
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
        make_secret(|| Ok(Self { held: Held::keyed(key, choice, |_| steps(tweak_key)) }))
    }
}

impl<C: Encrypts<BlockSize = U16> + Decrypts> Lrw<C> {
    /// From a cipher and the tweak key.
    pub fn new(cipher: C, tweak_key: &[u8; 16]) -> Self {
        make_secret(|| Self { held: Held::new(&cipher, |_| steps(tweak_key)) })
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
        let mut walk = Walk::new(&self.held.state);
        walk.jump(index);
        self.held.cipher.cipher_ref().masked::<DECRYPT>(blocks, |masks, count| walk.extend(masks, count));
    }

    fn process_area<const DECRYPT: bool>(
        &self,
        area: &mut [u8],
        sector_size: usize,
        iv: impl FnMut(u64) -> Block,
    ) -> Result<(), Error> {
        sectors::check_whole_blocks(area.len(), sector_size, 16)?;
        let (mut next_iv, mut walk, mut left_in_sector) = (sectors::asking(iv), Walk::new(&self.held.state), 0);
        self.held.cipher.cipher_ref().masked::<DECRYPT>(whole_blocks(area)?, |masks, count| {
            while masks.len() < count {
                if left_in_sector == 0 {
                    walk.jump(next_iv().swap_bytes());
                    left_in_sector = sector_size / 16;
                }
                let run = left_in_sector.min(count - masks.len());
                walk.extend(masks, run);
                left_in_sector -= run;
            }
        });
        Ok(())
    }
}

/// An index and its mask. It changes in place, since a copy of the mask of index 1 would be the tweak key.
struct Walk<'a> {
    steps: &'a [u128; 128],
    index: u128,
    mask: u128,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(steps: &'a [u128; 128]) -> Self {
        Self { steps, index: 0, mask: 0 }
    }

    #[inline(always)]
    fn jump(&mut self, index: u128) {
        // The bits of a Gray code name the runs of ones that add up to its number.
        let change = core::mem::replace(&mut self.index, index) ^ index;
        let mut runs = change ^ change >> 1;
        while runs != 0 {
            self.mask ^= self.steps[runs.trailing_zeros() as usize];
            runs &= runs - 1;
        }
    }

    /// Appends the masks of the next `count` indices.
    #[inline(always)]
    fn extend(&mut self, masks: &mut Scratch<'_, U16>, count: usize) {
        masks.extend_with(count, || {
            let current = self.mask;
            self.mask ^= self.steps[self.index.trailing_ones().min(127) as usize];
            self.index = self.index.wrapping_add(1);
            current
        });
    }
}

#[inline(always)]
fn steps(tweak_key: &[u8; 16]) -> [u128; 128] {
    let (tweak_key, mut step, mut steps) = (u128::from_be_bytes(*tweak_key), 0, [0; 128]);
    for entry in &mut steps {
        step = double(step) ^ tweak_key;
        *entry = step.swap_bytes();
    }
    steps
}

pub(super) fn whole_blocks(buf: &mut [u8]) -> Result<&mut [Block], Error> {
    let length = buf.len();
    match Block::slice_as_chunks_mut(buf) {
        (blocks, []) => Ok(blocks),
        _ => Err(Error::PartialBlock { length, block_size: 16 }),
    }
}
