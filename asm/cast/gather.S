// CAST with AVX2 gathers for its lookups (Götzfried and Müller). It leaks through the cache.
//
// Kernels: avx2-gather-32 of CAST-128, and avx2-gather-16 of CAST-256.

.include "cast/word_sliced.inc"
.include "include/word_lookup.inc"

// target ^= f(source), in every set. Reads the subkey at `key` from Schedule, and Tables.
// Clobbers %eax, X0 to X4 and V13 to V15.
.macro add_f source, target, key, ops:vararg
    add_vector_f \source, \target, \key, \ops
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r10, the frame at LoopAt, and what `add_f` does.
.macro rounds
    cast_rounds {tables}, %r10
.endm

word_kernel cast128_avx2_gather_32, Avx2, 2, 4, BigEndian
word_kernel cast256_avx2_gather_16, Avx2, 4, 2, BigEndian
