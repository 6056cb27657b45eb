// Serpent with S-box circuits of two-input gates. word_sliced.inc has the body, and the prototypes of the functions.
//
// Kernels: sse2-sliced-8, avx-sliced-8, avx2-sliced-8 and avx2-sliced-16.

.include "serpent/word_sliced.inc"
.include "serpent/binary_circuits.inc"

kernel serpent_sse2_sliced_8,  Sse2, 16, 2, binary
kernel serpent_avx_sliced_8,   Avx,  16, 2, binary
kernel serpent_avx2_sliced_8,  Avx2, 32, 1, binary
kernel serpent_avx2_sliced_16, Avx2, 32, 2, binary
