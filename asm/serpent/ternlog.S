// Serpent with S-box circuits of `vpternlog`.

.include "serpent/word_sliced.inc"

kernel serpent_avx512_ternlog_8,  Avx512, 32, 1
kernel serpent_avx512_ternlog_32, Avx512, 64, 2
