//! The masks of LRW and OCB. That of block `i` is the sum of the keys, or levels, that the bits of `i`'s Gray code name.
//!
//! The code is linear, so in a group of blocks after a multiple of 32, each mask but the last is the one before the
//! group plus an entry of a fixed table.

use super::{CipherRef, Scratch, passes};
use crate::util::blocks::Block;
use crate::util::xor_whole as xor;
use cipher::consts::U16;

/// Up to this many masks are quicker one by one than as a whole group.
const FEW: usize = 8;

/// What blocks 1 to 32 add to the mask of block 0. Whatever holds them wipes them.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Deltas(pub(super) [Block; Self::GROUP]);

impl Deltas {
    /// It is also the widest batch of the kernels that fuse OCB, which read this table.
    pub(super) const GROUP: usize = 32;

    pub const BLANK: Self = Self([cipher::Array([0; 16]); Self::GROUP]);

    #[inline(always)]
    pub fn new(levels: &[Block]) -> Self {
        let mut sum = Block::default();
        Self(core::array::from_fn(|index| {
            sum = xor(&sum, &levels[index.trailing_ones() as usize]);
            sum
        }))
    }
}

/// Moves `mask` from one block to another. `change` is the XOR of their numbers.
#[inline(always)]
pub(crate) fn jump(mask: &mut Block, change: u128, level: impl Fn(u32) -> Block) {
    let gray = change ^ change >> 1;
    // By halves, so that the optimiser can drop the upper one where numbers have 64 bits.
    for (first, mut bits) in [(0, gray as u64), (64, (gray >> 64) as u64)] {
        while bits != 0 {
            *mask = xor(mask, &level(first + bits.trailing_zeros()));
            bits &= bits - 1;
        }
    }
}

impl Scratch<'_, U16> {
    /// Appends the masks of the `count` blocks, at least one, that follow block `number`. `mask` is that block's, and
    /// becomes the last of them. Numbers wrap.
    #[inline(always)]
    pub(crate) fn extend_by_gray_code(
        &mut self,
        cipher: CipherRef<'_, U16>,
        count: usize,
        (number, mask): (u128, &mut Block),
        (deltas, level): (&Deltas, impl Fn(u32) -> Block),
    ) {
        const GROUP: usize = Deltas::GROUP;
        let step_after = |number: u128| level(number.trailing_ones().min(127));
        if count <= FEW {
            for done in 0..count {
                *mask = xor(mask, &step_after(number.wrapping_add(done as u128)));
                self.extend_from(core::slice::from_ref(mask));
            }
            return;
        }
        let skipped = number as usize % GROUP;
        let groups = (skipped + count).div_ceil(GROUP);
        let mut starts = [Block::default(); Self::BLOCKS / GROUP + 2];
        let mut start = if skipped == 0 { *mask } else { xor(mask, &deltas.0[skipped - 1]) };
        let mut last_but_one = number | (GROUP - 1) as u128;
        starts[0] = start;
        for next in &mut starts[1..=groups] {
            start = xor(&start, &xor(&deltas.0[GROUP - 2], &step_after(last_but_one)));
            (*next, last_but_one) = (start, last_but_one.wrapping_add(GROUP as u128));
        }
        let output = self.extend_for_kernel(count, 16 * (groups * GROUP - count));
        // SAFETY: room for these groups and one more start, at a level that the cipher's kernel needs. The masks that
        // are wanted lie within the groups.
        unsafe {
            passes::spread(cipher.level()).invoke(output, 16 * GROUP * groups, deltas, starts.as_ptr());
            if skipped > 0 {
                output.copy_from(output.add(skipped), count);
            }
            *mask = *output.add(count - 1);
        }
    }
}
