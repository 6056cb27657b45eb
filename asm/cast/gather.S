// CAST-128 and CAST-256 with AVX2 gathers.

.include "cast/word_sliced.inc"

word_kernel cast128_avx2_gather_32, Avx2, 2, 4
word_kernel cast256_avx2_gather_16, Avx2, 4, 2
