// Camellia with GFNI, which does an S-box in two instructions: the filter before the inversion, and then
// the inversion with the filter after it.
//
// Kernels: avx2-gfni-32, avx512-gfni-32 and avx512-gfni-64, which have their body and prototypes in byte_sliced.inc,
// and avx-gfni-1 and avx2-gfni-2, which have their body in single.inc.

.include "camellia/byte_sliced.inc"

.set SboxesShiftRows, 0

// The constants of the filters after the inversion. s2 and s3 are s1 rotated left by one bit and by seven.
.set Post1_constant, {post_constant}
.set Post2_constant, ((Post1_constant << 1) | (Post1_constant >> 7)) & 0xff
.set Post3_constant, ((Post1_constant << 7) | (Post1_constant >> 1)) & 0xff

// Names five vectors, and fills them from Filters with the matrices before s1 to s3 and before s4, then after s1 and
// s4, s2 and s3. Clobbers nothing.
.macro load_sbox_constants
    .set Pre1,  V10
    .set Pre4,  V11
    .set Post1, V12
    .set Post2, V13
    .set Post3, V14
    vpbroadcastq {gfni}(Filters), Pre1
    vpbroadcastq {gfni}+8(Filters), Pre4
    vpbroadcastq {gfni}+16(Filters), Post1
    vpbroadcastq {gfni}+24(Filters), Post2
    vpbroadcastq {gfni}+32(Filters), Post3
.endm

// An S-box on x, in place, by the matrices `pre` and `post`. Reads `<post>_constant`. Clobbers nothing.
.macro sbox x, pre, post
    vgf2p8affineqb ${pre_constant}, \pre, \x, \x
    vgf2p8affineinvqb $\post\()_constant, \post, \x, \x
.endm

// The S-boxes on the bytes V<a0> to V<a7> of a half, in place, whichever half is the `target`. Reads the five matrices.
// Clobbers nothing.
.macro substitute target, a0, a1, a2, a3, a4, a5, a6, a7
    sbox    V\a5, Pre1, Post3
    sbox    V\a0, Pre1, Post1
    sbox    V\a6, Pre4, Post1
    sbox    V\a1, Pre1, Post2
    sbox    V\a7, Pre1, Post1
    sbox    V\a2, Pre1, Post3
    sbox    V\a4, Pre1, Post2
    sbox    V\a3, Pre4, Post1
.endm

// The S-boxes on X6 and X7, in place. Reads the five matrices. Clobbers nothing.
.macro substitute_last_two
    sbox    X6, Pre4, Post1
    sbox    X7, Pre1, Post1
.endm

kernel camellia_avx2_gfni_32,   Avx2
kernel camellia_avx512_gfni_32, Avx512, 32
kernel camellia_avx512_gfni_64, Avx512

.include "camellia/single.inc"

// Points Maps at the constants. Clobbers nothing.
.macro prepare
    find_maps
.endm

// As single.inc describes. Each map's matrix fills a vector, after the 64 bytes of its tables for `pshufb`.
.macro convert x, maps
    vgf2p8affineqb $0, \maps+64+32(Maps), \x, V1
    vgf2p8affineqb $0, \maps+64(Maps), \x, \x
    vpand   S4Bytes(%rip), V1, V1
    vpxor   V1, \x, \x
.endm

// As single.inc describes. Each instruction has another map for each half, and the maps' constants are summed already.
.macro sum_terms
    vpxor   {gfni_constant}(Maps), Target, Target
    .irp n, 1, 2, 3
        vgf2p8affineinvqb $0, {after_inversion}+32*(\n-1)(Maps), Source, V\n
    .endr
    .irp n, 1, 2, 3
        vpshufb {gfni_terms}+32*(\n-1)(Maps), V\n, V\n
    .endr
    vpxor   V2, V1, V1
    vpxor   V3, V1, V1
.endm

name_single_registers Avx
single_functions camellia_avx_gfni_1
two_rounds_function camellia_avx_gfni_1_two_rounds

name_single_registers Avx2
single_functions camellia_avx2_gfni_2, width=2
