// Blowfish in constant time for one block or a few, with AVX-512 and a word in each lane.
//
// Kernels, in both byte orders: avx512-vpermt2d-1, which also serves key set-up, and avx512-vpermt2d-16.

.include "blowfish/word_sliced.inc"
.include "include/word_permutes.inc"

.set Tables, %r10

// target ^= F(source), in the one set. Reads and clobbers what `permuted_lookups` does.
.macro add_f source, target
    permuted_lookups Word\source\()_0, add, xor, add
    xor_word 0, \target, V8
.endm

// Encrypts the set under Schedule, or decrypts it if Decrypt is set. Clobbers Tables, %r11, X0, V7 to V15 and %k1 to %k3.
.macro rounds
    mov     Schedule, Tables
    load_index_bits
    looped_rounds
    swap_halves
.endm

one_set_kernel blowfish_be_avx512_vpermt2d_1,  2, 1,  BigEndian
one_set_kernel blowfish_le_avx512_vpermt2d_1,  2, 1,  LittleEndian
one_set_kernel blowfish_be_avx512_vpermt2d_16, 2, 16, BigEndian
one_set_kernel blowfish_le_avx512_vpermt2d_16, 2, 16, LittleEndian
