//! CBC in each sector of an area, with the sectors side by side.

use super::sectors::{self, asking, check_whole_blocks};
use super::{Decrypts, Encrypts};
use crate::engine::block::CipherRef;
use crate::kernel::Error;
use crate::util::blocks::{BlockLength, xor};
use cipher::{Array, Block};

/// Sectors encrypted side by side. It fills the widest kernel, and their current blocks stay in the first-level cache.
const LANES: usize = 64;

/// Encrypts sectors of whole blocks in place, each from the IV `iv(index)`. On an error the buffer is untouched.
///
/// It runs the sectors side by side, so give it many at once. With [`Numbering`](super::Numbering), this is dm-crypt's
/// `cbc-plain64` and its like. Their IVs are predictable, so use them only for volumes that exist.
///
/// ```
/// use widecipher::modes::{Numbering, cbc};
/// use widecipher::{Cast5, cipher::KeyInit};
///
/// let (cipher, mut area) = (Cast5::new(&[1; 16].into()), [0; 8 * 512]);
/// cbc::encrypt_area_with(&cipher, &mut area, 512, |index| Numbering::Plain.iv(100 + index))?;
/// cbc::decrypt_area_with(&cipher, &mut area[512..], 512, |index| Numbering::Plain.iv(101 + index))?;
/// assert_eq!(area[512..], [0; 7 * 512]);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub fn encrypt_area_with<C: Encrypts>(
    cipher: &C,
    buf: &mut [u8],
    sector_size: usize,
    iv: impl FnMut(u64) -> Block<C>,
) -> Result<(), Error> {
    check_whole_blocks(buf.len(), sector_size, C::block_size())
        .map(|()| process_area::<_, false>(cipher.cipher_ref(), None, buf, sector_size, asking(iv)))
}

/// The inverse of [`encrypt_area_with`]. On an error the buffer is untouched.
pub fn decrypt_area_with<C: Decrypts>(
    cipher: &C,
    buf: &mut [u8],
    sector_size: usize,
    iv: impl FnMut(u64) -> Block<C>,
) -> Result<(), Error> {
    check_whole_blocks(buf.len(), sector_size, C::block_size())
        .map(|()| process_area::<_, true>(cipher.cipher_ref(), None, buf, sector_size, asking(iv)))
}

pub(super) fn process_area<N: BlockLength, const DECRYPT: bool>(
    cipher: CipherRef<'_, N>,
    iv_cipher: Option<CipherRef<'_, N>>,
    area: &mut [u8],
    sector_size: usize,
    next_iv: impl FnMut() -> u128,
) {
    sectors::for_each_group(iv_cipher, area, sector_size, next_iv, LANES, |group, ivs| {
        let process = if DECRYPT { decrypt } else { encrypt };
        process(cipher, Array::slice_as_chunks_mut(group).0, ivs);
    });
}

/// One step of every sector's chain at a time.
fn encrypt<N: BlockLength>(cipher: CipherRef<'_, N>, blocks: &mut [Array<u8, N>], chains: &mut [Array<u8, N>]) {
    if let [chain] = chains {
        return cipher.cbc_encrypt(blocks.into(), chain);
    }
    let sector_blocks = blocks.len() / chains.len();
    for step in 0..=sector_blocks {
        for (sector, chain) in blocks.chunks_exact_mut(sector_blocks).zip(&mut *chains) {
            if step > 0 {
                sector[step - 1] = *chain;
            }
            if let Some(block) = sector.get(step) {
                *chain = xor(chain, block);
            }
        }
        if step < sector_blocks {
            cipher.process::<false>(chains.into());
        }
    }
}

/// All sectors as one chain; then each first block trades the ciphertext before it for its own IV.
fn decrypt<N: BlockLength>(cipher: CipherRef<'_, N>, blocks: &mut [Array<u8, N>], ivs: &mut [Array<u8, N>]) {
    let sector_blocks = blocks.len() / ivs.len();
    for (iv, before) in ivs[1..].iter_mut().zip(blocks.chunks_exact(sector_blocks)) {
        *iv = xor(iv, &before[sector_blocks - 1]);
    }
    cipher.cbc_decrypt(blocks.into(), &mut Array::default());
    for (sector, iv) in blocks.chunks_exact_mut(sector_blocks).zip(ivs) {
        sector[0] = xor(&sector[0], iv);
    }
}
