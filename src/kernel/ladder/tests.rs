extern crate std;

use super::*;
use crate::kernel::row;
use std::vec::Vec;

static ROWS: &[Row<()>] = &[
    row! { name: "64", width: 64, features: [], timing: Constant, cycles: 1000, reads: 1, functions: () },
    row! { name: "slow-32", width: 32, features: [], timing: Constant, cycles: 1000, reads: 2, functions: () },
    row! { name: "16", width: 16, features: [], timing: Constant, cycles: 700, reads: 4, functions: () },
    row! { name: "other-16", width: 16, features: [], timing: Constant, cycles: 600, any_count: true, functions: () },
    row! { name: "8", width: 8, features: [], timing: Constant, cycles: 500, padding: 150, functions: () },
    row! { name: "3", width: 3, features: [], timing: Variable, cycles: 300, functions: () },
    row! { name: "1", width: 1, features: [], timing: Variable, cycles: 200, functions: () },
];

/// The ladder from the first of these rows that may take the others.
fn ladder(names: &[&str]) -> Ladder {
    let top = ROWS.iter().position(|row| row.kernel.name() == names[0]).unwrap();
    Ladder::new(ROWS, top, Tuning::Generic, |row| names.contains(&row.kernel.name()))
}

fn rungs(ladder: &Ladder) -> Rungs<'_, ()> {
    // SAFETY: every ladder here is made from these rows.
    unsafe { Rungs::new(ROWS, ladder) }
}

fn names(ladder: Ladder) -> [&'static str; RUNGS] {
    core::array::from_fn(|rung| rungs(&ladder).row(rung).kernel.name())
}

/// Each share's row, count and padding.
fn shares(ladder: Ladder, total: usize) -> Vec<(&'static str, usize, usize)> {
    let (mut shares, mut end) = (Vec::new(), 0);
    rungs(&ladder).share_out(total, |share| {
        assert_eq!(share.start, end);
        end += share.count;
        shares.push((share.row.kernel.name(), share.count, share.padding));
    });
    assert_eq!(end, total);
    shares
}

#[test]
fn a_rung_is_allowed_narrower_and_cheaper() {
    assert_eq!(names(ladder(&["64", "slow-32", "16", "1"])), ["64", "16", "1", "1"]);
    assert_eq!(names(ladder(&["8", "64"])), ["8"; RUNGS]);
    assert_eq!(Ladder::alone(ROWS, 2), ladder(&["16"]));
}

#[test]
fn a_quicker_row_of_the_same_width_replaces_any_rung_but_the_first() {
    assert_eq!(names(ladder(&["64", "16", "other-16", "1"])), ["64", "other-16", "1", "1"]);
    assert_eq!(names(ladder(&["16", "other-16", "1"])), ["16", "1", "1", "1"]);
}

#[test]
fn rungs_and_break_even_counts_follow_the_tuning_class() {
    let rows = [
        row! { name: "8", width: 8, features: [], timing: Constant, cycles: 500, zen5: 700, functions: () },
        row! { name: "vector", width: 1, features: [], timing: Constant, cycles: 300, zen5: 400, functions: () },
        row! { name: "scalar", width: 1, features: [], timing: Constant, cycles: 350, zen5: 200, functions: () },
    ];
    let [generic, zen5] = [Tuning::Generic, Tuning::Zen5].map(|tuning| Ladder::new(&rows, 0, tuning, |_| true));
    assert_eq!((generic.rows, generic.break_even), ([0, 1, 1, 1], [2, 1, 1]));
    assert_eq!((zen5.rows, zen5.break_even), ([0, 2, 2, 2], [4, 1, 1]));
}

#[test]
fn a_full_ladder_still_ends_with_the_quickest_single_block() {
    assert_eq!(names(ladder(&["64", "16", "8", "3", "1"])), ["64", "16", "8", "1"]);
}

#[test]
fn needs_are_those_of_the_rungs_alone() {
    let (constant, mixed) = (ladder(&["64", "slow-32", "16"]), ladder(&["64", "1"]));
    assert_eq!((constant.layouts(), constant.is_constant_time()), (1 | 4, true));
    assert_eq!((mixed.layouts(), mixed.is_constant_time()), (1, false));
}

#[test]
fn break_even_counts_follow_from_the_costs() {
    // 16 and 2 blocks take 700 + 400, over the top's 1000; and 4 single blocks take 800, over 700.
    assert_eq!(ladder(&["64", "16", "1"]).break_even, [18, 4, 1]);
    // Three single blocks take 600: over a whole batch of 8, but under a padded one.
    assert_eq!(ladder(&["8", "1"]).break_even, [4, 1, 1]);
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
