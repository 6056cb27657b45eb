// One block of Twofish in constant time, with AVX-512 VBMI and GFNI. The keyed S-boxes fill V16 to V31. All eight bytes
// go through each of them, and masks keep the right results.
//
// Kernel: avx512-vpermi2b-1.

.include "twofish/single.inc"

// Loads the S-boxes from Schedule into %zmm16 to %zmm31, and the matrices for {5b} and {ef} into V15. Clobbers nothing.
.macro prepare
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        vmovdqa64 {sboxes}+64*(\n-16)(Schedule), %zmm\n
    .endr
    vmovdqa Matrices(%rip), V15
.endm

// Adds S-box `number`, whose quarters are %zmm<q0> to %zmm<q3>, to V5 in the bytes that meet it. The bytes are in %zmm3,
// and V4 is all ones where their top bit is set. Clobbers V6 and V7.
.macro substitute number, q0, q1, q2, q3
    vmovdqa64 %zmm3, %zmm6
    vmovdqa64 %zmm3, %zmm7
    vpermi2b %zmm\q1, %zmm\q0, %zmm6
    vpermi2b %zmm\q3, %zmm\q2, %zmm7
    vpternlogd $0xd8, V4, V7, V6 // V4 ? V7 : V6
    .if \number == 0
        vpand   SboxBytes(%rip), V6, V5
    .else
        vpternlogd $0x78, SboxBytes+16*\number(%rip), V6, V5 // V5 ^ (V6 & mask)
    .endif
.endm

// As single.inc describes. The S-boxes' results stand in both halves of V5, for their products with the two factors.
// Reads V15 and up.
.macro both_g
    vpshufd $0x88, Source, V3
    vpxor   V4, V4, V4
    vpcmpgtb V3, V4, V4
    substitute 0, 16, 17, 18, 19
    substitute 1, 20, 21, 22, 23
    substitute 2, 24, 25, 26, 27
    substitute 3, 28, 29, 30, 31
    vgf2p8affineqb $0, V15, V5, V6
    vpshufb Terms(%rip), V5, G
    vpshufb Terms+16(%rip), V6, V4
    vpshufb Terms+32(%rip), V6, V5
    vpshufb Terms+48(%rip), V6, V6
    vpxor   V4, G, G
    vxor3   V5, V6, G
.endm

// The shuffle for one term of each row of the MDS matrix. Each argument is an S-box, plus 8 for its product with {ef}.
// Emits only data.
.macro term row0, row1, row2, row3
    .irp second, 0, 0, 1, 1
        .irp entry, \row0, \row1, \row2, \row3
            .byte ((\entry) & 8) + 4*\second + (\entry+3*\second) % 4
        .endr
    .endr
.endm

name_registers Avx512, 16
single_functions twofish_avx512_vpermi2b_1

constants
Matrices: .quad {times_5b}, {times_ef}
// The bytes that meet each S-box. The second word is rotated, so it gives the byte below.
SboxBytes:
    .irp sbox, 0, 1, 2, 3
        .rept 2
            .long 0xff << (8*\sbox), 0xff << (8*((\sbox+3) % 4))
        .endr
    .endr
// The rows are (01 ef 5b 5b), (5b ef ef 01), (ef 5b 01 ef) and (ef 01 ef 5b). The first term has the factor {01}.
Terms:
    term    0, 3, 2, 1
    term    8+1, 0, 8+0, 8+0
    term    2, 8+1, 1, 8+2
    term    3, 8+2, 8+3, 3
