//! The system's unwinder finds the caller, and the caller's registers, from each instruction that a kernel runs.

#[path = "../common/mod.rs"]
mod common;

#[cfg(all(any(target_os = "linux", windows), x86_64_kernels))]
#[path = "."]
mod checks {
    #[path = "../common/assembly.rs"]
    mod assembly;
    mod checker;
    mod frames;
    mod kernels;
    #[cfg_attr(windows, path = "windows.rs")]
    #[cfg_attr(not(windows), path = "linux.rs")]
    mod system;
}

#[cfg(not(all(any(target_os = "linux", windows), x86_64_kernels)))]
#[test]
#[ignore = "needs the x86-64 kernels, and Linux or Windows"]
fn unwinding() {
    panic!("there is nothing to check on this target");
}
