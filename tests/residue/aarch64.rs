//! Reading the vector registers and the dead stack on AArch64.

use std::arch::asm;

pub const NOT_REGISTERS: std::ops::Range<usize> = 0..0;

/// Runs `work` from empty vector registers, and then writes them all to the start of `registers`.
#[inline(always)]
pub fn watch_registers(work: impl FnOnce(), registers: &mut super::remains::Registers) {
    macro_rules! for_each_register {
        ($instruction:literal, $($operands:tt)*) => {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                $instruction, ".endr", $($operands)*
            )
        };
    }
    // SAFETY: the C ABI's clobbers include every vector register.
    unsafe { for_each_register!(r"movi v\n\().2d, #0", clobber_abi("C")) };
    // The work may save these on the stack, and the caller keeps values there that differ from run to run.
    // SAFETY: there is no instruction.
    unsafe {
        asm!(
            "", in("x20") 0, in("x21") 0, in("x22") 0, in("x23") 0, in("x24") 0, in("x25") 0, in("x26") 0, in("x27") 0,
            in("x28") 0,
        );
    }
    work();
    // SAFETY: there is room for 32 vectors.
    unsafe { for_each_register!(r"str q\n, [{}, 16 * \n]", in(reg) registers) };
}

/// # Safety
/// `from` is as many bytes of this thread's stack, at least one.
#[inline(always)]
pub unsafe fn copy_stack(from: usize, to: &mut [u8]) {
    // SAFETY: the caller's promise.
    unsafe {
        asm!(
            "2: ldrb {byte:w}, [{from}], 1", "strb {byte:w}, [{to}], 1", "subs {left}, {left}, 1", "b.ne 2b",
            from = inout(reg) from => _, to = inout(reg) to.as_mut_ptr() => _, left = inout(reg) to.len() => _,
            byte = out(reg) _,
        )
    };
}

#[test]
fn a_loaded_register_is_found() {
    // SAFETY: the key has 16 bytes.
    let loads = |key: &[u8], _: &mut [u8]| unsafe { asm!("ldr q19, [{}]", in(reg) key.as_ptr(), out("v19") _) };
    assert_eq!(super::remains::remains(0, &loads).in_registers, 16);
}
