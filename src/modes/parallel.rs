//! The `par_` methods, which split a buffer over rayon's threads and give the same bytes.

use super::sectors::counting_from;
use super::{Ctr, Decrypts, Encrypts, Lrw, Xts, cbc, lrw};
use crate::engine::keystream::Generator;
use crate::kernel::Error;
use crate::util::blocks::no_blocks;
use cipher::consts::U16;
use cipher::{Block, StreamCipherError};
use rayon::prelude::*;

/// Each task gets about this many bytes, which is far more work than scheduling it.
const TASK_BYTES: usize = 1 << 17;

/// Calls `work(piece, units_before_it)` on pieces that are whole units of `unit` items.
fn for_each_piece<T: Send>(items: &mut [T], unit: usize, work: impl Fn(&mut [T], usize) + Sync) {
    let units = (TASK_BYTES / size_of::<T>()).div_ceil(unit);
    items.par_chunks_mut(units * unit).enumerate().for_each(|(index, piece)| work(piece, index * units));
}

impl<C: Encrypts + Sync, const BITS: u32, const BIG_ENDIAN: bool> Ctr<C, BITS, BIG_ENDIAN> {
    /// `try_apply_keystream` on several threads. It needs the feature `rayon`.
    pub fn par_apply_keystream(&mut self, buf: &mut [u8]) -> Result<(), StreamCipherError> {
        self.0.check_remaining(buf.len())?;
        self.0.apply_by(buf.into(), |core, blocks, next| {
            let blocks = blocks.into_out();
            let (first, cipher) = (core.state, &core.cipher);
            for_each_piece(blocks, 1, |piece, before| {
                first.after(before).apply(cipher.cipher_ref(), piece.into(), None)
            });
            core.state = first.after(blocks.len());
            core.apply(no_blocks(), next);
        });
        Ok(())
    }
}

impl<C: Decrypts + Sync> cbc::Decryptor<C> {
    /// `decrypt_blocks` on several threads. It needs the feature `rayon`.
    pub fn par_decrypt_blocks(&mut self, blocks: &mut [Block<C>]) {
        fn decrypt<C: Decrypts + Sync>(cipher: &C, blocks: &mut [Block<C>], mut chain: Block<C>) -> Block<C> {
            if size_of_val(blocks) <= TASK_BYTES {
                cipher.cipher_ref().cbc_decrypt(blocks.into(), &mut chain);
                return chain;
            }
            let (front, back) = blocks.split_at_mut((blocks.len() / 2).next_multiple_of(128));
            let middle = front[front.len() - 1];
            rayon::join(|| decrypt(cipher, front, chain), || decrypt(cipher, back, middle)).1
        }
        self.held.state = decrypt(&self.held.cipher, blocks, self.held.state);
    }
}

/// Calls `work(area, its_first_sector)` on pieces that are whole sectors.
fn for_each_area(buf: &mut [u8], sector_size: usize, first_sector: u128, work: impl Fn(&mut [u8], u128) + Sync) {
    for_each_piece(buf, sector_size, |area, before| work(area, first_sector + before as u128));
}

impl<C: Encrypts<BlockSize = U16> + Decrypts + Sync> Xts<C> {
    /// `encrypt_area` on several threads, and like it, with sector numbers that step by one. It needs the feature `rayon`.
    pub fn par_encrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)?;
        for_each_area(buf, sector_size, first_sector, |area, first| {
            self.process::<false>(area, sector_size, counting_from(first))
        });
        Ok(())
    }

    /// `decrypt_area` on several threads, and like it, with sector numbers that step by one. It needs the feature `rayon`.
    pub fn par_decrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)?;
        for_each_area(buf, sector_size, first_sector, |area, first| {
            self.process::<true>(area, sector_size, counting_from(first))
        });
        Ok(())
    }
}

#[cfg(feature = "sha2")]
impl<C: super::Essiv> super::CbcEssiv<C> {
    /// `encrypt_area` on several threads, and like it, with sector numbers that step by one. It needs the feature `rayon`.
    pub fn par_encrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)?;
        for_each_area(buf, sector_size, first_sector, |area, first| {
            self.process::<false>(area, sector_size, counting_from(first))
        });
        Ok(())
    }

    /// `decrypt_area` on several threads, and like it, with sector numbers that step by one. It needs the feature `rayon`.
    pub fn par_decrypt_area(&self, buf: &mut [u8], sector_size: usize, first_sector: u128) -> Result<(), Error> {
        Self::check(buf.len(), sector_size, first_sector)?;
        for_each_area(buf, sector_size, first_sector, |area, first| {
            self.process::<true>(area, sector_size, counting_from(first))
        });
        Ok(())
    }
}

impl<C: Encrypts<BlockSize = U16> + Decrypts + Sync> Lrw<C> {
    /// `encrypt` on several threads. It needs the feature `rayon`.
    pub fn par_encrypt(&self, buf: &mut [u8], first_block: u128) -> Result<(), Error> {
        self.par_process::<false>(buf, first_block)
    }

    /// `decrypt` on several threads. It needs the feature `rayon`.
    pub fn par_decrypt(&self, buf: &mut [u8], first_block: u128) -> Result<(), Error> {
        self.par_process::<true>(buf, first_block)
    }

    fn par_process<const DECRYPT: bool>(&self, buf: &mut [u8], first_block: u128) -> Result<(), Error> {
        for_each_piece(lrw::whole_blocks(buf)?, 1, |piece, before| {
            self.process::<DECRYPT>(piece, first_block.wrapping_add(before as u128));
        });
        Ok(())
    }
}
