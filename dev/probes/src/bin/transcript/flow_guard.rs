//! The dispatcher of Control Flow Guard, which Windows's loader would supply and Wine's does not.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static DISPATCHES: AtomicU64 = AtomicU64::new(0);

// Like the real one, it takes its target in rax and destroys r10 and r11. A miscompiled call leaves the dispatcher's
// own address in rax, so it traps on that rather than loop.
std::arch::global_asm!(
    ".text",
    "guard_dispatch:",
    "    inc qword ptr [rip + {dispatches}]",
    "    lea r10, [rip + guard_dispatch]",
    "    mov r11, r10",
    "    cmp rax, r10",
    "    je 2f",
    "    jmp rax",
    "2:  ud2",
    ".data",
    ".p2align 3",
    ".globl __guard_dispatch_icall_fptr",
    "__guard_dispatch_icall_fptr:",
    "    .quad guard_dispatch",
    ".text",
    dispatches = sym DISPATCHES,
);

/// Most Windows targets ignore the flag without a warning, and the check would then prove nothing.
pub fn assert_active() {
    let before = DISPATCHES.load(Relaxed);
    black_box((|| ()) as fn())();
    assert!(DISPATCHES.load(Relaxed) > before, "indirect calls do not go through Control Flow Guard");
}
