//! Choosing kernels by their costs: the one for long input, and the rungs below it.

use super::RUNGS;
use super::costs::Cost;

/// A row that may be chosen, without its functions.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    /// Of the row in its table.
    pub index: u8,
    pub width: u32,
    pub cost: Cost,
    pub takes_any_count: bool,
}

/// How many blocks count as long input.
const LONG: u32 = 768;

/// About what it costs to pad a partial batch, in cycles.
const PADDING: u32 = 40;

impl Candidate {
    /// The time of one call.
    fn cycles(&self, count: u32) -> u32 {
        let padding = if self.takes_any_count || count.is_multiple_of(self.width) { 0 } else { PADDING };
        if count == 0 { 0 } else { self.cost.fixed + count.div_ceil(self.width) * self.cost.batch + padding }
    }
}

/// Measurements vary by about 5%, so a time within that of the `least` is as good.
fn ties(cycles: u32, least: u32) -> bool {
    cycles <= least + least / 20
}

/// The quickest for `count` blocks, or the first that ties with it.
fn quickest<'a>(candidates: impl Iterator<Item = &'a Candidate> + Clone, count: u32) -> Option<&'a Candidate> {
    let least = candidates.clone().map(|candidate| candidate.cycles(count)).min()?;
    candidates.into_iter().find(|candidate| ties(candidate.cycles(count), least))
}

pub(super) fn for_long_input(candidates: &[Candidate]) -> Option<&Candidate> {
    // A row of the same width cannot be a rung below, so nothing would spare short input a far slower set-up.
    let starts_slowly = |row: &Candidate| {
        let mut alike = candidates.iter().filter(|other| other.width == row.width);
        alike.any(|other| ties(other.cycles(LONG), row.cycles(LONG)) && 4 * other.cycles(1) < row.cycles(1))
    };
    quickest(candidates.iter().filter(|row| !starts_slowly(row)), LONG)
}

/// Rungs, from the widest. The last may repeat.
pub(super) type Plan = [Candidate; RUNGS];

/// The rungs from `top` down. The last is the quickest for one block. Those between are the ones that give the least
/// time per block, summed over every count up to a batch of `top`.
pub(super) fn below(top: &Candidate, candidates: &[Candidate]) -> Plan {
    let helpful = candidates.iter().filter(|row| row.width < top.width && row.cycles(row.width) < top.cycles(1));
    let Some(&single) = quickest(helpful.clone(), 1).filter(|single| single.cycles(1) < top.cycles(1)) else {
        return [*top; RUNGS];
    };
    let is_best_of_its_width = |row: &&Candidate| {
        let alike = helpful.clone().filter(|other| other.width == row.width);
        row.width > single.width && quickest(alike, row.width).is_some_and(|best| best.index == row.index)
    };
    // A gain within the noise would not pay for one more call.
    let beats_the_narrower = |row: &&Candidate| {
        let mut narrower = helpful.clone().filter(|other| other.width < row.width);
        narrower.all(|other| !ties(other.cycles(row.width), row.cycles(row.width)))
    };
    let middle = helpful.clone().filter(is_best_of_its_width).filter(beats_the_narrower);
    let middle = middle.fold(0, |set, row| set | 1 << row.index);
    let mut plan = [single; RUNGS];
    plan[0] = *top;
    best_from(1, plan, candidates, middle).1
}

/// The best score and plan with these rungs above `rung`. The last has its place already, and the others come from
/// the `candidates` whose indices are in the set `middle`.
fn best_from(rung: usize, mut plan: Plan, candidates: &[Candidate], middle: u64) -> (u32, Plan) {
    let mut best = ((1..plan[0].width).map(|count| 16 * cycles(&plan, count) / count).sum(), plan);
    for row in candidates {
        if rung < RUNGS - 1 && middle >> row.index & 1 == 1 && row.width < plan[rung - 1].width {
            plan[rung] = *row;
            let other = best_from(rung + 1, plan, candidates, middle);
            if other.0 < best.0 {
                best = other;
            }
        }
    }
    best
}

/// For each rung but the last, the fewest blocks for which a partial batch costs no more than the rungs below.
pub(super) fn break_even(plan: &Plan) -> [u8; RUNGS - 1] {
    core::array::from_fn(|rung| fewest_for(&plan[rung], &plan[rung + 1..], |count| plan[rung].cycles(count)))
}

/// The same for the first rung, if the partial batch is the second of a pair. Much of the fixed cost of such a row is the
/// wait of a batch that runs alone, which the second one fills.
pub(super) fn break_even_in_pair([row, below @ ..]: &Plan) -> u8 {
    fewest_for(row, below, |_| row.cost.batch.saturating_sub(row.cost.fixed / 2) + PADDING)
}

fn fewest_for(row: &Candidate, below: &[Candidate], partial_batch: impl Fn(u32) -> u32) -> u8 {
    let is_worth = |&count: &u32| row.index == below[0].index || partial_batch(count) <= cycles(below, count);
    (1..row.width).find(is_worth).unwrap_or(row.width) as u8
}

/// The time for `count` blocks, if each rung takes its whole batches, and the tail where that is quicker.
fn cycles(rungs: &[Candidate], count: u32) -> u32 {
    let [row, below @ ..] = rungs else { return 0 };
    let tail = count % row.width;
    if below.is_empty() || tail == 0 {
        return row.cycles(count);
    }
    row.cycles(count).min(row.cycles(count - tail) + cycles(below, tail))
}

#[cfg(test)]
mod tests;
