extern crate std;

use super::*;
use crate::kernel::costs::Cost;
use crate::kernel::plan::Candidate;
use crate::kernel::row;
use std::vec::Vec;

static ROWS: &[Row<()>] = &[
    row! { name: "64", width: 64, features: [], timing: Constant, reads: 1, functions: () },
    row! { name: "slow-32", width: 32, features: [], timing: Constant, reads: 2, functions: () },
    row! { name: "16", width: 16, features: [], timing: Constant, reads: 4, functions: () },
    row! { name: "other-16", width: 16, features: [], timing: Constant, any_count: true, functions: () },
    row! { name: "8", width: 8, features: [], timing: Constant, functions: () },
    row! { name: "3", width: 3, features: [], timing: Variable, functions: () },
    row! { name: "1", width: 1, features: [], timing: Variable, functions: () },
    row! { name: "paired-64", width: 64, features: [], timing: Constant, pairs: true, functions: () },
    row! { name: "128", width: 128, features: [], timing: Constant, functions: () },
];

const BATCH_COSTS: [u32; 9] = [1000, 1000, 700, 600, 500, 300, 200, 700, 1900];

/// The ladder from the first of these rows, which may take the others.
fn ladder(names: &[&str]) -> Ladder {
    let candidate = |name: &&str| {
        let index = ROWS.iter().position(|row| row.kernel.name() == *name).unwrap();
        let (row, cost) =
            (&ROWS[index], Cost { fixed: 600 * u32::from(ROWS[index].pairs_batches), batch: BATCH_COSTS[index] });
        Candidate { index: index as u8, width: row.kernel.width() as u32, cost, takes_any_count: row.takes_any_count }
    };
    let candidates: Vec<_> = names.iter().map(candidate).collect();
    Ladder::new(ROWS, &plan::below(&candidates[0], &candidates))
}

fn rungs(ladder: &Ladder) -> Rungs<'_, ()> {
    // SAFETY: every ladder here is made from these rows.
    unsafe { Rungs::new(ROWS, ladder) }
}

/// Each share's row, count and padding.
fn shares(ladder: Ladder, total: usize) -> Vec<(&'static str, usize, usize)> {
    let (mut shares, mut end) = (Vec::new(), 0);
    for share in rungs(&ladder).shares(total) {
        assert_eq!(share.start, end);
        end += share.count;
        shares.push((share.row.kernel.name(), share.count, share.padding));
    }
    assert_eq!(end, total);
    shares
}

#[test]
fn a_row_alone_is_a_ladder_of_one_rung() {
    assert_eq!(Ladder::alone(ROWS, 2), ladder(&["16"]));
}

#[test]
fn needs_are_those_of_the_rungs_alone() {
    let (constant, mixed) = (ladder(&["64", "16"]), ladder(&["64", "1"]));
    assert_eq!((constant.layouts(), constant.is_constant_time()), (1 | 4, true));
    assert_eq!((mixed.layouts(), mixed.is_constant_time()), (1, false));
}

#[test]
fn a_tail_is_padded_from_its_break_even_count_on() {
    let three = ladder(&["64", "16", "1"]);
    assert_eq!(shares(three, 0), []);
    assert_eq!(shares(three, 128 + 17), [("64", 128, 0), ("16", 16, 0), ("1", 1, 0)]);
    assert_eq!(shares(three, 128 + 18), [("64", 146, 46)]);
    assert_eq!(shares(three, 64 + 3), [("64", 64, 0), ("1", 3, 0)]);
    assert_eq!(shares(three, 4), [("16", 4, 12)]);
    assert_eq!(shares(ladder(&["64"]), 1), [("64", 1, 63)]);
    assert_eq!(shares(ladder(&["other-16", "1"]), 21), [("other-16", 21, 0)]);
}

#[test]
fn a_tail_is_padded_sooner_where_it_ends_a_pair() {
    let paired = ladder(&["paired-64", "1"]);
    assert_eq!(shares(paired, 64 + 2), [("paired-64", 64, 0), ("1", 2, 0)]);
    assert_eq!(shares(paired, 64 + 3), [("paired-64", 67, 61)]);
    assert_eq!(shares(paired, 128 + 6), [("paired-64", 128, 0), ("1", 6, 0)]);
    assert_eq!(shares(paired, 128 + 7), [("paired-64", 135, 57)]);
}

#[test]
fn a_ladder_holds_the_highest_counts() {
    let counts = [128, 64, 1, 33, 64];
    let ladder = Ladder::of(ROWS, [8, 0, 1, 2, 4, 6], counts, 1);
    assert_eq!(core::array::from_fn(|rung| rungs(&ladder).break_even(rung)), [128, 64, 1, 33, 64, 1]);
}

#[test]
fn the_last_rows_of_a_full_table_can_be_rungs() {
    let row = |index: usize| Row { ..ROWS[[6, 2, 0].get(MAX_ROWS - 1 - index).copied().unwrap_or(1)] };
    let rows: Vec<_> = (0..MAX_ROWS).map(row).collect();
    let candidates = [(61, 1000), (62, 700), (63, 200)].map(|(index, batch)| {
        let width = rows[usize::from(index)].kernel.width() as u32;
        Candidate { index, width, cost: Cost { fixed: 0, batch }, takes_any_count: width == 1 }
    });
    let ladder = Ladder::new(&rows, &plan::below(&candidates[0], &candidates));
    assert_eq!(core::array::from_fn(|rung| ladder.index(rung)), [61, 62, 63, 63, 63, 63]);
}

#[test]
fn every_ladder_gives_each_row_a_count_that_it_takes() {
    for subset in 1..1_usize << ROWS.len() {
        let members: Vec<_> = (0..ROWS.len()).filter(|at| subset >> at & 1 == 1).map(|at| &ROWS[at]).collect();
        let ladder = ladder(&members.iter().map(|row| row.kernel.name()).collect::<Vec<_>>());
        for total in 0..140 {
            for (place, (name, count, padding)) in shares(ladder, total).into_iter().rev().enumerate() {
                let row = members.iter().find(|row| row.kernel.name() == name).unwrap();
                assert!(count > 0 && padding < row.kernel.width() && (place == 0 || padding == 0));
                assert!(row.takes_any_count || (count + padding) % row.kernel.width() == 0);
            }
        }
    }
}

#[test]
#[cfg(target_has_atomic = "64")]
fn the_cache_keeps_the_first_ladder() {
    let (cache, first) = (LadderCache::new(), ladder(&["64"]));
    assert_eq!([cache.get_or(|| first), cache.get_or(|| ladder(&["1"]))], [first; 2]);
}

#[test]
#[cfg(target_has_atomic = "64")]
fn the_loser_of_a_race_writes_nothing() {
    let (cache, winner, loser) = (LadderCache::new(), ladder(&["64", "16", "1"]), ladder(&["8", "3"]));
    let overtaken = || {
        cache.get_or(|| winner);
        loser
    };
    assert_eq!([cache.get_or(overtaken), cache.get_or(|| loser)], [loser, winner]);
}

#[test]
fn no_row_goes_below_one_that_displaces_its_layout() {
    use crate::kernel::{Choice, RowState, Table, costs};
    static CLASHING: &[Row<()>] = &[
        row! { name: "avx512-vbmi-64", width: 64, features: [], timing: Constant, reads: 1, displaces: 2, functions: () },
        row! { name: "x64-table-4", width: 4, features: [], timing: Constant, reads: 2, displaces: 1, functions: () },
        row! { name: "x64-table-1", width: 1, features: [], timing: Constant, functions: () },
    ];
    static STATES: [RowState; 3] = RowState::of_each(CLASHING, costs::BLOWFISH);
    let ladder = Table::new(CLASHING, &STATES).ladder(Choice::VariableTime);
    assert_eq!([ladder.index(0), ladder.index(1)], [0, 2]);
}

#[test]
fn rows_below_do_not_displace_each_other() {
    use crate::kernel::{Choice, RowState, Table, costs};
    static CLASHING: &[Row<()>] = &[
        row! { name: "scalar-bitsliced-64", width: 64, features: [], timing: Constant, functions: () },
        row! { name: "avx2-gfni-32", width: 32, features: [], timing: Constant, reads: 1, displaces: 2, functions: () },
        row! { name: "x64-table-2", width: 2, features: [], timing: Constant, reads: 2, displaces: 1, functions: () },
        row! { name: "x64-table-1", width: 1, features: [], timing: Constant, functions: () },
    ];
    static STATES: [RowState; 4] = RowState::of_each(CLASHING, costs::CAMELLIA128);
    let ladder = Table::new(CLASHING, &STATES).ladder(Choice::Named("scalar-bitsliced-64"));
    assert_eq!([0, 1, 2].map(|rung| ladder.index(rung)), [0, 1, 3]);
}
