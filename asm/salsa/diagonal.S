// Salsa20 with a block in each 128-bit lane of a set of four vectors. Each vector is a diagonal of the matrix, so that
// one quarter-round does all four columns or rows (Joseph and others). A set is one chain of dependent instructions,
// so a second and a third, interleaved, add less time than the first takes. For nine blocks, three sets in zmm registers
// also beat eight lanes interleaved with a diagonal pair, by llvm-mca's Zen 4.
//
// Kernels: sse2-diagonal-1, avx-diagonal-1, avx2-diagonal-2, -4 and -6, and avx512-diagonal-1, -4, -8 and -12.

.include "include/word_blends.inc"
.include "salsa/step.inc"

// Names the diagonals of set n An to Dn, and the scratch vectors T0 to T3. Emits no code.
//   A = words 0, 5, 10, 15    B = words 4, 9, 14, 3    C = words 8, 13, 2, 7    D = words 12, 1, 6, 11
.macro name_registers
    name_four A0, B0, C0, D0, V0, V1, V2, V3
    name_four A1, B1, C1, D1, V4, V5, V6, V7
    name_four A2, B2, C2, D2, V8, V9, V10, V11
    name_four T0, T1, T2, T3, V12, V13, V14, V15
.endm

// Makes a to d aliases of p to s. Emits no code.
.macro name_four a, b, c, d, p, q, r, s
    .set \a, \p
    .set \b, \q
    .set \c, \r
    .set \d, \s
.endm

// Starts each lane of d with words i and j of Matrix. They come one by one, since the matrix may just have been written
// that way: a wider load would wait for those stores to finish. Clobbers C0.
.macro load_two i, j, d
    .if VectorBytes == 16
        vsame   movd, 4*\i(Matrix), \d
        vsame   movd, 4*\j(Matrix), C0
    .else
        vbroadcast32 4*\i(Matrix), \d
        vbroadcast32 4*\j(Matrix), C0
    .endif
    vop     punpckldq, C0, \d, \d
.endm

// Each lane of d = words i, j, k and l of Matrix. Clobbers B0 and C0.
.macro load_four i, j, k, l, d
    load_two \i, \j, \d
    load_two \k, \l, B0
    vop     punpcklqdq, B0, \d, \d
.endm

// Loads the diagonals of each of `sets` from Matrix, and adds each block's number to its counter. Clobbers T0 to T3.
.macro start sets:vararg
    load_four 0, 5, 10, 15, A0
    load_four 12, 1, 6, 11, D0
    load_two 8, 9, T0
    load_two 4, 13, T1
    load_four 14, 3, 2, 7, T2
    .irp n, \sets
        .if \n
            vmove   A0, A\n
            vmove   D0, D\n
        .endif
        .if Width > 1
            vop     paddq, BlockNumbers+\n*VectorBytes(%rip), T0, T3
            vop     punpckldq, T1, T3, T3
        .else
            vop     punpckldq, T1, T0, T3
        .endif
        vsame   pshufd, $0xc9, T3, T3 // From words 8, 4, 9 and 13 to 4, 9, 8 and 13.
        vop     punpcklqdq, T2, T3, B\n
        vop     punpckhqdq, T2, T3, C\n
    .endr
.endm

// `step` on the diagonals with the letters x, a and b, in each of `sets`. Clobbers T0 and T1.
.macro step_each x, a, b, bits, sets:vararg
    .irp n, \sets
        step    \x\n, \a\n, \b\n, \bits, T0, T1
    .endr
.endm

// A round on each of `sets`, with b and d the letters of its second and fourth diagonals. It then rotates their words,
// and C's, so that the next round, with b and d exchanged, takes rows for columns. Clobbers T0 and T1.
.macro round b, d, sets:vararg
    step_each \b, A, \d, 7, \sets
    step_each C, \b, A, 9, \sets
    step_each \d, C, \b, 13, \sets
    step_each A, \d, C, 18, \sets
    .irp n, \sets
        vsame   pshufd, $0x93, \b\n, \b\n
        vsame   pshufd, $0x39, \d\n, \d\n
        vsame   pshufd, $0x4e, C\n, C\n
    .endr
.endm

// T0 to T3 = the rows of the keystream of set n: its words in order, plus the input. Reads Matrix. Clobbers the set.
.macro finish n
    blend_words OddWords, D\n, A\n, T0
    blend_words OddWords, A\n, B\n, T1
    blend_words OddWords, B\n, C\n, T2
    blend_words OddWords, C\n, D\n, T3
    blend_words HighWords, T2, T0, A\n
    blend_words HighWords, T3, T1, B\n
    blend_words HighWords, T0, T2, C\n
    blend_words HighWords, T1, T3, D\n
    .irp row, 0, 1, 2, 3
        vbroadcast128 16*\row(Matrix), T\row
    .endr
    .if Width > 1
        vop     paddq, BlockNumbers+\n*VectorBytes(%rip), T2, T2
    .endif
    vop     paddd, A\n, T0, T0
    vop     paddd, B\n, T1, T1
    vop     paddd, C\n, T2, T2
    vop     paddd, D\n, T3, T3
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the function in the header of step.inc.
// `sets` lists the numbers of its sets, from 0 up.
.macro kernel name, isa, bytes, sets:vararg
    instruction_set \isa, \bytes
    name_registers
    .irp n, \sets
        .set Width, (\n+1)*VectorBytes/16
    .endr
    function \name
.Lbatch\@:
    start   \sets
    mov     {rounds}(Matrix), Rounds
    .p2align 5
.Lrounds\@:
    round   B, D, \sets
    round   D, B, \sets
    sub     $2, Rounds
    jg      .Lrounds\@
    .irp n, \sets
        finish  \n
        .if VectorBytes == 16
            emit    \n, 0, .Lstop_\name, A0, T0, T1, T2, T3
        .elseif VectorBytes == 32
            .irp lane, 0, 1
                join_lanes \lane, T0, T1, A0
                join_lanes \lane, T2, T3, B0
                emit    2*\n+\lane, 0, .Lstop_\name, none, A0, B0
            .endr
        .else
            emit_four 4*\n, .Lstop_\name, A0, T0, T1, T2, T3
        .endif
    .endr
    advance Width, .Lbatch\@
.Lstop_\name:
    .if VectorBytes == 16
        keep    0, T0, T1, T2, T3
    .elseif VectorBytes == 32
        keep    0, A0, B0
    .else
        keep    0, A0
    .endif
    count_partial_batch
    return
    end_function \name
.endm

kernel salsa_sse2_diagonal_1,    Sse2,   16, 0
kernel salsa_avx_diagonal_1,     Avx,    16, 0
kernel salsa_avx2_diagonal_2,    Avx2,   32, 0
kernel salsa_avx2_diagonal_4,    Avx2,   32, 0, 1
kernel salsa_avx2_diagonal_6,    Avx2,   32, 0, 1, 2
kernel salsa_avx512_diagonal_1,  Avx512, 16, 0
kernel salsa_avx512_diagonal_4,  Avx512, 64, 0
kernel salsa_avx512_diagonal_8,  Avx512, 64, 0, 1
kernel salsa_avx512_diagonal_12, Avx512, 64, 0, 1, 2

constants
BlockNumbers: .octa 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
