// Byte-sliced Camellia with VAES for its S-boxes.

.include "camellia/byte_sliced.inc"

kernel camellia_avx2_vaes_32, Avx2, ByVaes
