// The rotations of BLAKE2, which Argon2 shares. The including file sets WordBytes.

.include "include/hash_words.inc"

// x = (x ^ y), rotated right by `bits` in each word. Clobbers t, unless that is whole bytes or there is AVX-512.
.macro xor_and_rotate y, bits, x, t
    vxor    \y, \x, \x
    .if \bits == 32
        vsame   pshufd, $0xb1, \x, \x
    .elseif Isa == Avx512
        words   pror, $\bits, \x, \x
    .elseif \bits % 8 == 0
        vop     pshufb, ByteRotations+32*(WordBytes/4+\bits/8-2)(%rip), \x, \x
    .else
        words   psrl, $\bits, \x, \t
        .if \bits == 8*WordBytes-1
            words padd, \x, \x, \x // More ports add than shift.
        .else
            words psll, $8*WordBytes-\bits, \x, \x
        .endif
        vor     \t, \x, \x
    .endif
.endm

// Emits the operand of `pshufb` that rotates words of `size` bytes right by `bytes`, for two lanes.
.macro byte_rotation size, bytes
    .set Index, 0
    .rept 32
        .byte (Index & (16-\size)) + (Index+\bytes)%\size
        .set Index, Index+1
    .endr
.endm

constants
ByteRotations:
    byte_rotation 4, 1
    byte_rotation 4, 2
    byte_rotation 8, 2
    byte_rotation 8, 3
