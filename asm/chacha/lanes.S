// ChaCha with one block in each 32-bit lane. With only sixteen registers, words 8 and 9 take turns with 10 and 11: a
// quarter-round needs its word of that row last, and is done with it early.
//
// Kernels: sse2-lanes-4, ssse3-lanes-4, avx2-lanes-8, and avx512-lanes-8, -16 and -32.

.include "include/matrix_lanes.inc"
.include "chacha/step.inc"

// Runs the macro `with` on the two words that start in the frame, and the two whose registers they share.
.macro parked_words with
    \with   10, 11, 8, 9
.endm

// `step` on the words numbered a, b and d of each set. Clobbers T below AVX-512.
.macro step_each a, b, d, bits
    step    X\a, X\b, X\d, \bits, T
    .if Sets == 2
        step    Y\a, Y\b, Y\d, \bits, none
    .endif
.endm

// Quarter-rounds on the words numbered a to d and e to h, interleaved. Clobbers T below AVX-512.
.macro two_quarter_rounds a, b, c, d, e, f, g, h
    step_each \a, \b, \d, 16
    step_each \e, \f, \h, 16
    step_each \c, \d, \b, 12
    step_each \g, \h, \f, 12
    step_each \a, \b, \d, 8
    step_each \e, \f, \h, 8
    step_each \c, \d, \b, 7
    step_each \g, \h, \f, 7
.endm

// A round on the columns, and one on the diagonals. Clobbers T below AVX-512.
.macro double_round
    two_quarter_rounds 0, 4, 8, 12, 1, 5, 9, 13
    trade   8, 9, 10, 11
    two_quarter_rounds 2, 6, 10, 14, 3, 7, 11, 15
    two_quarter_rounds 0, 5, 10, 15, 1, 6, 11, 12
    trade   10, 11, 8, 9
    two_quarter_rounds 2, 7, 8, 13, 3, 4, 9, 14
.endm

kernel chacha_sse2_lanes_4,    Sse2,   16
kernel chacha_ssse3_lanes_4,   Ssse3,  16
kernel chacha_avx2_lanes_8,    Avx2,   32
kernel chacha_avx512_lanes_8,  Avx512, 32
kernel chacha_avx512_lanes_16, Avx512, 64
kernel chacha_avx512_lanes_32, Avx512, 64, 2
