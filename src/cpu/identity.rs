//! Which make of CPU this is. That decides speed alone, never what may run.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vendor {
    Amd,
    Intel,
    /// Any maker of AArch64 cores.
    #[allow(dead_code, reason = "elsewhere only a cost file can name it")]
    Arm,
    Other,
}

/// On x86-64, family and model are in the form that `lscpu` shows. On AArch64 they are the maker's code and the low byte
/// of the part number. Both are zero where nothing tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub vendor: Vendor,
    pub family: u16,
    pub model: u8,
}

impl Identity {
    /// CPUID is slow in a virtual machine, so callers keep what they derive from it.
    #[cold]
    pub fn detect() -> Self {
        cfg_if::cfg_if! {
            // An SGX enclave may not run CPUID.
            if #[cfg(all(x86_64_kernels, not(target_env = "sgx")))] {
                #[allow(unsafe_code, unused_unsafe, reason = "newer compilers call CPUID safe")]
                // SAFETY: every x86-64 CPU has these two leaves.
                let [vendor, version] = [0, 1].map(|leaf| unsafe { core::arch::x86_64::__cpuid(leaf) });
                Self::of([vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).as_flattened(), version.eax)
            } else if #[cfg(aarch64_kernels)] {
                let register = main_id_register();
                Self { vendor: Vendor::Arm, family: u16::from((register >> 24) as u8), model: (register >> 4) as u8 }
            } else {
                Self::of(&[], 0)
            }
        }
    }

    /// From CPUID's vendor string and signature.
    #[cfg_attr(aarch64_kernels, allow(dead_code, reason = "there is no CPUID"))]
    pub fn of(vendor: &[u8], signature: u32) -> Self {
        Self {
            vendor: match vendor {
                b"AuthenticAMD" => Vendor::Amd,
                b"GenuineIntel" => Vendor::Intel,
                _ => Vendor::Other,
            },
            family: ((signature >> 8 & 0xf) + (signature >> 20 & 0xff)) as u16,
            model: (signature >> 12 & 0xf0 | signature >> 4 & 0xf) as u8,
        }
    }

    /// The percentage to add to the cost of a kernel in zmm registers. Where those lower the core's clock, they slow
    /// the rest of the program too, which a count of cycles does not show. Both figures are estimates.
    pub fn zmm_surcharge(self) -> u32 {
        match (self.vendor, self.family, self.model) {
            // Skylake-SP, Cascade Lake and Cooper Lake.
            (Vendor::Intel, 6, 85) => 30,
            // Cannon Lake, Tiger Lake and the Ice Lake of laptops. That of servers keeps its clock.
            (Vendor::Intel, 6, 102 | 125 | 126 | 140 | 141) => 10,
            _ => 0,
        }
    }
}

/// MIDR_EL1, or as much of it as the system tells. With cores of two kinds, it is that of the one that runs this.
#[cfg(aarch64_kernels)]
#[allow(unsafe_code)]
fn main_id_register() -> u64 {
    #[cfg(target_os = "linux")]
    {
        use core::ffi::c_ulong;
        const AT_HWCAP: c_ulong = 16;
        const HWCAP_CPUID: c_ulong = 1 << 11;
        unsafe extern "C" {
            safe fn getauxval(kind: c_ulong) -> c_ulong;
        }
        if getauxval(AT_HWCAP) & HWCAP_CPUID != 0 {
            let register;
            // SAFETY: with that bit, Linux answers for this privileged instruction.
            unsafe {
                core::arch::asm!("mrs {}, midr_el1", out(reg) register, options(nomem, nostack, preserves_flags))
            };
            return register;
        }
    }
    const APPLE: u64 = 0x61 << 24;
    if cfg!(target_vendor = "apple") { APPLE } else { 0 }
}
