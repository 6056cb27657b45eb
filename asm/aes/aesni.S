// AES with AES-NI.

.include "aes/instructions.inc"

kernel aes_ssse3_aesni_8, Ssse3, 16
kernel aes_avx_aesni_8,   Avx,   16
