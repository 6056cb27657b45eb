//! Keeping keys off the stack.

/// Runs `work`, and then clears the stack where it may have left keys, in moves and in other crates' code.
pub(crate) fn wiping_the_stack<R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let result = out_of_line(work);
    zeroize::zeroize_stack::<{ if cfg!(debug_assertions) { 128 << 10 } else { 64 << 10 } }>();
    result
}
