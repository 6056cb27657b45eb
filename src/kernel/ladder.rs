//! The tail policy: which of an instance's kernels takes how many blocks, or messages.

#![allow(unsafe_code)]

use super::Row;
use super::plan::{self, Plan};
use crate::util::blocks::remainder;

pub(crate) const RUNGS: usize = 6;

/// Planning keeps a set of rows in a `u64`, and room for each on the stack.
pub(super) const MAX_ROWS: usize = 64;

/// Rows, from the widest down to the one for single blocks. A ladder with fewer rungs repeats its last.
///
/// It is two words, so that atomics can cache it and a shift steps to the next rung.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ladder {
    /// From the low byte up: the index of each rung's row, the union of their layouts, and 1 if all are constant-time.
    rows: u64,
    /// For each rung, the fewest blocks for which a partial batch beats the rungs below. That is 1 for the last.
    /// The top byte has that count for a batch of the first rung that ends a pair.
    break_even: u64,
}

#[inline(always)]
fn byte(word: u64, at: usize) -> u8 {
    (word >> (8 * at)) as u8
}

impl Ladder {
    /// `plan` was made from `rows`.
    pub fn new<F>(rows: &[Row<F>], plan: &Plan) -> Self {
        Self::of(rows, plan.map(|rung| rung.index.into()), plan::break_even(plan), plan::break_even_in_pair(plan))
    }

    /// Only `rows[index]`.
    pub fn alone<F>(rows: &[Row<F>], index: usize) -> Self {
        Self::of(rows, [index; RUNGS], [1; RUNGS - 1], 1)
    }

    fn of<F>(rows: &[Row<F>], chosen: [usize; RUNGS], break_even: [u8; RUNGS - 1], in_pair: u8) -> Self {
        let (mut bytes, mut counts) = ([0; 8], [1; 8]);
        (bytes[RUNGS + 1], counts[7]) = (1, in_pair);
        for (rung, &index) in chosen.iter().enumerate() {
            let row = &rows[index];
            assert!(index < MAX_ROWS && chosen.iter().all(|&other| rows[other].layouts & row.displaced_layouts == 0));
            bytes[rung] = index as u8;
            bytes[RUNGS] |= row.layouts;
            bytes[RUNGS + 1] &= u8::from(row.kernel.is_constant_time());
        }
        assert!(break_even.iter().all(|&count| count > 0));
        counts[..RUNGS - 1].copy_from_slice(&break_even);
        Self { rows: u64::from_le_bytes(bytes), break_even: u64::from_le_bytes(counts) }
    }

    /// That of a rung's row in its table.
    #[inline(always)]
    pub fn index(&self, rung: usize) -> usize {
        assert!(rung < RUNGS);
        byte(self.rows, rung).into()
    }

    /// The union of its rows' layouts.
    #[inline(always)]
    pub fn layouts(&self) -> u8 {
        byte(self.rows, RUNGS)
    }

    /// Whether every one of its rows is constant-time.
    #[inline(always)]
    pub fn is_constant_time(&self) -> bool {
        byte(self.rows, RUNGS + 1) != 0
    }
}

/// A ladder with its rows. The algorithm's type is gone, so code over this is compiled once for each kind of row.
pub(crate) struct Rungs<'a, F> {
    rows: *const Row<F>,
    ladder: &'a Ladder,
}

impl<F> Clone for Rungs<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for Rungs<'_, F> {}

/// The blocks that one row gets.
pub(crate) struct Share<F: 'static> {
    pub row: &'static Row<F>,
    pub start: usize,
    /// At least one.
    pub count: usize,
    /// How many more would make a count that the row takes. Only the last share has any.
    pub padding: usize,
}

impl<'a, F: 'static> Rungs<'a, F> {
    /// # Safety
    /// `ladder` was made from `rows`.
    #[inline(always)]
    pub(super) unsafe fn new(rows: &'static [Row<F>], ladder: &'a Ladder) -> Self {
        Self { rows: rows.as_ptr(), ladder }
    }

    /// Only this row, whatever the CPU.
    #[inline(always)]
    pub fn only(row: &'static Row<F>) -> Self {
        Self { rows: row, ladder: &Ladder { rows: 0, break_even: 1 } }
    }

    #[inline(always)]
    pub fn row(self, rung: usize) -> &'static Row<F> {
        // SAFETY: the ladder's indices are within the rows that it was made from.
        unsafe { &*self.rows.add(self.ladder.index(rung)) }
    }

    /// The row for long input.
    #[inline(always)]
    pub fn widest(self) -> &'static Row<F> {
        self.row(0)
    }

    /// The row for single blocks.
    #[inline(always)]
    pub fn narrowest(self) -> &'static Row<F> {
        self.row(RUNGS - 1)
    }

    #[inline]
    pub fn is_constant_time(self) -> bool {
        self.ladder.is_constant_time()
    }

    /// With fewer blocks than this left, the rungs below are quicker. It is 1 for the last.
    #[inline]
    pub fn break_even(self, rung: usize) -> usize {
        byte(self.ladder.break_even, rung).into()
    }

    /// For each rung in order, those of `total` blocks for which it is quickest.
    #[inline(always)]
    pub fn shares(self, total: usize) -> Shares<F> {
        Shares { rows: self.rows, rest: *self.ladder, start: 0, left: total }
    }
}

pub(crate) struct Shares<F> {
    rows: *const Row<F>,
    /// Shifted so that the next rung comes first.
    rest: Ladder,
    start: usize,
    left: usize,
}

impl<F: 'static> Iterator for Shares<F> {
    type Item = Share<F>;

    #[inline(always)]
    fn next(&mut self) -> Option<Share<F>> {
        let (start, left) = (self.start, self.left);
        if left == 0 {
            return None;
        }
        loop {
            let (index, break_even) = (self.rest.index(0), usize::from(byte(self.rest.break_even, 0)));
            let in_pair = usize::from(byte(self.rest.break_even, 7));
            self.rest = Ladder { rows: self.rest.rows >> 8, break_even: self.rest.break_even >> 8 };
            if left < break_even {
                continue;
            }
            // SAFETY: an index of the ladder. The last rung takes all that is left, so none comes after it.
            let row = unsafe { &*self.rows.add(index) };
            let width = row.kernel.width();
            let partial = remainder(left, width);
            let ends_pair = row.pairs_batches && left & width != 0 && in_pair > 0;
            let (count, padding) = if partial < if ends_pair { in_pair } else { break_even } {
                (left - partial, 0)
            } else {
                (left, if row.takes_any_count { 0 } else { width - partial })
            };
            (self.start, self.left) = (start + count, left - count);
            return Some(Share { row, start, count, padding });
        }
    }
}

/// Remembers one ladder, on targets with 64-bit atomics.
pub(super) struct LadderCache(#[cfg(target_has_atomic = "64")] [core::sync::atomic::AtomicU64; 2]);

impl LadderCache {
    pub const fn new() -> Self {
        Self(
            #[cfg(target_has_atomic = "64")]
            [const { core::sync::atomic::AtomicU64::new(0) }; 2],
        )
    }

    #[cfg(target_has_atomic = "64")]
    #[inline(always)]
    pub fn get_or(&self, make: impl FnOnce() -> Ladder) -> Ladder {
        use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
        // Break-even counts start at 1, so the low byte shows that the rows are there.
        const CLAIMED: u64 = 1 << 8;
        let [rows, counts] = &self.0;
        let break_even = counts.load(Acquire);
        if byte(break_even, 0) != 0 {
            return Ladder { rows: rows.load(Relaxed), break_even };
        }
        let ladder = make();
        // Threads on two kinds of core can make two ladders, so only one of them may write.
        if counts.compare_exchange(0, CLAIMED, Relaxed, Relaxed).is_ok() {
            rows.store(ladder.rows, Relaxed);
            counts.store(ladder.break_even, Release);
        }
        ladder
    }

    #[cfg(not(target_has_atomic = "64"))]
    pub fn get_or(&self, make: impl FnOnce() -> Ladder) -> Ladder {
        make()
    }
}

#[cfg(test)]
mod tests;
