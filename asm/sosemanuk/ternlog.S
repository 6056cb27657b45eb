// Sosemanuk with an S-box circuit of `vpternlog`.

.include "sosemanuk/keystream.inc"

kernel sosemanuk_avx512_ternlog_1, Avx512
