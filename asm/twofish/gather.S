// Twofish with AVX2 gathers for its lookups (Kivilinna; Götzfried and Müller). It leaks through the cache.
//
// Kernel: avx2-gather-16.

.include "twofish/word_sliced.inc"
.include "include/word_lookup.inc"

// A round on every set, from words a and b into c and d. Reads the subkeys at `key` from Keys, Tables and Decrypt.
// Clobbers X0 to X2 and V13 to V15.
.macro round a, b, c, d, key
    each_set vector_round, \a, \b, \c, \d, \key
.endm

word_kernel twofish_avx2_gather_16, Avx2, 4, 2, LittleEndian
