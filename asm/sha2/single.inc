// What the kernels share that run SHA-256 and SHA-512 on one message, with the rounds in general registers.
//
// The including file supplies `round t, extends, a, b, c, d, e, f, g, h, ab, bc`: round t of sixteen, in which `bc`
// holds b ^ c, and `ab` gets a ^ b for the next round.

.include "sha2/parameters.inc"
.include "sha2/rounds.inc"

.set Constants, %rsi
.set StateAt,   0
.set MessageAt, 8
.set BlocksAt,  16
.set EndAt,     24 // The end of the round constants.
.set WordsAt,   64 // The kernel's own part of the frame, for schedule words.

// Names the working variables A to H, the scratch registers P and Q, and Xor0 and Xor1, which take turns as `ab` and
// `bc`. `suffix` and `prefix` give the registers' size: d and e, or nothing and r. Emits no code.
.macro name_registers suffix, prefix
    .set A, %r8\suffix
    .set B, %r9\suffix
    .set C, %r10\suffix
    .set D, %r11\suffix
    .set E, %r12\suffix
    .set F, %r13\suffix
    .set G, %r14\suffix
    .set H, %r15\suffix
    .set P, %\prefix\()ax
    .set Q, %\prefix\()bx
    .set Xor0, %\prefix\()cx
    .set Xor1, %\prefix\()dx
.endm

// Sixteen rounds on A to H, which extend the schedule if `extends`. Xor1 holds B ^ C before and after.
// Clobbers Xor0, and what `round` does.
.macro sixteen_rounds extends
    sixteen_rounds_on \extends, A, B, C, D, E, F, G, H, Xor0, Xor1
.endm

// Moves A to H from the state whose address is at StateAt if `op` is mov, or adds that state to them if it is add.
// Leaves that address in %rax. Reads WordBytes. Clobbers nothing.
.macro with_state op
    mov     StateAt(%rsp), %rax
    from_words \op, 0, %rax
.endm

// A to H = themselves `op` the words at `offset` from the register `base`. Reads WordBytes. Clobbers nothing.
.macro from_words op, offset, base
    .set Index, 0
    .irp x, A, B, C, D, E, F, G, H
        \op     \offset+Index*WordBytes(\base), \x
        .set Index, Index+1
    .endr
.endm

// The same, but the words in memory change. Reads WordBytes. Clobbers nothing.
.macro to_words op, offset, base
    .set Index, 0
    .irp x, A, B, C, D, E, F, G, H
        \op     \x, \offset+Index*WordBytes(\base)
        .set Index, Index+1
    .endr
.endm

// `with_state`, which also stores a sum in the state. Then Xor1 = B ^ C. Reads WordBytes. Clobbers %rax.
.macro chain op
    with_state \op
    .ifc \op, add
        to_words mov, 0, %rax
    .endif
    mov     B, Xor1
    xor     C, Xor1
.endm

// Starts the function `name`, with `frame` bytes at WordsAt. It names the registers, and fills EndAt. Reads what
// `use_words` sets. Clobbers %rax.
.macro open name, frame
    .if WordBytes == 4
        name_registers d, e
    .else
        name_registers , r
    .endif
    function \name, saves="rbx, r12, r13, r14, r15", frame=WordsAt+\frame
    load_constants %rax
    add     $RoundCount*WordBytes, %rax
    mov     %rax, EndAt(%rsp)
.endm

// `open` for a function that compresses blocks. It stores the arguments at StateAt, MessageAt and BlocksAt, and loads
// the state by `chain`. Reads what `use_words` sets. Clobbers %rax.
.macro begin name, frame
    open    \name, \frame
    mov     (%rsi), %rax
    mov     %rdi, StateAt(%rsp)
    mov     %rax, MessageAt(%rsp)
    mov     %rdx, BlocksAt(%rsp)
    chain   mov
.endm
