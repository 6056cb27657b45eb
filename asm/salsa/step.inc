// The one operation of Salsa20.

.include "include/vector.inc"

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
