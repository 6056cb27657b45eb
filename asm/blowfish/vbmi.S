// Blowfish in constant time, with AVX-512 VBMI.

.include "blowfish/word_sliced.inc"

.set BigEndian, 1
word_kernel blowfish_be_avx512_vbmi_64, Avx512, 2, 4

.set BigEndian, 0
word_kernel blowfish_le_avx512_vbmi_64, Avx512, 2, 4
