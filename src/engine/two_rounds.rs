//! Two rounds in assembly, which a kernel of Camellia lends to its constant-time key set-up.

use crate::cpu::Features;
use crate::kernel::abi::entry_point;

entry_point! {
    /// Runs two rounds on the left and the right half, in place, and touches nothing else.
    pub(crate) struct TwoRoundsFn = fn(halves: &mut [u64; 2], subkeys: &[u64; 2]);
}

/// The first of the `functions` that has its bit in `layouts`, and that this CPU supports.
///
/// # Safety
/// On a CPU with its features, each function keeps the contract of its type.
#[inline(always)]
pub(crate) unsafe fn choose(
    functions: &'static [(u8, Features, TwoRoundsFn)],
    layouts: u8,
) -> Option<impl Fn([u64; 2], &[u64; 2]) -> [u64; 2]> {
    let (.., function) =
        functions.iter().find(|(layout, features, _)| layouts & layout != 0 && features.are_available())?;
    Some(|mut halves: [u64; 2], subkeys: &[u64; 2]| {
        // SAFETY: the caller's promise, and the CPU has the features.
        unsafe { function.invoke(&mut halves, subkeys) };
        halves
    })
}
