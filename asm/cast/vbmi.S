// CAST in constant time, with AVX-512 VBMI. The secret rotation needs whole words, so byte planes exist only for the
// lookups.
//
// Kernel, of CAST-128 and of CAST-256: avx512-vbmi-64.

.include "cast/word_sliced.inc"
.include "include/byte_planes.inc"

// X<set> = (the mask in X4 `op0` word `source` of the set), rotated as the subkey at `key` from Schedule says.
// Clobbers nothing.
.macro mask_and_rotate set, source, key, op0
    word_op \op0, Word\source\()_\set, X4, X\set
    vprolvd \key+RotationAt(Schedule){1to16}, X\set, X\set
.endm

// XORs X<set> into word `target` of the set. Clobbers nothing.
.macro add_result set, target
    xor_word \set, \target, X\set
.endm

// target ^= f(source), in all four sets. Reads the subkey at `key` from Schedule, and Tables.
// Clobbers X0 to X4, V24 to V31 and %k1 to %k4.
.macro add_f source, target, key, op0, op1, op2, op3
    vbroadcast32 \key(Schedule), X4
    each_set mask_and_rotate, \source, \key, \op0
    words_to_planes X0, X1, X2, X3
    lookup_planes X0, X1, X2, X3, \op1, \op2, \op3
    planes_to_words V24, V25, V26, V27, X0, X1, X2, X3
    each_set add_result, \target
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r10, the frame at LoopAt, and what `add_f` does.
.macro rounds
    cast_rounds {planes}, %r10
.endm

word_kernel cast128_avx512_vbmi_64, Avx512, 2, 4, BigEndian
word_kernel cast256_avx512_vbmi_64, Avx512, 4, 4, BigEndian
