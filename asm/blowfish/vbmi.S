// Blowfish in constant time, with AVX-512 VBMI. The words stay in byte planes from the first round to the last, and
// "set" n of a word is then its byte n.
//
// Kernel, in both byte orders: avx512-vbmi-64.

.include "blowfish/word_sliced.inc"
.include "include/byte_planes.inc"

.set Tables, %r10 // The S-boxes as byte planes.

// target ^= F(source), on planes. Reads Tables. Clobbers V24 to V29, V31 and %k1 to %k4.
.macro add_f source, target
    lookup_planes Word\source\()_0, Word\source\()_1, Word\source\()_2, Word\source\()_3, add, xor, add
    xor_word 0, \target, V24
    xor_word 1, \target, V25
    xor_word 2, \target, V26
    xor_word 3, \target, V27
.endm

// Turns word `word` of the four sets into planes, in place. Clobbers V30 and V31.
.macro to_planes word
    words_to_planes Word\word\()_0, Word\word\()_1, Word\word\()_2, Word\word\()_3
.endm

// Turns the planes a to d into words, in place. Clobbers V28 to V31.
.macro to_words a, b, c, d
    planes_to_words \a, \b, \c, \d, \a, \b, \c, \d
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers Tables, %r11, X0, V24 to V31 and %k1 to %k4.
.macro rounds
    lea     {planes}(Schedule), Tables
    to_planes 0
    to_planes 1
    looped_rounds
    to_words Word0_0, Word0_1, Word0_2, Word0_3
    to_words Word1_0, Word1_1, Word1_2, Word1_3
    swap_halves
.endm

word_kernel blowfish_be_avx512_vbmi_64, Avx512, 2, 4, BigEndian
word_kernel blowfish_le_avx512_vbmi_64, Avx512, 2, 4, LittleEndian
