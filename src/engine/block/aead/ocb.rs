//! The whole blocks of OCB (RFC 7253): their offsets, and their sums.
//!
//! The offset of block `i` is the first offset plus the keys L that the bits of `i`'s Gray code name.

use crate::cpu::without_residue;
use crate::engine::block::{CipherRef, Room, Scratch};
use crate::util::blocks::{Block, Blocks, block, number, remainder, take};
use crate::util::gf128::double;
use crate::util::{unrolled, xor_whole as xor};
use cipher::consts::U16;
use core::array::from_fn;

/// The keys L that set-up computes. A later one is needed once in a mebibyte, and is derived then.
const LEVELS: usize = 16;

/// The blocks that the table of deltas covers, which is the widest fused batch.
const NEAR: usize = 32;

/// The stack for a list of offsets, with what is spilled around it.
const LIST_FRAMES: usize = size_of::<Room>() + 768;

/// Whatever holds them wipes them. They are aligned for SSE and no further, like GHASH's powers.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct OcbKeys {
    /// What blocks 1 to `NEAR` add to the first offset.
    pub deltas: [Block; NEAR],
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
        let (tag, levels, mut sum) = (next(), from_fn(|_| next()), Block::default());
        let deltas = from_fn(|index| {
            sum = xor(&sum, &levels[index.trailing_ones() as usize]);
            sum
        });
        Self { deltas, levels, partial, tag }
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
        let changed = walk.blocks ^ (walk.blocks + count as u64);
        let mut gray = changed ^ changed >> 1;
        while gray != 0 {
            walk.offset = xor(&walk.offset, &self.level(gray.trailing_zeros()));
            gray &= gray - 1;
        }
        walk.blocks += count as u64;
    }

    /// Appends the offsets of the next `count` blocks.
    #[inline(always)]
    fn list_offsets(&self, walk: &mut Walk, mut count: usize, list: &mut Scratch<'_, U16>) {
        while count > 0 {
            let done = walk.blocks as usize % NEAR;
            let run = count.min(NEAR - done);
            let start = if done == 0 { walk.offset } else { xor(&walk.offset, &self.deltas[done - 1]) };
            list.extend_adding(&self.deltas[done..][..run - 1], &start);
            // The last of a group adds a level that the table does not know.
            self.skip(walk, run);
            list.extend_from(&[walk.offset]);
            count -= run;
        }
    }
}

impl Walk {
    #[inline(always)]
    fn add_to_checksum(&mut self, blocks: &[Block]) {
        // Several sums, so that each XOR need not wait for the one before.
        let (groups, rest) = blocks.as_chunks::<4>();
        let mut sums = [Block::default(); 4];
        for group in groups {
            unrolled!(at in 0 1 2 3 => { sums[at] = xor(&sums[at], &group[at]) });
        }
        self.checksum = sums.iter().chain(rest).fold(self.checksum, |sum, block| xor(&sum, block));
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
                let chunk = take(&mut blocks, Scratch::chunk_blocks(self)).into_out_with_copied_in();
                offsets.clear();
                keys.list_offsets(walk, chunk.len(), &mut offsets);
                if !DECRYPT {
                    walk.add_to_checksum(chunk);
                }
                self.process_masked::<DECRYPT>(chunk, offsets.blocks());
                if DECRYPT {
                    walk.add_to_checksum(chunk);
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
                list.clear();
                keys.list_offsets(walk, chunk.len(), &mut list);
                self.xor(list.blocks().into(), chunk);
                list.encrypt(&self);
                walk.add_to_checksum(list.blocks());
            }
        });
    }
}
