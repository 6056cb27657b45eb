// CAST in constant time, with lookups by `vpermi2b`, which suit AMD's cores. The secret rotation needs whole words, so
// byte planes exist only for the lookups.
//
// Two batches share the loads of only the last two tables. The first batch then runs ahead, and its lookups hide the
// latency of the other's rotation and transposes. It also frees the registers that sharing needs.
//
// Kernels: avx512-vpermi2b-64 of both ciphers, and avx512-vpermi2b-128 of CAST-128. That of CAST-256 takes two batches
// at a time from long input, with the second in the frame.

.include "cast/word_sliced.inc"
.include "include/shared_lookups.inc"

.set Tables, %r10

// In<n>_<batch> is set n of the rotated words, and then their plane n.
instruction_set Avx512
.set In0_0, V16
.set In1_0, V17
.set In2_0, V18
.set In3_0, V19
.set In0_1, V20
.set In1_1, V21
.set In2_1, V22
.set In3_1, V23
name_sum 0, V24, V25, V26, V27
name_sum 1, V28, V29, V30, V31

// The top plane indexes the first table, whose lookups go straight to the sum. After that its register is free.
.set Found_0, In3_0
.set Found_1, In3_1

// Turns the In of a batch from words into planes, as `words_to_planes` does but with a third fewer shuffles.
// Clobbers its Sum.
.macro split_words batch
    vmovdqa64 LowPlanes(%rip), Sum0_\batch
    vmovdqa64 HighPlanes(%rip), Sum2_\batch
    vmovdqa64 Sum0_\batch, Sum1_\batch
    vmovdqa64 Sum2_\batch, Sum3_\batch
    vpermi2b In1_\batch, In0_\batch, Sum2_\batch
    vpermi2b In3_\batch, In2_\batch, Sum3_\batch
    vpermi2b In1_\batch, In0_\batch, Sum0_\batch
    vpermi2b In3_\batch, In2_\batch, Sum1_\batch
    vpunpckhqdq Sum3_\batch, Sum2_\batch, In3_\batch
    vpunpcklqdq Sum3_\batch, Sum2_\batch, In2_\batch
    vpunpckhqdq Sum1_\batch, Sum0_\batch, In1_\batch
    vpunpcklqdq Sum1_\batch, Sum0_\batch, In0_\batch
.endm

// Turns the planes a to d into words, in place. Clobbers the In of `batch`.
.macro join_planes batch, a, b, c, d
    planes_to_words \a, \b, \c, \d, \a, \b, \c, \d, In0_\batch, In1_\batch, In2_\batch, In3_\batch
.endm

// The Sum of one batch = table 0 `op` table 1, indexed by the top bytes of the words in its In. Names the vectors `low`
// and `high` TableLow and TableHigh. Leaves the planes In0 and In1, and clobbers what `accumulate_shared` does.
.macro first_two_tables batch, op, low, high
    .set TableLow, \low
    .set TableHigh, \high
    split_words \batch
    accumulate_shared 1<<\batch, mov, 0, In3_0, In3_1
    accumulate_shared 1<<\batch, \op, 1, In2_0, In2_1
.endm

// The Sum of each of the Batches = the words of f, given the rotated words in its In. The lookups combine by op1 to
// op3. Reads Tables. Clobbers V16 to V31 and %k1 to %k6.
.macro lookup_words op1, op2, op3
    first_two_tables 0, \op1, Sum0_1, Sum1_1
    .if Batches == 2
        first_two_tables 1, \op1, In2_0, In3_0
        .set TableHigh, In2_1
    .endif
    accumulate_shared (1<<Batches)-1, \op2, 2, In1_0, In1_1
    accumulate_shared (1<<Batches)-1, \op3, 3, In0_0, In0_1
    join_planes 0, Sum0_0, Sum1_0, Sum2_0, Sum3_0
    .if Batches == 2
        join_planes 1, Sum0_1, Sum1_1, Sum2_1, Sum3_1
    .endif
.endm

// Runs `body set, input, sum, arguments` for each set of the Batches, with its vectors of In and Sum.
// Clobbers what `body` does.
.macro each_input body, arguments:vararg
    \body   0, In0_0, Sum0_0, \arguments
    \body   1, In1_0, Sum1_0, \arguments
    \body   2, In2_0, Sum2_0, \arguments
    \body   3, In3_0, Sum3_0, \arguments
    .if Batches == 2
        \body   4, In0_1, Sum0_1, \arguments
        \body   5, In1_1, Sum1_1, \arguments
        \body   6, In2_1, Sum2_1, \arguments
        \body   7, In3_1, Sum3_1, \arguments
    .endif
.endm

// input = (the mask in Sum0_0 `op` word `source` of a set), rotated by Sum1_0. Reads the layout. Clobbers nothing.
.macro mask_and_rotate set, input, sum, source, op
    .if \set < SetsInRegisters
        word_op \op, Word\source\()_\set, Sum0_0, \input
    .else
        find_parked \set, \source
        word_op \op, ParkedAt(%rsp), Sum0_0, \input
    .endif
    vprolvd Sum1_0, \input, \input
.endm

// XORs `sum` into word `target` of a set. Clobbers what `xor_word` does.
.macro add_sum set, input, sum, target
    xor_word \set, \target, \sum
.endm

// target ^= f(source), in every batch. Reads Tables, and the subkey at `key` from Schedule.
// Clobbers V16 to V31 and %k1 to %k6.
.macro add_f source, target, key, op0, op1, op2, op3
    vpbroadcastd \key(Schedule), Sum0_0
    vpbroadcastd \key+RotationAt(Schedule), Sum1_0
    each_input mask_and_rotate, \source, \op0
    lookup_words \op1, \op2, \op3
    each_input add_sum, \target
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r9 to %r11, the frame at LoopAt, and what `add_f` does.
.macro rounds
    load_address {planes}, Tables
    looped_rounds
.endm

use_sets Avx512, 2, 4, BigEndian
block_functions cast128_avx512_vpermi2b_64, 64, 8
block_functions cast128_avx512_vpermi2b_128, 64, 8, batches=2

use_sets Avx512, 4, 4, BigEndian
block_functions cast256_avx512_vpermi2b_64, 64, 16, locals=ParkedBatchBytes, pairs=1

// The indices that gather the planes `first` and `second` from two vectors of words. Each 128-bit lane gets one plane
// of that lane's eight words, and then the other. Emits only data.
.macro plane_indices first, second
    .irp lane, 0, 16, 32, 48
        .irp byte, \lane+\first, \lane+\first+64, \lane+\second, \lane+\second+64
            .byte \byte, \byte+4, \byte+8, \byte+12
        .endr
    .endr
.endm

constants
LowPlanes:
    plane_indices 0, 1
HighPlanes:
    plane_indices 2, 3
