// Twofish with AVX2 gathers.

.include "twofish/word_sliced.inc"

word_kernel twofish_avx2_gather_16, Avx2, 4, 2
