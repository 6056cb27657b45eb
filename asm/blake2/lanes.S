// BLAKE2s and BLAKE2b with one message in each lane. The sixteen working words fill V0 to V15, and the four G functions
// of a half round go in step. Below AVX-512, V15 lends itself to the rotations that need a spare register.
//
// Kernels of BLAKE2s: ssse3-lanes-4, avx2-lanes-8, avx512-lanes-8 and avx512-lanes-16.
// Kernels of BLAKE2b: avx2-lanes-4 and avx512-lanes-8.
// Each also has the rounds of PBKDF2.

.include "include/blake_rotations.inc"
.include "include/hash_lanes.inc"

.set Iv, %r8

.set IsBigEndian, 0
.set DigestWords, 8
.set StateWords,  11

// Half of G on four sets of words: a0 to a3 are V0 to V3, and the others are named by their numbers. The first takes
// the message's word that is digit number `input` of `order`. Clobbers the spare word after the block.
.macro half_of_g order, input, first_bits, second_bits, b0, b1, b2, b3, c0, c1, c2, c3, d0, d1, d2, d3
    .irp n, 0, 1, 2, 3
        words   padd, ((\order>>(60-4*(\input+2*\n)))&15)*VectorBytes(Block), V\n, V\n
    .endr
    words   padd, V\b0, V0, V0
    words   padd, V\b1, V1, V1
    words   padd, V\b2, V2, V2
    words   padd, V\b3, V3, V3
    xor_and_rotate V0, \first_bits, V\d0
    xor_and_rotate V1, \first_bits, V\d1
    xor_and_rotate V2, \first_bits, V\d2
    xor_and_rotate V3, \first_bits, V\d3
    words   padd, V\d0, V\c0, V\c0
    words   padd, V\d1, V\c1, V\c1
    words   padd, V\d2, V\c2, V\c2
    words   padd, V\d3, V\c3, V\c3
    .set Lends, Isa != Avx512 && \second_bits % 8
    .if Lends
        vmove   V15, 16*VectorBytes(Block)
    .endif
    xor_and_rotate V\c0, \second_bits, V\b0, V15
    xor_and_rotate V\c1, \second_bits, V\b1, V15
    xor_and_rotate V\c2, \second_bits, V\b2, V15
    xor_and_rotate V\c3, \second_bits, V\b3, V15
    .if Lends
        vmove   16*VectorBytes(Block), V15
    .endif
.endm

// G on the sets of words that `half_of_g` takes, with eight inputs from number `input` on. Clobbers the spare word.
.macro g order, input, words:vararg
    .if WordBytes == 4
        half_of_g \order, \input, 16, 12, \words
        half_of_g \order, \input+1, 8, 7, \words
    .else
        half_of_g \order, \input, 32, 24, \words
        half_of_g \order, \input+1, 16, 63, \words
    .endif
.endm

// A round for each order of the message's words, which has a hexadecimal digit for each. Clobbers the spare word.
.macro rounds orders:vararg
    .irp order, \orders
        g       \order, 0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        g       \order, 8, 5, 6, 7, 4, 10, 11, 8, 9, 15, 12, 13, 14
    .endr
.endm

// As include/hash_lanes.inc asks. Clobbers the spare word, Iv, and V8 to V15.
.macro compress
    .if WordBytes == 4
        load_address {iv_s}, Iv
    .else
        load_address {iv_b}, Iv
    .endif
    .irp n, 12, 13, 14
        broadcast_word WordBytes*(\n-8)(Iv), V\n
        vload   (\n-4)*VectorBytes(State), V8
        vxor    V8, V\n, V\n
    .endr
    .irp n, 8, 9, 10, 11, 15
        broadcast_word WordBytes*(\n-8)(Iv), V\n
    .endr
    rounds  {sigma_0}, {sigma_1}, {sigma_2}, {sigma_3}, {sigma_4}, {sigma_5}, {sigma_6}, {sigma_7}, {sigma_8}, {sigma_9}
    .if WordBytes == 8
        rounds  {sigma_0}, {sigma_1}
    .endif
    finish_word 0, 8
    finish_word 1, 9
    finish_word 2, 10
    finish_word 3, 11
    finish_word 4, 12
    finish_word 5, 13
    finish_word 6, 14
    finish_word 7, 15
.endm

// V<low> = word `low` of the next chaining value, from the one at State. Clobbers V<high>.
.macro finish_word low, high
    vxor    V\high, V\low, V\low
    vload   \low*VectorBytes(State), V\high
    vxor    V\high, V\low, V\low
.endm

// As include/hash_lanes.inc asks. The low word carries if its top bit falls. Clobbers V8 to V10.
.macro count_block
    vload   8*VectorBytes(States), V8
    broadcast_word BlockLengths+2*WordBytes-8(%rip), V9
    words   padd, V8, V9, V9
    vstore  V9, 8*VectorBytes(States)
    vandn   V8, V9, V9
    words   psrl, $8*WordBytes-1, V9, V9
    vload   9*VectorBytes(States), V10
    words   padd, V9, V10, V10
    vstore  V10, 9*VectorBytes(States)
.endm

// Selects `isa` and the hash with words of `word_bytes`, and defines the functions of `lanes_kernel`.
.macro kernel name, word_bytes, isa, vector_bytes=0
    instruction_set \isa, \vector_bytes
    .set WordBytes, \word_bytes
    lanes_kernel \name
.endm

kernel blake2s_ssse3_lanes_4,   4, Ssse3
kernel blake2s_avx2_lanes_8,    4, Avx2
kernel blake2s_avx512_lanes_8,  4, Avx512, 32
kernel blake2s_avx512_lanes_16, 4, Avx512
kernel blake2b_avx2_lanes_4,    8, Avx2
kernel blake2b_avx512_lanes_8,  8, Avx512

constants
BlockLengths: .quad 64, 128
