// On some Intel cores a vector multiplication can take a cycle longer for certain values, unless MXCSR has one value.
// These macros give it that value for a kernel's call, if the state at State says that this is such a core.

.include "include/vector.inc"

// Saves MXCSR in the state, and sets it. Clobbers the flags.
.macro set_mxcsr
    cmpb    $0, {sets_mxcsr}(State)
    je      .Lunaffected\@
    vsame   stmxcsr, {saved_mxcsr}(State)
    vsame   ldmxcsr, SteadyMxcsr(%rip)
    lfence
.Lunaffected\@:
.endm

// Undoes `set_mxcsr`. Clobbers the flags.
.macro restore_mxcsr
    cmpb    $0, {sets_mxcsr}(State)
    je      .Lunaffected\@
    lfence
    vsame   ldmxcsr, {saved_mxcsr}(State)
.Lunaffected\@:
.endm

constants
SteadyMxcsr: .long 0x1fbf // The default, with every exception already flagged.
