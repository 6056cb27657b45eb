// Byte-sliced Camellia with GFNI for its S-boxes.

.include "camellia/byte_sliced.inc"

kernel camellia_avx2_gfni_32,   Avx2,   ByGfni
kernel camellia_avx512_gfni_64, Avx512, ByGfni
