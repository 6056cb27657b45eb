//! What each kernel does to the machine: memory, registers, stack and timing. It needs Linux, and for all but memory
//! x86-64.
//!
//! Each check has a twin in `faulty.rs` or `faulty_memory.rs`, which shows that it can fail.

#[path = "../common/mod.rs"]
mod common;

#[cfg(all(target_os = "linux", any(x86_64_kernels, aarch64_kernels)))]
#[cfg_attr(aarch64_kernels, allow(dead_code, reason = "the checks of timing use the rest"))]
#[path = "."]
mod checks {
    mod authenticated;
    mod faulty_memory;
    mod memory;
    mod subjects;

    #[cfg(x86_64_kernels)]
    mod abi;
    #[cfg(x86_64_kernels)]
    mod constant_time;
    #[cfg(x86_64_kernels)]
    mod faulty;
    #[cfg(x86_64_kernels)]
    mod overhead;
    #[cfg(x86_64_kernels)]
    mod trace;
    #[cfg(x86_64_kernels)]
    mod valgrind;
}

#[cfg(not(all(target_os = "linux", x86_64_kernels)))]
#[test]
#[ignore = "needs the x86-64 kernels and Linux"]
fn checks_by_single_steps() {
    panic!("there is nothing to check on this target");
}
