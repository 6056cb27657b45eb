//! Reading the vector and mask registers and the dead stack on x86-64.

use super::remains::{Registers, remains};
use std::arch::asm;

/// XSAVE's header says which registers the CPU counts as in use, and an interrupt can change that.
pub const NOT_REGISTERS: std::ops::Range<usize> = 512..576;

/// Nothing but the default MXCSR.
static CLEAN: Registers = {
    let mut area = [0; 4096];
    [area[24], area[25]] = 0x1f80_u16.to_le_bytes();
    Registers(area)
};

/// Runs `work` from empty registers, and then writes their XSAVE area to `registers`.
#[inline(always)]
pub fn watch_registers(work: impl FnOnce(), registers: &mut Registers) {
    /// SSE, AVX, and the three parts of AVX-512.
    const COMPONENTS: u32 = 0b1110_0110;
    assert!(is_x86_feature_detected!("xsave"), "these checks need a CPU with XSAVE");
    // SAFETY: the CPU has XSAVE, and both areas are aligned and large enough for these components.
    unsafe { asm!("xrstor [{}]", in(reg) &CLEAN, in("eax") COMPONENTS, in("edx") 0, clobber_abi("C")) };
    work();
    // SAFETY: as above.
    unsafe { asm!("xsave [{}]", in(reg) &raw mut *registers, in("eax") COMPONENTS, in("edx") 0) };
}

/// # Safety
/// `from` is as many bytes of this thread's stack.
#[inline(always)]
pub unsafe fn copy_stack(from: usize, to: &mut [u8]) {
    // SAFETY: the caller's promise.
    unsafe { asm!("rep movsb", inout("rsi") from => _, inout("rdi") to.as_mut_ptr() => _, inout("rcx") to.len() => _) };
}

#[test]
fn a_loaded_register_is_found() {
    // SAFETY: the key has 16 bytes.
    let loads = |key: &[u8], _: &mut [u8]| unsafe { asm!("movups xmm9, [{}]", in(reg) key.as_ptr(), out("xmm9") _) };
    assert_eq!(remains(0, &loads).in_registers, 16);
    if is_x86_feature_detected!("avx512f") {
        // SAFETY: as above, on a CPU with mask registers.
        let masks = |key: &[u8], _: &mut [u8]| unsafe { asm!("kmovw k3, [{}]", in(reg) key.as_ptr(), out("k3") _) };
        assert_eq!(remains(0, &masks).in_registers, 2);
    }
}
