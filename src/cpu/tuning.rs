//! Which of a kernel's costs apply to this CPU.

/// A class of cores on which kernels rank alike. It decides speed alone, never what may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "other targets have only the generic class")]
pub(crate) enum Tuning {
    Generic,
    /// AMD's family 26. Its simplest vector instructions take two cycles, so narrow vector kernels lose their lead.
    Zen5,
}

impl Tuning {
    /// The class of this CPU. CPUID is slow in a virtual machine, so callers keep what they derive from it.
    #[cold]
    pub fn detect() -> Self {
        cfg_if::cfg_if! {
            // An SGX enclave may not run CPUID.
            if #[cfg(all(x86_64_kernels, not(target_env = "sgx")))] {
                #[allow(unsafe_code, unused_unsafe, reason = "newer compilers call CPUID safe")]
                // SAFETY: every x86-64 CPU has these two leaves.
                let [vendor, version] = [0, 1].map(|leaf| unsafe { core::arch::x86_64::__cpuid(leaf) });
                Self::of([vendor.ebx, vendor.edx, vendor.ecx], version.eax)
            } else {
                Self::Generic
            }
        }
    }

    #[cfg(all(x86_64_kernels, not(target_env = "sgx")))]
    fn of(vendor: [u32; 3], signature: u32) -> Self {
        let is_amd = vendor.map(u32::to_le_bytes).as_flattened() == b"AuthenticAMD";
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        if is_amd && family == 26 { Self::Zen5 } else { Self::Generic }
    }
}

#[cfg(all(test, x86_64_kernels))]
mod tests {
    use super::Tuning;
    use crate::util::words;

    #[test]
    fn the_class_follows_from_vendor_and_family() {
        let class = |vendor: &[u8; 12], signature| Tuning::of(words::from_le(vendor), signature);
        let (zen_4, zen_5) = (0x00a1_0f11, 0x00b0_0f21);
        assert_eq!(class(b"AuthenticAMD", zen_5), Tuning::Zen5);
        assert_eq!(class(b"AuthenticAMD", zen_4), Tuning::Generic);
        assert_eq!(class(b"GenuineIntel", zen_5), Tuning::Generic);
    }
}
