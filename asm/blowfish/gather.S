// Blowfish with AVX2 gathers.

.include "blowfish/word_sliced.inc"

.set BigEndian, 1
.set HasBmi2, 0
word_kernel blowfish_be_avx2_gather_32, Avx2, 2, 4

.set BigEndian, 0
.set HasBmi2, 0
word_kernel blowfish_le_avx2_gather_32, Avx2, 2, 4
