// Salsa20 with one block in each 32-bit lane. With only sixteen registers, the diagonal's words 0 and 5 take turns with
// 10 and 15.
//
// Kernels: sse2-lanes-4, avx2-lanes-8, avx512-lanes-8 and avx512-lanes-16.

.include "include/matrix_lanes.inc"
.include "salsa/step.inc"

// Runs the macro `with` on the two words that start in the frame, and the two whose registers they share.
.macro parked_words with
    \with   10, 15, 0, 5
.endm

// Quarter-rounds on the words numbered a to d and e to h, interleaved. Clobbers T and U.
.macro two_quarter_rounds a, b, c, d, e, f, g, h
    step    X\b, X\a, X\d, 7, T, U
    step    X\f, X\e, X\h, 7, T, U
    step    X\c, X\b, X\a, 9, T, U
    step    X\g, X\f, X\e, 9, T, U
    step    X\d, X\c, X\b, 13, T, U
    step    X\h, X\g, X\f, 13, T, U
    step    X\a, X\d, X\c, 18, T, U
    step    X\e, X\h, X\g, 18, T, U
.endm

// A round on the columns, and one on the rows, of X0 to X15. Clobbers T and U.
.macro double_round only_set
    two_quarter_rounds 0, 4, 8, 12, 5, 9, 13, 1
    trade   0, 5, 10, 15
    two_quarter_rounds 10, 14, 2, 6, 15, 3, 7, 11
    two_quarter_rounds 10, 11, 8, 9, 15, 12, 13, 14
    trade   10, 15, 0, 5
    two_quarter_rounds 0, 1, 2, 3, 5, 6, 7, 4
.endm

kernel salsa_sse2_lanes_4,    Sse2,   16
kernel salsa_avx2_lanes_8,    Avx2,   32
kernel salsa_avx512_lanes_8,  Avx512, 32
kernel salsa_avx512_lanes_16, Avx512, 64
