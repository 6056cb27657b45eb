// On some Intel cores a vector multiplication can take a cycle longer for certain values, unless MXCSR has one value.
// These macros give it that value for a kernel's call, if the byte at `is_affected` says that this is such a core.

.include "include/vector.inc"

// Saves MXCSR at `saved`, and sets it. Clobbers the flags.
.macro set_mxcsr is_affected, saved
    cmpb    $0, \is_affected
    je      .Lunaffected\@
    vsame   stmxcsr, \saved
    vsame   ldmxcsr, SteadyMxcsr(%rip)
    lfence
.Lunaffected\@:
.endm

// Undoes `set_mxcsr`. Clobbers the flags.
.macro restore_mxcsr is_affected, saved
    cmpb    $0, \is_affected
    je      .Lunaffected\@
    lfence
    vsame   ldmxcsr, \saved
.Lunaffected\@:
.endm

constants
SteadyMxcsr: .long 0x1fbf // The default, with every exception already flagged.
