// AES with VAES.

.include "aes/instructions.inc"

kernel aes_avx2_vaes_16,   Avx2,   32
kernel aes_avx512_vaes_32, Avx512, 64
