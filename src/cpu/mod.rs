//! Layer 2: what this CPU can do, tokens that prove it, and what code leaves behind in it.

#[cfg(aarch64_kernels)]
mod armv8;
mod features;
mod identity;
pub(crate) mod level;
#[cfg(all(x86_64_kernels, any(test, target_os = "macos")))]
mod macos;
mod mxcsr;
pub(crate) mod proof;
mod residue;
#[cfg(all(test, x86_64_kernels))]
pub(crate) mod samples;

pub(crate) use features::Features;
pub(crate) use identity::{Identity, Vendor};
pub(crate) use level::Level;
pub(crate) use mxcsr::multiplier_depends_on_mxcsr;
pub(crate) use residue::{
    clear_registers, copy_secret, make_secret, make_secret_pair, make_stream_secret, step_with_scratch,
    step_without_residue, without_residue, without_residue_on_failure,
};
