// ChaCha with one block in each 32-bit lane. With only sixteen registers, words 8 and 9 take turns with 10 and 11: a
// quarter-round needs its word of that row last, and is done with it early.
//
// A set has four chains of dependent instructions, which fill only half the pipes of a core whose vectors have a latency
// of two, such as a Zen 5. AVX-512 needs no scratch for the rounds, so its registers hold two sets exactly.
//
// Kernels: sse2-lanes-4, ssse3-lanes-4, avx2-lanes-8, and avx512-lanes-8, -16 and -32.

.include "include/matrix_lanes.inc"
.include "chacha/rotation.inc"

// Runs the macro `with` on the two words that start in the frame, and the two whose registers they share.
.macro parked_words with
    \with   10, 11, 8, 9
.endm

// a += b and d = (d ^ a) <<< bits, and the same on e, f and h. Clobbers T and U below AVX-512.
.macro two_steps bits, a, b, d, e, f, h
    vop     paddd, \b, \a, \a
    vop     paddd, \f, \e, \e
    vxor    \a, \d, \d
    vxor    \e, \h, \h
    rotate  \bits, \d, T
    rotate  \bits, \h, U
.endm

// Quarter-rounds on the words with the letter x and the numbers a to d and e to h. Clobbers T and U below AVX-512.
.macro two_quarter_rounds x, a, b, c, d, e, f, g, h
    two_steps 16, \x\a, \x\b, \x\d, \x\e, \x\f, \x\h
    two_steps 12, \x\c, \x\d, \x\b, \x\g, \x\h, \x\f
    two_steps 8, \x\a, \x\b, \x\d, \x\e, \x\f, \x\h
    two_steps 7, \x\c, \x\d, \x\b, \x\g, \x\h, \x\f
.endm

// A round on the columns, and one on the diagonals, of the sets with these `letters`. Clobbers T and U below AVX-512.
.macro double_round letters:vararg
    .irp x, \letters
        two_quarter_rounds \x, 0, 4, 8, 12, 1, 5, 9, 13
        trade   8, 9, 10, 11
        two_quarter_rounds \x, 2, 6, 10, 14, 3, 7, 11, 15
    .endr
    .irp x, \letters
        two_quarter_rounds \x, 0, 5, 10, 15, 1, 6, 11, 12
        trade   10, 11, 8, 9
        two_quarter_rounds \x, 2, 7, 8, 13, 3, 4, 9, 14
    .endr
.endm

kernel chacha_sse2_lanes_4,    Sse2,   16
kernel chacha_ssse3_lanes_4,   Ssse3,  16
kernel chacha_avx2_lanes_8,    Avx2,   32
kernel chacha_avx512_lanes_8,  Avx512, 32
kernel chacha_avx512_lanes_16, Avx512, 64
kernel chacha_avx512_lanes_32, Avx512, 64, 2
