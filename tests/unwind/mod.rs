//! The system's unwinder finds the caller, and the caller's registers, from each instruction that a kernel runs.
//!
//! This is a module of the program `machine`. The build script translates `asm/` for it.

mod checker;
mod frames;
mod kernels;
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "linux.rs")]
mod system;
