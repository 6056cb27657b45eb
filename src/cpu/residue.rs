//! With the `zeroize` feature, clearing what compiled code leaves in registers and below the stack pointer.
//!
//! Moves, spills and the C library's `memcpy` all make copies that Rust cannot name. The assembly clears its own.

#![allow(unsafe_code)]

use crate::util::wipe_bytes;
use core::hint::black_box;
use core::mem::MaybeUninit;

// How deep the work can go. Unoptimised code gives each temporary its own room. `tests/residue.rs` fails if these are
// too small, and `tests/stack.rs` if they are too large.
const UNOPTIMISED_FRAMES: usize = if cfg!(debug_assertions) { 24 << 10 } else { 0 };
const COPIES_OF_RESULT: usize = if cfg!(debug_assertions) { 3 } else { 2 };

/// Runs a constructor, and leaves the secret nowhere but in its result.
///
/// The call must be the last expression of a public function, since any move of the result makes another copy.
#[inline(always)]
pub(crate) fn make_secret<R>(construct: impl FnOnce() -> R) -> R {
    without_residue::<1536, R>(construct)
}

/// Runs `work`, then clears the vector registers and the stack that it used: `FRAMES` bytes when it is optimised, and
/// room for copies of its result.
#[inline(always)]
pub(crate) fn without_residue<const FRAMES: usize, R>(work: impl FnOnce() -> R) -> R {
    if const { cfg!(feature = "zeroize") } {
        let _afterwards = Sweep(clear_stack::<([u8; FRAMES], [u8; UNOPTIMISED_FRAMES], [R; COPIES_OF_RESULT])>);
        below_a_gap(work)
    } else {
        work()
    }
}

/// A guard, so that the result goes straight to the caller rather than waiting in a variable.
struct Sweep<F: Fn()>(F);

impl<F: Fn()> Drop for Sweep<F> {
    #[inline(always)]
    fn drop(&mut self) {
        // First, since the dynamic linker saves vector registers on the stack at the first call to `memset`.
        clear_registers();
        (self.0)();
    }
}

/// `clear_stack` cannot reach the top of its own frame, so no secret may lie there.
#[inline(never)]
fn below_a_gap<R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let gap = MaybeUninit::<[u8; 256]>::uninit();
    black_box(&gap);
    out_of_line(work)
}

#[inline(never)]
fn clear_stack<Room>() {
    wipe_bytes(&mut MaybeUninit::<Room>::uninit(), size_of::<Room>());
}

/// Clears every vector and mask register, on the targets that have kernels of their own.
#[inline(always)]
pub(crate) fn clear_registers() {
    cfg_if::cfg_if! {
        if #[cfg(all(feature = "zeroize", x86_64_kernels))] {
            clear_x86_64_registers();
        } else if #[cfg(all(feature = "zeroize", aarch64_kernels))] {
            // SAFETY: the target has NEON, and the C ABI's clobbers include every vector register.
            unsafe {
                core::arch::asm!(
                    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    r"movi v\n\().2d, #0",
                    ".endr",
                    clobber_abi("C"),
                    options(nostack, preserves_flags),
                );
            }
        }
    }
}

#[cfg(all(feature = "zeroize", x86_64_kernels))]
#[inline(never)]
fn clear_x86_64_registers() {
    use super::Features;
    macro_rules! for_each_register {
        (numbers: $numbers:literal, run: $instruction:literal) => {
            // SAFETY: the caller checks for the instruction, and System V's clobbers include all these registers.
            unsafe {
                core::arch::asm!(
                    concat!(".irp n, ", $numbers),
                    $instruction,
                    ".endr",
                    clobber_abi("sysv64"),
                    options(att_syntax, nostack, preserves_flags),
                )
            }
        };
    }
    // What counts is the CPU and not the kernel, since `memcpy` uses the widest registers that there are.
    let available = Features::available();
    if available.contains(Features::AVX512) {
        for_each_register!(numbers: "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31", run: r"vpxord %xmm\n, %xmm\n, %xmm\n");
        for_each_register!(numbers: "0,1,2,3,4,5,6,7", run: r"kxorw %k\n, %k\n, %k\n");
    }
    if available.contains(Features::AVX) {
        for_each_register!(numbers: "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", run: r"vpxor %xmm\n, %xmm\n, %xmm\n");
    } else {
        for_each_register!(numbers: "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", run: r"pxor %xmm\n, %xmm\n");
    }
}
