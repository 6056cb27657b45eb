//! Twofish on AArch64: the portable rounds on sixteen blocks, with byte-sliced S-boxes that TBL looks up.

mod planes;

use super::portable::{self, Expanded, KeyLists, Q, Q_ORDER, Stages, subkey_pair};
use super::{circuit, fill_without_vectors};
use crate::engine::block::functions::rust_blocks;
use crate::engine::block::{BlockRow, Needs};
use crate::kernel::row;
use crate::util::blocks::Blocks;
use crate::util::neon::{Bytes, Words, for_each_batch};
use crate::util::{table, unrolled};
use core::array::from_fn;
use planes::{LAST_Q, Sbox, look_up, mds};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Schedule {
    expanded: Expanded,
    /// The keyed S-boxes as `mds` takes them, if a row reads `SBOXES`.
    sboxes: [Sbox; 4],
}

/// A layout bit.
const SBOXES: u8 = 1;

const LANE_NUMBERS: Bytes = Bytes::new(table!(|lane| lane as u8; 0, 16));

#[inline(always)]
pub(super) fn fill(schedule: &mut Schedule, lists: &KeyLists, needs: Needs) {
    schedule.expanded.keep_sbox_keys(lists);
    if needs.layouts & SBOXES == 0 {
        return fill_without_vectors(&mut schedule.expanded, lists, needs);
    }
    fill_subkeys(&mut schedule.expanded, lists);
    for (sbox, table) in schedule.sboxes.iter_mut().enumerate() {
        for (group, entries) in (0..).zip(table.as_chunks_mut::<64>().0) {
            let inputs = from_fn(|index| LANE_NUMBERS ^ Bytes::splat(64 * group + 16 * index as u8));
            let results = substitute::<4>(sbox, inputs, lists.first_stage, &lists.sboxes);
            entries.copy_from_slice(results.map(Bytes::to_array).as_flattened());
        }
    }
    // A constant-time ladder has no row that reads the tables.
    if !needs.is_constant_time {
        fill_tables(schedule);
    }
}

/// One S-box of h.
#[inline(always)]
fn substitute<const COUNT: usize>(sbox: usize, x: [Bytes; COUNT], first_stage: usize, list: &Stages) -> [Bytes; COUNT] {
    let keyed = |x, stage: usize| look_up(&Q[Q_ORDER[sbox][stage]], x).map(|y| y ^ Bytes::splat(list[stage][sbox]));
    look_up(&LAST_Q[Q_ORDER[sbox][4]], (first_stage..4).fold(x, keyed))
}

fn fill_subkeys(expanded: &mut Expanded, lists: &KeyLists) {
    let h = |parity: u8, list: &Stages| {
        let numbers = [parity, 32 + parity].map(|first| LANE_NUMBERS.wrapping_add(LANE_NUMBERS) ^ Bytes::splat(first));
        let planes: [_; 4] = from_fn(|sbox| substitute(sbox, numbers, lists.first_stage, list));
        [0, 1].map(|half| mds(planes.map(|plane| plane[half])).to_array())
    };
    let (even, odd) = (h(0, &lists.even), h(1, &lists.odd));
    expanded.subkeys = from_fn(|pair| subkey_pair(even.as_flattened()[pair], odd.as_flattened()[pair]));
}

fn fill_tables(Schedule { expanded, sboxes }: &mut Schedule) {
    unrolled!(sbox in 0 1 2 3 => {
        for (words, bytes) in expanded.tables[sbox].as_chunks_mut().0.iter_mut().zip(sboxes[sbox].as_chunks().0) {
            let mut planes = [Bytes::splat(0); 4];
            planes[sbox] = Bytes::new(*bytes);
            *words = mds(planes).to_array();
        }
    });
}

/// Both words of a round go through one S-box together, since its table fills half the registers.
#[cfg_attr(not(debug_assertions), inline(always))]
fn g(sboxes: &[Sbox; 4], [a, b]: [Words<4>; 2]) -> [Words<4>; 2] {
    let (mut first, mut second) = (a.to_planes(), b.to_planes());
    second = [second[3], second[0], second[1], second[2]];
    unrolled!(sbox in 0 1 2 3 => { [first[sbox], second[sbox]] = look_up(&sboxes[sbox], [first[sbox], second[sbox]]) });
    [mds(first), mds(second)]
}

fn process<const DECRYPT: bool>(schedule: &Schedule, blocks: Blocks<'_, '_>) {
    for_each_batch(blocks, |batch| {
        let words = schedule.expanded.process_words::<DECRYPT, _>(
            Words::slice(batch),
            #[inline(always)]
            |words| g(&schedule.sboxes, words),
        );
        Words::unslice(words)
    });
}

pub(super) static ROWS: &[BlockRow] = &[
    row! {
        name: "neon-tbl-16", width: 16, features: [], timing: Constant, reads: SBOXES,
        functions: rust_blocks!(encrypt: process::<false>, decrypt: process::<true>),
    },
    portable::ROW,
    circuit::ROW,
];
