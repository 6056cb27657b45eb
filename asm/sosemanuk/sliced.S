// Sosemanuk with an S-box circuit of two-input gates.

.include "sosemanuk/keystream.inc"

kernel sosemanuk_sse2_sliced_1, Sse2
kernel sosemanuk_avx_sliced_1,  Avx
