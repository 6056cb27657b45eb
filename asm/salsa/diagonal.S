// Salsa20 with a block in each 128-bit lane. Each vector is a diagonal of the matrix (Joseph and others):
//   A = words 0, 5, 10, 15    B = words 4, 9, 14, 3    C = words 8, 13, 2, 7    D = words 12, 1, 6, 11
// For nine blocks, three sets in zmm registers beat eight lanes interleaved with a diagonal pair, by llvm-mca's Zen 4.
//
// Kernels: sse2-diagonal-1, avx-diagonal-1, avx2-diagonal-2, -4 and -6, and avx512-diagonal-1, -4, -8 and -12.

.include "include/matrix_diagonals.inc"
.include "include/word_blends.inc"
.include "salsa/step.inc"

// Each lane of d = words i, j, k and l of Matrix. Clobbers B0 and C0.
.macro load_four i, j, k, l, d
    load_two \i, \j, \d
    load_two \k, \l, B0
    vop     punpcklqdq, B0, \d, \d
.endm

// Loads the diagonals of each of `sets` from Matrix, and adds each block's number to its counter. Clobbers T0 to T3.
.macro start sets:vararg
    load_four 0, 5, 10, 15, A0
    load_four 12, 1, 6, 11, D0
    load_two 8, 9, T0
    load_two 4, 13, T1
    load_four 14, 3, 2, 7, T2
    .irp n, \sets
        .if \n
            vmove   A0, A\n
            vmove   D0, D\n
        .endif
        .if Width > 1
            vop     paddq, BlockNumbers+\n*VectorBytes(%rip), T0, T3
            vop     punpckldq, T1, T3, T3
        .else
            vop     punpckldq, T1, T0, T3
        .endif
        vsame   pshufd, $0xc9, T3, T3 // From words 8, 4, 9 and 13 to 4, 9, 8 and 13.
        vop     punpcklqdq, T2, T3, B\n
        vop     punpckhqdq, T2, T3, C\n
    .endr
.endm

// `step` on the diagonals with the letters x, a and b, in each of `sets`. Clobbers T0 and T1.
.macro step_each x, a, b, bits, sets:vararg
    .irp n, \sets
        step    \x\n, \a\n, \b\n, \bits, T0, T1
    .endr
.endm

// A round on each of `sets`, with b and d the letters of its second and fourth diagonals. It then rotates their words,
// and C's, so that the next round, with b and d exchanged, takes rows for columns. Clobbers T0 and T1.
.macro round b, d, sets:vararg
    step_each \b, A, \d, 7, \sets
    step_each C, \b, A, 9, \sets
    step_each \d, C, \b, 13, \sets
    step_each A, \d, C, 18, \sets
    .irp n, \sets
        vsame   pshufd, $0x93, \b\n, \b\n
        vsame   pshufd, $0x39, \d\n, \d\n
        vsame   pshufd, $0x4e, C\n, C\n
    .endr
.endm

// Two rounds on each of `sets`. Clobbers T0 and T1.
.macro double_round sets:vararg
    round   B, D, \sets
    round   D, B, \sets
.endm

// Turns the diagonals of set n into rows. Clobbers T0 to T3.
.macro to_rows n
    blend_words OddWords, D\n, A\n, T0
    blend_words OddWords, A\n, B\n, T1
    blend_words OddWords, B\n, C\n, T2
    blend_words OddWords, C\n, D\n, T3
    blend_words HighWords, T2, T0, A\n
    blend_words HighWords, T3, T1, B\n
    blend_words HighWords, T0, T2, C\n
    blend_words HighWords, T1, T3, D\n
.endm

kernel salsa_sse2_diagonal_1,    Sse2,   16, 0
kernel salsa_avx_diagonal_1,     Avx,    16, 0
kernel salsa_avx2_diagonal_2,    Avx2,   32, 0
kernel salsa_avx2_diagonal_4,    Avx2,   32, 0, 1
kernel salsa_avx2_diagonal_6,    Avx2,   32, 0, 1, 2
kernel salsa_avx512_diagonal_1,  Avx512, 16, 0
kernel salsa_avx512_diagonal_4,  Avx512, 64, 0
kernel salsa_avx512_diagonal_8,  Avx512, 64, 0, 1
kernel salsa_avx512_diagonal_12, Avx512, 64, 0, 1, 2
