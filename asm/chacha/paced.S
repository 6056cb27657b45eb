// The kernels of diagonal.S for the Zen 5. There a simple vector instruction takes two cycles while the schedulers are
// full, and otherwise one. The rounds are one long chain, which would fill them, so padding holds the front end back to
// a little less than the chain's own speed.
//
// Kernels: avx512-paced-4, -8 and -12.

.include "chacha/rows.inc"

// Makes a step last about four cycles, at eight instructions to a cycle. Clobbers nothing.
.macro after_step
    .fill 25, 1, 0x90 // Each is a `nop`.
.endm

kernel chacha_avx512_paced_4,  Avx512, 64, 0
kernel chacha_avx512_paced_8,  Avx512, 64, 0, 1
kernel chacha_avx512_paced_12, Avx512, 64, 0, 1, 2
