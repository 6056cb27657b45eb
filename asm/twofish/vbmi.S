// Twofish in constant time, with AVX-512 VBMI.

.include "twofish/word_sliced.inc"

word_kernel twofish_avx512_vbmi_64, Avx512, 4, 4
