// ChaCha with a block in each 128-bit lane, as rows.inc describes.
//
// Kernels: ssse3-diagonal-1 and -2, avx2-diagonal-2, -4 and -6, and avx512-diagonal-2, -4, -8 and -12.

.include "chacha/rows.inc"

// Emits no code.
.macro after_step
.endm

kernel chacha_ssse3_diagonal_1,   Ssse3,  16, 0
kernel chacha_ssse3_diagonal_2,   Ssse3,  16, 0, 1
kernel chacha_avx2_diagonal_2,    Avx2,   32, 0
kernel chacha_avx2_diagonal_4,    Avx2,   32, 0, 1
kernel chacha_avx2_diagonal_6,    Avx2,   32, 0, 1, 2
kernel chacha_avx512_diagonal_2,  Avx512, 32, 0
kernel chacha_avx512_diagonal_4,  Avx512, 64, 0
kernel chacha_avx512_diagonal_8,  Avx512, 64, 0, 1
kernel chacha_avx512_diagonal_12, Avx512, 64, 0, 1, 2
