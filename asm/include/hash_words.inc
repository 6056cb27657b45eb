// Vectors of a hash's words, which have four or eight bytes. The including file sets WordBytes.

.include "include/vector.inc"

// `vop` on words of WordBytes bytes: the mnemonic `op` lacks its last letter. Clobbers nothing.
.macro words op, a, b, d
    .if WordBytes == 4
        vop     \op\()d, \a, \b, \d
    .else
        vop     \op\()q, \a, \b, \d
    .endif
.endm

// x = the word at `address`, in every lane. Reads WordBytes. Clobbers nothing.
.macro broadcast_word address, x
    .if WordBytes == 4
        vbroadcast32 \address, \x
    .elseif VectorBytes == 16
        movddup \address, \x
    .else
        vpbroadcastq \address, \x
    .endif
.endm

// Reverses the bytes of each word of x. Reads WordBytes. Clobbers nothing.
.macro swap_bytes x
    .if WordBytes == 4
        vop     pshufb, Swap32(%rip), \x, \x
    .else
        vop     pshufb, Swap64(%rip), \x, \x
    .endif
.endm

// Emits sixteen `bytes` of data four times, once for each lane.
.macro every_lane bytes:vararg
    .byte   \bytes, \bytes, \bytes, \bytes
.endm

constants
Swap32:     every_lane 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12
Swap64:     every_lane 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8
RotateByte: every_lane 1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 12, 13, 14, 15, 8
