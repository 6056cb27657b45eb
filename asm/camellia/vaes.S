// Byte-sliced Camellia with VAES in its S-boxes. byte_sliced.inc has the body, and the prototypes of the functions.
//
// Kernel: avx2-vaes-32.

.include "camellia/aes_rounds.inc"

// Runs `op`, aesenclast or aesdeclast, on V<n> with the key Zero. Clobbers nothing.
.macro aes_last_round op, n
    v\op    Zero, V\n, V\n
.endm

kernel camellia_avx2_vaes_32, Avx2
