// SHA-256 and SHA-512 of one message, all in general registers.

.include "sha2/single.inc"

scalar_kernel sha256_x64_scalar_1, 4
scalar_kernel sha512_x64_scalar_1, 8
