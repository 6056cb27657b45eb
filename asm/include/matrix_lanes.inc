// Salsa or ChaCha with one block in each 32-bit lane. AVX-512 holds the sixteen words in registers, or even two sets of
// them if the rounds need no scratch. With only sixteen registers, two words take turns with two others in the frame,
// which frees two for scratch.
//
// The including file supplies these macros:
//   parked_words with   runs `with a, b, c, d`. Below AVX-512, words a and b start and end each double round in the
//                       frame, and share the registers of c and d. Both a and b are from 8 up, and not the counter
//   double_round X, Y   two rounds on X0 to X15, and on Y0 to Y15 if Y is given. Otherwise it may clobber T and U

.include "include/matrix_batch.inc"

// Names the words X0 to X15, those of a second set Y0 to Y15, and the scratch vectors T and U. Sets Lanes and
// CountersAt. Emits no code.
.macro name_registers
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .set X\n, V\n
    .endr
    name_second_set 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
    name_second_set 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
    .if Isa == Avx512
        .set T, V26
        .set U, V27
    .else
        parked_words share_registers
    .endif
    .set Lanes, VectorBytes/4
    // The frame has a slot for each word, then the counters of each set.
    .set CountersAt, 16*VectorBytes
.endm

// Makes Y<n> an alias of V<register>, and likewise for each pair of `others`. Emits no code.
.macro name_second_set n, register, others:vararg
    .set Y\n, V\register
    .ifnb \others
        name_second_set \others
    .endif
.endm

// Gives words a and b the registers of c and d, and makes their own the scratch vectors. Emits no code.
.macro share_registers a, b, c, d
    .set X\a, V\c
    .set X\b, V\d
    .set T, V\a
    .set U, V\b
.endm

// Stores X<n> in its slot of the frame, for each n of `words`. Clobbers nothing.
.macro spill words:vararg
    .irp n, \words
        vmove   X\n, \n*VectorBytes(%rsp)
    .endr
.endm

// Loads X<n> from its slot of the frame, for each n of `words`. Clobbers any word that shares its register.
.macro fill words:vararg
    .irp n, \words
        vmove   \n*VectorBytes(%rsp), X\n
    .endr
.endm

// Below AVX-512, moves words `out0` and `out1` to the frame, and `in0` and `in1` into their registers.
// Clobbers nothing.
.macro trade out0, out1, in0, in1
    .if Isa != Avx512
        spill   \out0, \out1
        fill    \in0, \in1
    .endif
.endm

// Loads words a and b from Matrix into the frame. Clobbers words c and d.
.macro park a, b, c, d
    vbroadcast32 4*\a(Matrix), X\a
    vbroadcast32 4*\b(Matrix), X\b
    spill   \a, \b
    .set Parked, 1<<\a | 1<<\b
.endm

// Loads words a and b from the frame into the registers of words 0 and 5, which have left. Clobbers nothing.
.macro unpark a, b, c, d
    .set X\a, V0
    .set X\b, V5
    fill    \a, \b
.endm

// Stores at CountersAt the 64-bit counter in Matrix plus the number of each lane of set `set`, from the table `numbers`.
// Clobbers V0 to V3.
.macro count set, numbers
    vbroadcast32 CounterAt(Matrix), V0
    vbroadcast32 CounterAt+4(Matrix), V1
    vop     paddd, \numbers+\set*VectorBytes(%rip), V0, V2
    // The lanes' numbers are small, so a carry is the top bit going from one to zero.
    vandn   V0, V2, V3
    vop     psrld, $31, V3, V3
    vop     paddd, V3, V1, V1
    vmove   V2, CountersAt+2*\set*VectorBytes(%rsp)
    vmove   V1, CountersAt+(2*\set+1)*VectorBytes(%rsp)
.endm

// Loads set `set`, whose words have the letter x, from Matrix and `count`'s table `numbers`. Clobbers X0 to X3.
.macro start set, x, numbers
    count   \set, \numbers
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .if \n == Counter
            vmove   V2, \x\n
        .elseif \n == Counter+1
            vmove   V1, \x\n
        .endif
    .endr
    .set Parked, 0
    .if Isa != Avx512
        parked_words park
    .endif
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        .if (((Parked | 3<<Counter) >> \n) & 1) == 0
            vbroadcast32 4*\n(Matrix), \x\n
        .endif
    .endr
.endm

// Adds the input matrix to the words numbered a to d and transposes them: each 128-bit lane then has a quarter of a
// block. Reads Matrix, and the counters of set `set` at CountersAt. Clobbers T and U.
.macro finish_four set, a, b, c, d
    .irp n, \a, \b, \c, \d
        .if \n == Counter || \n == Counter+1
            vop     paddd, CountersAt+(2*\set+\n-Counter)*VectorBytes(%rsp), X\n, X\n
        .elseif VectorBytes == 64
            vpaddd  4*\n(Matrix){1to16}, X\n, X\n
        .else
            vbroadcast32 4*\n(Matrix), T
            vop     paddd, T, X\n, X\n
        .endif
    .endr
    transpose_4x4 X\a, X\b, X\c, X\d, T, U
.endm

// With vectors of 16 or 32 bytes, runs `emit` through T, and U if need be, on the half at byte `at` of the blocks of
// group `group`. `first` and `second` hold its quarters, a block to a lane. Clobbers `first`, T and U.
.macro emit_group group, at, stop, first, second
    .if VectorBytes == 16
        vmove   \first, T
        vmove   \second, U
        emit    \group, \at, \stop, \first, T, U
    .else
        .irp lane, 0, 1
            join_lanes \lane, \first, \second, T
            emit    2*\group+\lane, \at, \stop, none, T
        .endr
    .endif
.endm

// `keep` for the half at byte `at` of the block at which `emit_group` stopped. Reads T and U. Clobbers nothing.
.macro keep_half at
    .if VectorBytes == 16
        keep    \at, T, U
    .else
        keep    \at, T
    .endif
.endm

// With 64-byte vectors, finishes X0 to X15 as set `set`, and runs `emit` through T on its blocks.
// Clobbers them, and V26 to V31.
.macro emit_set set, stop
    finish_four \set, 0, 1, 2, 3
    finish_four \set, 4, 5, 6, 7
    finish_four \set, 8, 9, 10, 11
    finish_four \set, 12, 13, 14, 15
    emit_four 16*\set, \stop, T, X0, X4, X8, X12
    emit_four 16*\set+4, \stop, T, X1, X5, X9, X13
    emit_four 16*\set+8, \stop, T, X2, X6, X10, X14
    emit_four 16*\set+12, \stop, T, X3, X7, X11, X15
.endm

// `emit_set` on each set. The words of a second wait in the frame if the first needs their registers.
// Clobbers every vector.
.macro emit_sets stop
    .if Sets == 2
        .irp n, 10, 11, 12, 13, 14, 15
            vmove   Y\n, \n*VectorBytes(%rsp)
        .endr
    .endif
    emit_set 0, \stop
    .if Sets == 2
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
            .set X\n, Y\n
        .endr
        fill    10, 11, 12, 13, 14, 15
        emit_set 1, \stop
    .endif
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the function in the header of matrix_batch.inc.
// Only with 64 bytes may there be two `sets`.
.macro kernel name, isa, bytes, sets=1
    instruction_set \isa, \bytes
    name_registers
    .set Sets, \sets
    function \name, frame=CountersAt+2*Sets*VectorBytes
.Lbatch\@:
    .if Sets == 2
        start   1, Y, LaneNumbers\bytes
    .endif
    start   0, X, LaneNumbers\bytes
    mov     {rounds}(Matrix), Rounds
    .p2align 5
.Lrounds\@:
    .if Sets == 2
        double_round X, Y
    .else
        double_round X
    .endif
    sub     $2, Rounds
    jg      .Lrounds\@

    .if VectorBytes == 64
        emit_sets .Lstop\@
    .else
        // The first halves leave now, which frees their registers.
        finish_four 0, 0, 1, 2, 3
        finish_four 0, 4, 5, 6, 7
        emit_group 0, 0, .Lstop_early\@, X0, X4
        emit_group 1, 0, .Lstop_early\@, X1, X5
        emit_group 2, 0, .Lstop_early\@, X2, X6
        emit_group 3, 0, .Lstop_early\@, X3, X7
    .Lsecond_halves\@:
        .if Isa != Avx512
            parked_words unpark
        .endif
        finish_four 0, 8, 9, 10, 11
        finish_four 0, 12, 13, 14, 15
        emit_group 0, 32, .Lstop\@, X8, X12
        emit_group 1, 32, .Lstop\@, X9, X13
        emit_group 2, 32, .Lstop\@, X10, X14
        emit_group 3, 32, .Lstop\@, X11, X15
    .endif
    advance Sets*Lanes, .Lbatch\@
.Lstop\@:
    .if VectorBytes < 64
        keep_half 32
    .else
        keep    0, T
    .endif
    count_partial_batch
    return
    .if VectorBytes < 64
    .Lstop_early\@:
        keep_half 0
        jmp     .Lsecond_halves\@
    .endif
    end_function \name
.endm

constants
// For each length of vector, an order in which transposition leaves consecutive blocks in a register.
LaneNumbers64: .long 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15
               .long 16, 20, 24, 28, 17, 21, 25, 29, 18, 22, 26, 30, 19, 23, 27, 31
LaneNumbers32: .long 0, 2, 4, 6, 1, 3, 5, 7
LaneNumbers16: .long 0, 1, 2, 3
