// CAST in constant time for one block or a few, with AVX-512 and a word in each lane.
//
// Kernels, of CAST-128 and of CAST-256: avx512-vpermt2d-1, which also has key set-up, and avx512-vpermt2d-16.

.include "cast/word_sliced.inc"
.include "include/word_permutes.inc"

.set Tables, %r10

.include "cast/vpermt2d_keys.inc"

// target ^= f(source), in the one set. Reads the subkey at `key` from Schedule. Clobbers X0 and what `permuted_lookups`
// does.
.macro add_f source, target, key, op0, op1, op2, op3
    vpbroadcastd \key(Schedule), X0
    word_op \op0, Word\source\()_0, X0, X0
    vprolvd \key+RotationAt(Schedule){1to16}, X0, X0
    permuted_lookups X0, \op1, \op2, \op3
    xor_word 0, \target, V8
.endm

// Encrypts the set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r9 to %r11, the frame at LoopAt, V13 to V15 and what `add_f` does.
.macro rounds
    load_address {tables}, Tables
    load_index_bits
    looped_rounds
.endm

one_set_kernel cast128_avx512_vpermt2d_1,  2, 1,  BigEndian
one_set_kernel cast128_avx512_vpermt2d_16, 2, 16, BigEndian
one_set_kernel cast256_avx512_vpermt2d_1,  4, 1,  BigEndian
one_set_kernel cast256_avx512_vpermt2d_16, 4, 16, BigEndian
