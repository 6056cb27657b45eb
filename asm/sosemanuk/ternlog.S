// Sosemanuk with an S-box circuit of `vpternlog`. keystream.inc has the body, and the prototype of the function.
//
// Kernel: avx512-ternlog-1.

.include "sosemanuk/keystream.inc"
.include "serpent/ternary_circuits.inc"

kernel sosemanuk_avx512_ternlog_1, Avx512, ternary_sbox_2
