// SHA-256 and SHA-512 of one message, with the message schedule in vectors.

.include "sha2/single.inc"

vector_kernel sha256_avx2_schedule_1,   4, Avx2
vector_kernel sha512_avx2_schedule_1,   8, Avx2
vector_kernel sha512_avx512_schedule_1, 8, Avx512
