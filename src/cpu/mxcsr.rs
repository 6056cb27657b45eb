//! Intel's "MXCSR configuration dependent timing" (MCDT).

/// Whether a vector multiplication may take a time that depends on its data, unless MXCSR is 0x1fbf. That is assumed
/// of every Intel core that does not deny it.
#[inline]
pub(crate) fn multiplier_depends_on_mxcsr() -> bool {
    cfg_if::cfg_if! {
        // An SGX enclave may not run CPUID.
        if #[cfg(all(x86_64_kernels, not(target_env = "sgx")))] {
            use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
            const UNKNOWN: u8 = 2;
            static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);
            if ANSWER.load(Relaxed) == UNKNOWN {
                ANSWER.store(detect().into(), Relaxed);
            }
            ANSWER.load(Relaxed) != 0
        } else {
            cfg!(x86_64_kernels)
        }
    }
}

#[cfg(all(x86_64_kernels, not(target_env = "sgx")))]
#[cold]
fn detect() -> bool {
    const MCDT_NO: u32 = 1 << 5;
    #[allow(unsafe_code, unused_unsafe, reason = "newer compilers call CPUID safe")]
    // SAFETY: every x86-64 CPU has the instruction.
    let cpuid = |leaf, subleaf| unsafe { core::arch::x86_64::__cpuid_count(leaf, subleaf) };
    let denies_it = || cpuid(0, 0).eax >= 7 && cpuid(7, 0).eax >= 2 && cpuid(7, 2).edx & MCDT_NO != 0;
    super::Identity::detect().vendor == super::Vendor::Intel && !denies_it()
}
