// The one operation of Salsa20, and the registers that its kernels share.

.include "include/vector.inc"

.set Matrix, %rdi
.set Output, %rsi
.set Input,  %rdx
.set Blocks, %rcx
.set Rounds, %eax

.set CounterAt, 8*4 // Words 8 and 9 of the matrix are the block counter.

// x ^= (a + b) <<< bits, in each word. Clobbers t, and u below AVX-512.
.macro step x, a, b, bits, t, u
    vop     paddd, \a, \b, \t
    .if Isa == Avx512
        vprold  $\bits, \t, \t
    .else
        vop     psrld, $32-\bits, \t, \u
        vop     pslld, $\bits, \t, \t
        vxor    \u, \x, \x
    .endif
    vxor    \t, \x, \x
.endm

// The quarter-round on each word of a to d, in place. Clobbers t, and u below AVX-512.
.macro quarter_round a, b, c, d, t, u
    step    \b, \a, \d, 7, \t, \u
    step    \c, \b, \a, 9, \t, \u
    step    \d, \c, \b, 13, \t, \u
    step    \a, \d, \c, 18, \t, \u
.endm

// Stores x XOR the vector at `offset` from Input, at `offset` from Output. Clobbers x, and t, which only SSE needs.
.macro emit x, offset, t
    .if Isa >= Avx
        vxor    \offset(Input), \x, \x
    .else
        movdqu  \offset(Input), \t
        pxor    \t, \x
    .endif
    vstore  \x, \offset(Output)
.endm
