// Serpent with S-box circuits of two-input gates.

.include "serpent/word_sliced.inc"

kernel serpent_sse2_sliced_8,  Sse2, 16, 2
kernel serpent_avx_sliced_8,   Avx,  16, 2
kernel serpent_avx2_sliced_8,  Avx2, 32, 1
kernel serpent_avx2_sliced_16, Avx2, 32, 2
