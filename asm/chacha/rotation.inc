// ChaCha's rotations, by shuffles where those are quicker than shifts.

.include "include/vector.inc"

// Rotates each word of d left by `bits`. Clobbers t below AVX-512.
.macro rotate bits, d, t
    .if Isa == Sse2 && \bits == 16
        pshuflw $0xb1, \d, \d
        pshufhw $0xb1, \d, \d
    .elseif Isa > Sse2 && Isa < Avx512 && \bits % 8 == 0
        vop     pshufb, Rotation\bits(%rip), \d, \d
    .else
        vrol32  \bits, \d, \t
    .endif
.endm

constants
Rotation8:
    .rept 2
        .byte 3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14
    .endr
Rotation16:
    .rept 2
        .byte 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13
    .endr
