//! Two rounds in assembly, which a kernel of Camellia lends to its constant-time key set-up.

use crate::cpu::Features;
use crate::kernel::abi::entry_point;
use crate::kernel::lent_function;

entry_point! {
    /// Runs two rounds on the left and the right half, in place, and touches nothing else.
    pub(crate) struct TwoRoundsFn = fn(halves: &mut [u64; 2], subkeys: &[u64; 2]);
}

/// The [`lent_function`] among these, as a safe closure.
///
/// # Safety
/// On a CPU with its features, each function keeps the contract of its type.
#[inline(always)]
pub(crate) unsafe fn choose(
    functions: &'static [(u8, Features, TwoRoundsFn)],
    layouts: u8,
) -> Option<impl Fn([u64; 2], &[u64; 2]) -> [u64; 2]> {
    let function = lent_function(functions, layouts)?;
    Some(|mut halves: [u64; 2], subkeys: &[u64; 2]| {
        // SAFETY: the caller's promise, and the CPU has the features.
        unsafe { function.invoke(&mut halves, subkeys) };
        halves
    })
}
