use super::*;

/// From each row's width, fixed cost and batch cost.
fn candidates<const N: usize>(rows: [(u32, u32, u32); N]) -> [Candidate; N] {
    core::array::from_fn(|index| {
        let (width, fixed, batch) = rows[index];
        Candidate { index: index as u8, width, cost: Cost { fixed, batch }, takes_any_count: false }
    })
}

/// The indices of the rungs from the first row down, and their break-even counts.
fn ladder<const N: usize>(rows: [(u32, u32, u32); N]) -> ([u8; RUNGS], [u8; RUNGS - 1]) {
    let rows = candidates(rows);
    let plan = below(&rows[0], &rows);
    (plan.map(|rung| rung.index), break_even(&plan))
}

#[test]
fn long_input_goes_to_the_cheapest_row_wherever_it_is_listed() {
    let top = |rows| for_long_input(&candidates(rows)).unwrap().index;
    assert_eq!(top([(1, 0, 100), (64, 0, 7000), (16, 0, 1400)]), 2);
    assert_eq!(top([(16, 0, 1400), (1, 0, 100), (64, 0, 7000)]), 0);
    // A slow set-up counts.
    assert_eq!(top([(1, 9000, 50), (1, 0, 55), (1, 0, 90)]), 1);
    assert!(for_long_input(&[]).is_none());
}

#[test]
fn the_first_row_within_five_percent_of_the_cheapest_wins() {
    let top = |first| for_long_input(&candidates([(4, 0, first), (16, 0, 4000)])).unwrap().index;
    assert_eq!([top(1050), top(1051)], [0, 1]);
}

#[test]
fn a_far_slower_set_up_loses_a_tie() {
    let top = |fixed, batch| for_long_input(&candidates([(1, fixed, batch), (1, 40, 60)])).unwrap().index;
    assert_eq!([top(340, 60), top(341, 60), top(341, 50)], [0, 1, 0]);
}

#[test]
fn a_single_block_is_padded_only_where_that_is_quicker() {
    assert_eq!(ladder([(32, 0, 900), (8, 0, 440), (1, 0, 560)]).0, [0, 1, 1, 1, 1, 1]);
    assert_eq!(ladder([(32, 0, 900), (8, 0, 615), (1, 0, 560)]).0, [0, 1, 2, 2, 2, 2]);
    assert_eq!(ladder([(32, 0, 500), (8, 0, 615), (1, 0, 560)]), ([0; RUNGS], [1; RUNGS - 1]));
}

#[test]
fn a_row_that_saves_no_time_is_no_rung() {
    // The second is dearer than the top, and the third than eight of the last.
    assert_eq!(ladder([(64, 0, 1000), (32, 0, 1100), (8, 0, 900), (1, 0, 100)]).0, [0, 3, 3, 3, 3, 3]);
    assert_eq!(ladder([(8, 0, 1000), (8, 0, 500), (16, 0, 500)]).0, [0; RUNGS]);
}

#[test]
fn a_row_that_only_ties_with_a_narrower_one_is_no_rung() {
    let rungs = |sixteen| ladder([(64, 0, 2000), (16, 0, sixteen), (4, 0, 210), (1, 0, 140)]).0;
    assert_eq!([rungs(800), rungs(799)], [[0, 2, 3, 3, 3, 3], [0, 1, 2, 3, 3, 3]]);
}

#[test]
fn of_too_many_rungs_the_least_useful_is_left_out() {
    let rungs = |sixteen, two| {
        ladder([(64, 0, 3000), (32, 0, 1900), (16, 0, sixteen), (8, 0, 800), (3, 0, 375), (2, 0, two), (1, 0, 240)]).0
    };
    assert_eq!(rungs(1590, 300), [0, 1, 3, 4, 5, 6]);
    assert_eq!(rungs(1000, 470), [0, 1, 2, 3, 4, 6]);
}

#[test]
fn break_even_counts_follow_from_the_costs() {
    // 16 and 2 blocks take 700 + 400, over the top's 1040; and 4 single blocks take 800, over 740.
    assert_eq!(ladder([(64, 0, 1000), (16, 0, 700), (1, 0, 200)]).1, [18, 4, 1, 1, 1]);
    // Three single blocks take 600: over a whole batch of 8, but under a padded one.
    assert_eq!(ladder([(8, 0, 580), (1, 0, 200)]).1, [4, 1, 1, 1, 1]);
    // A fixed cost is paid once a call: five single blocks take 600.
    assert_eq!(ladder([(8, 0, 580), (1, 100, 100)]).1, [6, 1, 1, 1, 1]);
    // A rung always takes its whole batches.
    assert_eq!(ladder([(8, 0, 5000), (1, 0, 100)]).1, [8, 1, 1, 1, 1]);
}
