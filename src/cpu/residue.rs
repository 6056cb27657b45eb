//! With the `zeroize` feature, clearing what compiled code leaves in registers and below the stack pointer.
//!
//! Moves, spills and the C library's `memcpy` all make copies that Rust cannot name. The assembly clears its own.

#![allow(unsafe_code)]

use crate::util::wipe_bytes;
use core::hint::black_box;
use core::mem::MaybeUninit;

// Each function below says how deep its work can go: so many bytes, and so many copies of the result.
// The tests in `tests/residue` fail if that is too little or too much.

/// Unoptimised code gives each temporary its own room.
const fn by_build(optimised: usize, unoptimised: usize) -> usize {
    if cfg!(debug_assertions) { unoptimised } else { optimised }
}

/// Code that is optimised for size keeps its arrays in memory. A small target has no stack to spare for that.
const SLACK: usize =
    if cfg!(all(any(x86_64_kernels, aarch64_kernels), not(optimised_for_speed))) { by_build(6 << 10, 0) } else { 0 };

const SET_UP_FRAMES: usize = by_build(1536, 20 << 10);

/// Runs the set-up of a block cipher or a mode, and leaves the secret nowhere but in its result.
///
/// The call must be the last expression of a public function, since any move of the result makes another copy.
#[inline(always)]
pub(crate) fn make_secret<R>(construct: impl FnOnce() -> R) -> R {
    swept::<([u8; SET_UP_FRAMES], [R; by_build(2, 3)]), R>(construct)
}

/// The same for two ciphers that are keyed in place, which the optimiser moves only once.
#[inline(always)]
pub(crate) fn make_secret_pair<R>(construct: impl FnOnce() -> R) -> R {
    swept::<([u8; SET_UP_FRAMES + 1024], [R; by_build(1, 3)]), R>(construct)
}

/// The same for a stream cipher, whose state is smaller and is moved more often.
#[inline(always)]
pub(crate) fn make_stream_secret<R>(construct: impl FnOnce() -> R) -> R {
    swept::<([u8; SET_UP_FRAMES], [R; by_build(3, 13)]), R>(construct)
}

/// The same for work that only copies a secret.
#[inline(always)]
pub(crate) fn copy_secret<R>(copy: impl FnOnce() -> R) -> R {
    swept::<([u8; by_build(512, 2048)], [R; by_build(2, 4)]), R>(copy)
}

/// Runs work on secrets that takes at most `FRAMES` bytes of stack when it is optimised.
#[inline(always)]
pub(crate) fn without_residue<const FRAMES: usize>(work: impl FnOnce()) {
    swept::<([u8; FRAMES], [u8; by_build(0, 24 << 10)]), ()>(work);
}

/// The same for a step of an authenticated mode, whose result is no secret.
#[inline(always)]
pub(crate) fn step_without_residue<R>(step: impl FnOnce() -> R) -> R {
    step_with_scratch::<0, R>(step)
}

/// The same for one that also keeps `SCRATCH` bytes on the stack.
#[inline(always)]
pub(crate) fn step_with_scratch<const SCRATCH: usize, R>(step: impl FnOnce() -> R) -> R {
    swept::<([u8; SCRATCH], [u8; by_build(1536, 24 << 10)]), R>(step)
}

/// Runs an authenticated decryption. If that is refused, no plaintext may remain, so it clears up without `zeroize` too.
#[inline(always)]
pub(crate) fn without_residue_on_failure<E>(decrypt: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
    #[cold]
    #[inline(never)]
    fn clear_a_whole_call() {
        black_box(&mut [0_u8; by_build((11 << 10) + 384, 48 << 10) + SLACK]);
    }
    below_a_gap(decrypt).inspect_err(|_| {
        always_clear_registers();
        clear_a_whole_call();
    })
}

/// Runs `work`, then clears the vector registers, and as much stack as a `Room` takes.
#[inline(always)]
fn swept<Room, R>(work: impl FnOnce() -> R) -> R {
    if const { cfg!(feature = "zeroize") } {
        let _afterwards = Sweep(clear_stack::<(Room, [u8; SLACK])>);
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
    if const { cfg!(feature = "zeroize") } {
        always_clear_registers();
    }
}

#[inline(always)]
fn always_clear_registers() {
    cfg_if::cfg_if! {
        if #[cfg(x86_64_kernels)] {
            clear_x86_64_registers();
        } else if #[cfg(aarch64_kernels)] {
            // With `.irp`, LLVM would take this for three instructions, and could give a branch across it too short a reach.
            macro_rules! clear {
                ($($number:literal)+) => {
                    // SAFETY: the target has NEON, and the C ABI's clobbers include every vector register.
                    unsafe {
                        core::arch::asm!(
                            $(concat!("movi v", $number, ".2d, #0"),)+
                            clobber_abi("C"),
                            options(nostack, preserves_flags),
                        )
                    }
                };
            }
            clear!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
        }
    }
}

#[cfg(x86_64_kernels)]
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
    let available = Features::unmasked();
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
