// CAST in constant time, with AVX-512 VBMI. The secret rotation needs whole words, so byte planes exist only for the
// lookups.
//
// Kernel, of CAST-128 and of CAST-256: avx512-vbmi-64.

.include "cast/word_sliced.inc"
.include "include/byte_planes.inc"

// x = (the mask in X4 `op0` `word`), rotated as the subkey at `key` from Schedule says. Clobbers nothing.
.macro mask_and_rotate word, x, key, op0
    word_op \op0, \word, X4, \x
    vprolvd \key+RotationAt(Schedule){1to16}, \x, \x
.endm

// target ^= f(source), in the sets a to d. Reads the mask in X4, the subkey at `key` from Schedule, and Tables.
// Clobbers X0 to X3, V24 to V31 and %k1 to %k4.
.macro batch_f a, b, c, d, source, target, key, op0, op1, op2, op3
    mask_and_rotate Word\source\()_\a, X0, \key, \op0
    mask_and_rotate Word\source\()_\b, X1, \key, \op0
    mask_and_rotate Word\source\()_\c, X2, \key, \op0
    mask_and_rotate Word\source\()_\d, X3, \key, \op0
    words_to_planes X0, X1, X2, X3
    lookup_planes X0, X1, X2, X3, \op1, \op2, \op3
    planes_to_words V24, V25, V26, V27, X0, X1, X2, X3
    xor_word \a, \target, X0
    xor_word \b, \target, X1
    xor_word \c, \target, X2
    xor_word \d, \target, X3
.endm

// target ^= f(source), in every batch. Reads the subkey at `key` from Schedule. Clobbers X4 and what `batch_f` does.
.macro add_f source, target, key, op0, op1, op2, op3
    vbroadcast32 \key(Schedule), X4
    each_batch batch_f, \source, \target, \key, \op0, \op1, \op2, \op3
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r9 to %r11, the frame at LoopAt, and what `add_f` does.
.macro rounds
    cast_rounds {planes}, %r10
.endm

word_kernel cast128_avx512_vbmi_64, Avx512, 2, 4, BigEndian
word_kernel cast256_avx512_vbmi_64, Avx512, 4, 4, BigEndian
