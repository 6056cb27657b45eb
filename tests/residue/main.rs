//! With `zeroize`, making, using and dropping a value leaves no secret on the stack or in a vector or mask register.
//! A refused decryption leaves no text there in any build. `stack.rs` is here because it, too, needs every level of optimisation.

#[path = "../common/mod.rs"]
mod common;
mod stack;

#[cfg(all(any(x86_64_kernels, aarch64_kernels), not(windows)))]
#[path = "."]
mod checks {
    #[cfg_attr(x86_64_kernels, path = "x86_64.rs")]
    #[cfg_attr(aarch64_kernels, path = "aarch64.rs")]
    mod arch;
    #[cfg(feature = "zeroize")]
    mod lives;
    mod refusals;
    mod remains;
}

// On Windows, a function must hand ten of its caller's vector registers back as they were.
#[cfg(not(all(feature = "zeroize", any(x86_64_kernels, aarch64_kernels), not(windows))))]
#[test]
#[ignore = "needs the zeroize feature, and the kernels of x86-64 or AArch64 outside Windows"]
fn residue_checks() {
    panic!("there is nothing to check in this build");
}
