//! The whole blocks of OCB (RFC 7253): their offsets, and their sums.

use crate::cpu::without_residue;
use crate::engine::block::{CipherRef, Deltas, LIST_FRAMES, Room, Scratch, gray};
use crate::util::blocks::{Block, Blocks, block, number, remainder, take};
use crate::util::gf128::double;
use cipher::consts::U16;
use core::array::from_fn;

/// The keys L that set-up computes. A later one is needed once in a mebibyte, and is derived then.
const LEVELS: usize = 16;

/// Whatever holds them wipes them. They are aligned for SSE and no further, like GHASH's powers.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct OcbKeys {
    pub deltas: Deltas,
    /// L_0 and on.
    pub levels: [Block; LEVELS],
    /// L_*, for a partial block.
    pub partial: Block,
    /// L_$, for the tag.
    pub tag: Block,
}

/// A place in the text, or in the associated data.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Walk {
    /// That of the last block done.
    pub offset: Block,
    pub checksum: Block,
    /// How many are done.
    pub blocks: u64,
}

impl OcbKeys {
    /// From the encryption of zeros.
    #[inline(always)]
    pub fn new(partial: Block) -> Self {
        let mut doubled = number(&partial).swap_bytes();
        let mut next = || {
            doubled = double(doubled);
            block(doubled.swap_bytes())
        };
        let (tag, levels) = (next(), from_fn(|_| next()));
        Self { deltas: Deltas::new(&levels), levels, partial, tag }
    }

    #[inline(always)]
    fn level(&self, index: u32) -> Block {
        self.levels.get(index as usize).copied().unwrap_or_else(|| self.later_level(index as usize))
    }

    #[cold]
    fn later_level(&self, index: usize) -> Block {
        let last = number(&self.levels[LEVELS - 1]).swap_bytes();
        block((LEVELS..=index).fold(last, |level, _| double(level)).swap_bytes())
    }

    /// Moves the offset on by `count` blocks.
    #[inline(always)]
    fn skip(&self, walk: &mut Walk, count: usize) {
        gray::jump(&mut walk.offset, (walk.blocks ^ (walk.blocks + count as u64)).into(), |index| self.level(index));
        walk.blocks += count as u64;
    }

    /// Makes `list` the offsets of the next `count` blocks.
    #[inline(always)]
    fn list_offsets(&self, cipher: CipherRef<'_, U16>, walk: &mut Walk, count: usize, list: &mut Scratch<'_, U16>) {
        let place = (walk.blocks.into(), &mut walk.offset);
        list.clear();
        list.extend_by_gray_code(cipher, count, place, (&self.deltas, |index| self.level(index)));
        walk.blocks += count as u64;
    }
}

impl CipherRef<'_, U16> {
    /// Encrypts or decrypts blocks of text, and adds the plaintext to the checksum.
    #[inline(always)]
    pub(crate) fn ocb<const DECRYPT: bool>(self, keys: &OcbKeys, walk: &mut Walk, mut blocks: Blocks<'_, '_>) {
        let (functions, width) = (&self.rungs.widest().functions, self.kernel().width());
        let fused = functions.aead.map(|aead| if DECRYPT { aead.ocb_decrypt } else { aead.ocb_encrypt });
        while !blocks.is_empty() {
            let in_batch = remainder(walk.blocks as usize, width);
            match fused {
                Some(function) if in_batch == 0 => {
                    let before_a_later_level = !walk.blocks as usize % (1 << LEVELS);
                    let run = take(&mut blocks, before_a_later_level);
                    let (count, (input, output)) = (run.len(), run.into_raw());
                    // SAFETY: a function of the widest row, from a multiple of its width, within the table of levels.
                    unsafe { function.invoke(self.schedule, output.cast(), input.cast(), count, walk, keys) };
                    keys.skip(walk, count);
                }
                Some(_) => self.ocb_from_list::<DECRYPT>(keys, walk, take(&mut blocks, width - in_batch)),
                None => return self.ocb_from_list::<DECRYPT>(keys, walk, blocks),
            }
        }
    }

    #[inline(never)]
    fn ocb_from_list<const DECRYPT: bool>(self, keys: &OcbKeys, walk: &mut Walk, mut blocks: Blocks<'_, '_>) {
        without_residue::<LIST_FRAMES>(|| {
            let mut room = Room::uninit();
            let mut offsets = Scratch::new(&mut room);
            while !blocks.is_empty() {
                let mut chunk = take(&mut blocks, Scratch::chunk_blocks(self));
                keys.list_offsets(self, walk, chunk.len(), &mut offsets);
                if !DECRYPT {
                    self.add_up(chunk.get_in(), &mut walk.checksum);
                }
                self.process_masked::<DECRYPT>(chunk.reborrow(), offsets.blocks());
                if DECRYPT {
                    self.add_up(chunk.get_out(), &mut walk.checksum);
                }
            }
        });
    }

    /// Encrypts a few blocks that were just written one by one.
    #[inline(always)]
    pub(crate) fn encrypt_few(self, blocks: &mut [Block]) {
        if self.rungs.widest().has_own_tails {
            // Such a kernel overlaps its calls, and a load of several blocks would wait for their stores.
            blocks.iter_mut().for_each(|block| self.process_block::<false>(block.into()));
        } else {
            self.process::<false>(blocks.into());
        }
    }

    /// Adds the encryption of each block of associated data, under its offset, to the checksum.
    #[inline(never)]
    pub(crate) fn ocb_associate(self, keys: &OcbKeys, walk: &mut Walk, blocks: &[Block]) {
        without_residue::<LIST_FRAMES>(|| {
            let mut room = Room::uninit();
            let mut list = Scratch::new(&mut room);
            for chunk in blocks.chunks(Scratch::chunk_blocks(self)) {
                keys.list_offsets(self, walk, chunk.len(), &mut list);
                self.xor(list.blocks().into(), chunk);
                list.encrypt(&self);
                self.add_up(list.blocks(), &mut walk.checksum);
            }
        });
    }
}
