// CAST-128 and CAST-256 in constant time, with AVX-512 VBMI.

.include "cast/word_sliced.inc"

word_kernel cast128_avx512_vbmi_64, Avx512, 2, 4
word_kernel cast256_avx512_vbmi_64, Avx512, 4, 4
