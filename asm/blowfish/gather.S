// Blowfish with AVX2 gathers for its lookups (Kivilinna; Götzfried and Müller). It leaks through the cache.
//
// Kernel, in both byte orders: avx2-gather-32.

.include "blowfish/word_sliced.inc"
.include "include/word_lookup.inc"

// target ^= F(source), in every set. Reads Tables. Clobbers X1 and V13 to V15.
.macro add_f source, target
    each_set vector_f, \source, \target
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set. Clobbers %r10, %r11, X0, X1 and V13 to V15.
.macro rounds
    vector_rounds
.endm

word_kernel blowfish_be_avx2_gather_32, Avx2, 2, 4, BigEndian
word_kernel blowfish_le_avx2_gather_32, Avx2, 2, 4, LittleEndian
