// AES with VAES, two or four blocks to a register. instructions.inc has the body, and the prototypes of the functions.
//
// Kernels: avx2-vaes-16 and avx512-vaes-32.

.include "aes/instructions.inc"

kernel aes_avx2_vaes_16,   Avx2,   32
kernel aes_avx512_vaes_32, Avx512, 64
