//! CBC with encrypted salt-sector IVs.

use super::{BlockCipher, sectors};
use crate::adapter::bounds::sealed::{Cipher, Family};
use crate::adapter::keying::SectorCiphers;
use crate::adapter::{mode_traits, select_kernels};
use crate::cpu::make_secret_pair;
use crate::engine::block::CipherRef;
use crate::hash::Sha256;
use crate::kernel::{Choice, Error};
use crate::util::blocks::{BlockLength, xor};
use cipher::Array;
use digest::Digest;

/// A [`BlockCipher`] whose family takes a SHA-256 digest as a key, as [`CbcEssiv`] needs.
pub trait Essiv: BlockCipher + Family {}

impl<C: BlockCipher + Family> Essiv for C {}

/// dm-crypt's `cbc-essiv:sha256`: CBC in each sector, whose IV is its little-endian number, encrypted under the
/// SHA-256 digest of the key. Encryption runs sectors side by side, so give it many at once.
///
/// `C` is any cipher of this crate but CAST-128, which takes no 32-byte key. Sectors are whole blocks.
///
/// **Is it constant-time?** From `new_from_slice`, when `C::new` is. [`KernelSelect`](crate::kernel::KernelSelect) makes
/// one that is.
///
/// It needs no feature. `zeroize` wipes it on drop, and `rayon` adds the `par_` methods.
///
/// ```
/// use widecipher::{Aes128, modes::CbcEssiv};
///
/// let essiv = CbcEssiv::<Aes128>::new_from_slice(&[7; 16])?;
/// let mut area = [0; 8 * 512];
/// essiv.encrypt_area(&mut area, 512, 100)?;
/// essiv.decrypt_sector(&mut area[512..1024], 101)?;
/// assert_eq!(area[512..1024], [0; 512]);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub struct CbcEssiv<C: Essiv> {
    ciphers: SectorCiphers<C, C::With256BitKey>,
}

mode_traits! {
    mode: CbcEssiv, name: "CbcEssiv", declared: Essiv, bounds: [Essiv], field: ciphers, sweep: make_secret_pair,
}

select_kernels! {
    mode: CbcEssiv, bounds: [Essiv], ciphers: [ciphers.data, ciphers.numbers],
}

/// Sectors encrypted side by side. It fills the widest kernel, and their current blocks stay in the first-level cache.
const LANES: usize = 64;

impl<C: Essiv> CbcEssiv<C> {
    /// From the key for the data.
    pub fn new_from_slice(key: &[u8]) -> Result<Self, Error> {
        Self::choosing(key, Choice::Fastest)
    }

    fn choosing(key: &[u8], choice: Choice<'_>) -> Result<Self, Error> {
        C::check_keying(key, choice)?;
        make_secret_pair(|| Ok(Self { ciphers: SectorCiphers::keyed(key, &Sha256::digest(key), choice) }))
    }

    /// Encrypts one sector in place. On an error the buffer is untouched.
    pub fn encrypt_sector(&self, buf: &mut [u8], sector: u128) -> Result<(), Error> {
        self.encrypt_area(buf, buf.len(), sector)
    }

    /// Encrypts consecutive sectors in place. On an error the buffer is untouched.
    ///
    /// This is quicker than a call for each sector, since one batch can span several.
    pub fn encrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)
            .map(|()| self.process::<false>(buf, sector_size, first_sector))
    }

    /// Decrypts one sector in place. On an error the buffer is untouched.
    pub fn decrypt_sector(&self, buf: &mut [u8], sector: u128) -> Result<(), Error> {
        self.decrypt_area(buf, buf.len(), sector)
    }

    /// Decrypts consecutive sectors in place. On an error the buffer is untouched.
    ///
    /// This is quicker than a call for each sector, since one batch can span several.
    pub fn decrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector).map(|()| self.process::<true>(buf, sector_size, first_sector))
    }

    pub(super) fn check(length: usize, sector_size: usize, first_sector: u128) -> Result<(), Error> {
        let block_size = C::block_size();
        sectors::check_area(length, sector_size, first_sector, block_size)?;
        if sector_size.is_multiple_of(block_size) {
            Ok(())
        } else {
            Err(Error::PartialBlock { length: sector_size, block_size })
        }
    }

    pub(super) fn process<const DECRYPT: bool>(&self, area: &mut [u8], sector_size: usize, first_sector: u128) {
        sectors::for_each_group(
            self.ciphers.numbers.cipher_ref(),
            area,
            sector_size,
            first_sector,
            LANES,
            |group, ivs| {
                let process = if DECRYPT { decrypt } else { encrypt };
                process(self.ciphers.data.cipher_ref(), Array::slice_as_chunks_mut(group).0, ivs);
            },
        );
    }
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
