//! A partial batch, for a kernel that takes only whole ones.

use super::functions::{BlocksFn, EntryPoints};
use crate::cpu::clear_registers;
use crate::kernel::Row;
use crate::util::blocks::remainder;
use crate::util::{Aligned, wipe_bytes};
use cipher::array::ArraySize;
use core::mem::MaybeUninit;

/// The largest batch of any kernel.
pub(super) const MAX_BATCH_BYTES: usize = 1024;

/// The same with a pair of batches counted as one. Only x86-64 has pairs, and other targets may have little stack.
pub(super) const MAX_PAIR_BYTES: usize = MAX_BATCH_BYTES << cfg!(x86_64_kernels) as u8;

/// Runs the whole batches among `blocks`, and then the rest in a buffer, followed by zeros. On a row that pairs its
/// batches, an odd one joins the rest.
///
/// # Safety
/// As for `function`, which is this row's, with blocks of `N` bytes, but for any count. The row passes `check_widths`.
#[inline(never)]
pub(super) unsafe fn run_padded<N: ArraySize>(
    function: BlocksFn,
    row: &Row<EntryPoints>,
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
) {
    let width = row.kernel.width();
    let rest = remainder(blocks, width << u8::from(row.pairs_batches));
    let (whole, padded) = (blocks - rest, if rest > width { 2 * width } else { width });
    let (offset, bytes, batch_bytes) = (whole * N::USIZE, rest * N::USIZE, padded * N::USIZE);
    let mut room = MaybeUninit::<Aligned<[u8; MAX_PAIR_BYTES]>>::uninit();
    let batch = room.as_mut_ptr().cast::<u8>();
    // SAFETY: the caller's promise. The batch is initialised before the call.
    unsafe {
        if whole > 0 {
            function.invoke(schedule, output, input, whole);
        }
        batch.copy_from_nonoverlapping(input.add(offset), bytes);
        batch.add(bytes).write_bytes(0, batch_bytes - bytes);
        function.invoke(schedule, batch, batch, padded);
        batch.copy_to_nonoverlapping(output.add(offset), bytes);
    }
    wipe_bytes(&mut room, batch_bytes);
    clear_registers();
}
