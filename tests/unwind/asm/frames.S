// Every shape of frame that `function` makes, whether or not a kernel has it, and functions that unwind wrongly.
// Each is `void f(uint64_t returns_early)`.

.include "include/function.inc"

// Changes the registers in `saves`, so that an unwinder must fetch the caller's values from the stack.
.macro change saves
    .ifnb \saves
        .irp register, \saves
            not     %\register
        .endr
    .endif
.endm

// Defines a function with code after its first `return`. It reads %rdi, and clobbers what `return` does.
.macro shape name, isa, saves, frame=0
    instruction_set \isa
    function \name, saves="\saves", frame=\frame
    change  "\saves"
    test    %rdi, %rdi
    jz      .Llate\@
    return
.Llate\@:
    change  "\saves"
    return
    end_function \name
.endm

shape test_leaf,           Scalar
shape test_saves,          Scalar, saves="rbx, rbp, r12, r13, r14, r15"
shape test_small,          Scalar, saves="rbp, r13", frame=24
shape test_probed,         Scalar, saves="rbx", frame=2*ProbeStep+200
shape test_only_probed,    Scalar, frame=ProbeStep
shape test_aligned,        Sse2, frame=64
shape test_aligned_probed, Sse2, saves="rbx, r12, r13, r14, r15", frame=2*ProbeStep+200

open_symbol test_stub
    endbr64
    jump_to_function test_aligned_probed
end_function test_stub

instruction_set Scalar

// The pushed word points at code, because an unwinder may read what it takes for the return address.
function test_unrecorded_push
    lea     .Lpushed(%rip), %rax
    push    %rax
    nop
.Lpushed:
    pop     %rax
    return
end_function test_unrecorded_push

function test_unrecorded_register
    not     %r14
    not     %r14
    return
end_function test_unrecorded_register
