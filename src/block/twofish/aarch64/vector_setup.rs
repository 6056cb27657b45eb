//! Constant-time key set-up, with TBL.

use super::Schedule;
use super::planes::{LAST_Q, mds};
use crate::block::twofish::portable::{KeyLists, Q, Q_ORDER, Stages, subkey_pair};
use crate::util::neon::{Bytes, look_up, vectors};
use crate::util::{table, unrolled};
use core::array::from_fn;

const LANE_NUMBERS: Bytes = Bytes::new(table!(|lane| lane as u8; 0, 16));

/// One S-box of h.
#[cfg_attr(optimised, inline(always))]
fn substitute<const COUNT: usize>(
    sbox: usize,
    mut x: [Bytes; COUNT],
    first_stage: usize,
    list: &Stages,
) -> [Bytes; COUNT] {
    for stage in first_stage..4 {
        x = look_up(&Q[Q_ORDER[sbox][stage]], x);
        x = vectors!(|at| x[at] ^ Bytes::splat(list[stage][sbox]));
    }
    look_up(&LAST_Q[Q_ORDER[sbox][4]], x)
}

/// The subkeys and the S-boxes.
pub(super) fn fill(schedule: &mut Schedule, lists: &KeyLists) {
    let h = |parity: u8, list: &Stages| {
        let numbers = [parity, 32 + parity].map(|first| LANE_NUMBERS.wrapping_add(LANE_NUMBERS) ^ Bytes::splat(first));
        let planes: [_; 4] = from_fn(|sbox| substitute(sbox, numbers, lists.first_stage, list));
        [0, 1].map(|half| mds(planes.map(|plane| plane[half])).to_array())
    };
    let (even, odd) = (h(0, &lists.even), h(1, &lists.odd));
    schedule.expanded.subkeys = from_fn(|pair| subkey_pair(even.as_flattened()[pair], odd.as_flattened()[pair]));
    for (sbox, table) in schedule.sboxes.0.iter_mut().enumerate() {
        for (quarter, entries) in (0..).zip(table.as_chunks_mut::<64>().0) {
            let inputs = vectors!(|index| LANE_NUMBERS ^ Bytes::splat(64 * quarter + 16 * index as u8));
            let results = substitute::<4>(sbox, inputs, lists.first_stage, &lists.sboxes);
            entries.copy_from_slice(results.map(Bytes::to_array).as_flattened());
        }
    }
}

/// The portable kernel's tables, from the S-boxes.
pub(super) fn fill_tables(Schedule { expanded, sboxes }: &mut Schedule) {
    unrolled!(sbox in 0 1 2 3 => {
        for (words, bytes) in expanded.tables[sbox].as_chunks_mut().0.iter_mut().zip(sboxes.0[sbox].as_chunks().0) {
            let mut planes = [Bytes::ZERO; 4];
            planes[sbox] = Bytes::new(*bytes);
            *words = mds(planes).to_array();
        }
    });
}
