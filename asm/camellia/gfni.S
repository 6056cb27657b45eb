// Camellia with GFNI, which inverts each byte and applies a matrix to it in one instruction.
//
// Kernels: avx2-gfni-32, avx512-gfni-32 and avx512-gfni-64, which have their body and prototypes in byte_sliced.inc,
// and avx-gfni-1, avx2-gfni-2, avx512-gfni-1 and avx512-gfni-4, which have their body in single.inc.

.include "camellia/gfni_rounds.inc"

kernel camellia_avx2_gfni_32,   Avx2
kernel camellia_avx512_gfni_32, Avx512, 32, pairs=1
kernel camellia_avx512_gfni_64, Avx512, pairs=1

.include "camellia/single.inc"

// Points Maps at the constants. Clobbers nothing.
.macro prepare
    find_maps
.endm

// As single.inc describes. Each map's matrix fills a vector, after the 64 bytes of its tables for `pshufb`.
.macro convert x, maps
    vgf2p8affineqb $0, \maps+2*64(Maps), \x, V1
    vgf2p8affineqb $0, \maps+64(Maps), \x, \x
    xor_and S4Bytes(%rip), V1, \x
.endm

// As single.inc describes. Each instruction has another map for each half, and the maps' constants are summed already.
.macro sum_terms
    vxor    {gfni_constant}(Maps), Target, Target
    .irp n, 1, 2, 3
        vgf2p8affineinvqb $0, {after_inversion}+64*(\n-1)(Maps), Source, V\n
    .endr
    .irp n, 1, 2, 3
        vpshufb {gfni_terms}+64*(\n-1)(Maps), V\n, V\n
    .endr
    vxor3   V2, V3, V1
.endm

name_single_registers Avx
single_functions camellia_avx_gfni_1
two_rounds_function camellia_avx_gfni_1_two_rounds

name_single_registers Avx2
single_functions camellia_avx2_gfni_2, width=2

name_single_registers Avx512, 16
single_functions camellia_avx512_gfni_1
two_rounds_function camellia_avx512_gfni_1_two_rounds

name_single_registers Avx512
single_functions camellia_avx512_gfni_4, width=4
