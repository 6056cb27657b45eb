//! What each kernel does to the machine: memory, registers, stack, instructions and timing. All but unwinding need
//! Linux, and all but memory and timing need x86-64.
//!
//! Each check has a twin in `faulty.rs`, `faulty_memory.rs` or `qemu.rs`, which shows that it can fail.

#[path = "../common/mod.rs"]
mod common;

#[cfg(all(any(target_os = "linux", windows), x86_64_kernels))]
mod assembly;
#[cfg(all(target_os = "linux", x86_64_kernels))]
mod symbols;
#[cfg(all(target_os = "linux", x86_64_kernels))]
mod timing_list;
#[cfg(all(any(target_os = "linux", windows), x86_64_kernels))]
#[path = "../unwind/mod.rs"]
mod unwind;

#[cfg(all(target_os = "linux", any(x86_64_kernels, aarch64_kernels)))]
#[cfg_attr(aarch64_kernels, allow(dead_code, reason = "the checks for x86-64 use the rest"))]
#[path = "."]
mod checks {
    mod authenticated;
    mod constant_time;
    mod faulty_memory;
    mod memory;
    mod subjects;

    #[cfg(x86_64_kernels)]
    mod abi;
    #[cfg(x86_64_kernels)]
    mod faulty;
    #[cfg(x86_64_kernels)]
    mod footprint;
    #[cfg(x86_64_kernels)]
    mod overhead;
    #[cfg(aarch64_kernels)]
    mod qemu;
    #[cfg(x86_64_kernels)]
    pub mod trace;
    #[cfg(x86_64_kernels)]
    mod valgrind;
}

#[cfg(not(all(target_os = "linux", x86_64_kernels)))]
#[test]
#[ignore = "needs the x86-64 kernels and Linux"]
fn checks_by_single_steps() {
    panic!("there is nothing to check on this target");
}
