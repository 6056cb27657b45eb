// Blends of 32-bit words by integer instructions, since `shufps` is not on Intel's list for data-independent timing.

.include "include/vector.inc"

// Values of `which`: a bit for each word of a 128-bit lane.
.set OddWords,  0b1010
.set HighWords, 0b1100

// d = the words `which` of each lane of a, and the others of b. `d` must be neither. Clobbers nothing.
.macro blend_words which, a, b, d
    .if VectorBytes == 64
        vbroadcast128 Masks+4*(\which&4)(%rip), \d
        vpternlogd $0xac, \a, \b, \d // d ? a : b
    .elseif Isa >= Avx2
        vpblendd $17*\which, \a, \b, \d
    .elseif Isa == Avx
        vpblendw $(\which&2)*6+(\which&4)*12+(\which&8)*24, \a, \b, \d
    .else
        vxor    \a, \b, \d
        pand    Masks+4*(\which&4)(%rip), \d
        pxor    \b, \d
    .endif
.endm

constants
Masks:
    .long 0, -1, 0, -1 // OddWords
    .long 0, 0, -1, -1 // HighWords
