// Sosemanuk with an S-box circuit of two-input gates. keystream.inc has the body, and the prototype of the functions.
//
// Kernels: sse2-sliced-1 and avx-sliced-1.

.include "sosemanuk/keystream.inc"
.include "serpent/binary_circuits.inc"

kernel sosemanuk_sse2_sliced_1, Sse2, binary_sbox_2
kernel sosemanuk_avx_sliced_1,  Avx,  binary_sbox_2
