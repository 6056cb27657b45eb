// Poly1305 on AVX-512's 52-bit multipliers, in limbs of 44, 44 and 42 bits. The low 52 bits of each of the nine products
// have an accumulator, and so has the rest, so that no product waits for another. A run leaves each column below 2^58.
//
// Kernel: avx512-ifma-8.

.set Limbs, 3
.set Bits,  44

.include "poly1305/lanes.inc"

// Names the accumulators of column t, by the limb of the multiplicand. Emits no code.
.macro name_column t, low1, low2, high0, high1, high2
    .set Low0_\t,  %zmm\t // It is A<t>.
    .set Low1_\t,  %zmm\low1
    .set Low2_\t,  %zmm\low2
    .set High0_\t, %zmm\high0
    .set High1_\t, %zmm\high1
    .set High2_\t, %zmm\high2
.endm

name_column 0, 16, 17, 18, 19, 20
name_column 1, 21, 22, 23, 24, 25
name_column 2, 26, 27, 28, 29, 30

// As the header of lanes.inc says.
.macro clear
    .irp n, 0, 1, 2, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
        vpxord  %xmm\n, %xmm\n, %xmm\n
    .endr
.endm

// As the header of lanes.inc says.
.macro multiply_add i, t
    vpmadd52luq T, M\i, Low\i\()_\t
    vpmadd52huq T, M\i, High\i\()_\t
.endm

// As the header of lanes.inc says. The last column's high part has the weight 2^140, which is 5 * 2^10.
.macro gather
    .irp t, 2, 0, 1
        vpaddq  High1_\t, High0_\t, High0_\t
        vpaddq  High2_\t, High0_\t, High0_\t
        vpaddq  Low1_\t, A\t, A\t
        vpaddq  Low2_\t, A\t, A\t
    .endr
    vpsllq  $10, High0_2, T
    vpsllq  $12, High0_2, U
    vpsllq  $8, High0_0, High0_0
    vpsllq  $8, High0_1, High0_1
    vpaddq  T, A0, A0
    vpaddq  High0_0, A1, A1
    vpaddq  High0_1, A2, A2
    vpaddq  U, A0, A0
.endm

// As the header of lanes.inc says. The limbs have room for all three carries at once.
.macro carry
    vpsrlq  $42, A2, T
    vpsrlq  $44, A0, U
    vpsrlq  $44, A1, V15
    vpandq  LimbMask, A0, M0
    vpandq  LimbMask, A1, M1
    vpandq  LastLimbMask(%rip){1to8}, A2, M2
    vpmadd52luq Five(%rip){1to8}, T, M0
    vpaddq  U, M1, M1
    vpaddq  V15, M2, M2
.endm

kernel poly1305_avx512_ifma_8, Avx512

constants
LastLimbMask: .quad (1<<42)-1
Five:         .quad 5
