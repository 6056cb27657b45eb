// AES with AES-NI, a block to a register. instructions.inc has the body, and the prototypes of the functions.
//
// Kernels: ssse3-aesni-8 and avx-aesni-8.

.include "aes/instructions.inc"

kernel aes_ssse3_aesni_8, Ssse3, 16
kernel aes_avx_aesni_8,   Avx,   16
