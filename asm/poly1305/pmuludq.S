// Poly1305 on 32-bit multipliers, in five limbs of 26 bits. One group's products are below 2^57 in each column.
//
// Kernels: sse2-pmuludq-2, avx2-pmuludq-4 and avx512-pmuludq-8.

.set Limbs, 5
.set Bits,  26

.include "poly1305/lanes.inc"

// As the header of lanes.inc says.
.macro clear
    .irp t, 0, 1, 2, 3, 4
        vxor    %xmm\t, %xmm\t, %xmm\t
    .endr
.endm

// As the header of lanes.inc says.
.macro multiply_add i, t
    vop     pmuludq, T, M\i, U
    vop     paddq, U, A\t, A\t
.endm

// Each column is whole already. Emits no code.
.macro gather
.endm

// Moves all but the low 26 bits of A<from> to A<to>, and leaves those bits in `kept`. Clobbers T.
.macro carry_limb from, to, kept
    vop     psrlq, $Bits, A\from, T
    vand    LimbMask, A\from, \kept
    vop     paddq, T, \to, \to
.endm

// As the header of lanes.inc says. Two chains interleave, as in Bernstein and Schwabe's "NEON crypto".
.macro carry
    carry_limb 3, A4, A3
    carry_limb 0, A1, A0
    carry_limb 4, A0, M4
    vop     psllq, $2, T, T
    vop     paddq, T, A0, A0
    carry_limb 1, A2, M1
    carry_limb 2, A3, M2
    carry_limb 0, M1, M0
    carry_limb 3, M4, M3
.endm

kernel poly1305_sse2_pmuludq_2,   Sse2
kernel poly1305_avx2_pmuludq_4,   Avx2
kernel poly1305_avx512_pmuludq_8, Avx512
