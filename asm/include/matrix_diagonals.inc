// Salsa or ChaCha with a block in each 128-bit lane of a set of four vectors, so that one quarter-round does a whole
// round. A set is one chain of dependent instructions, so a second and a third, interleaved, add less time than the first
// takes.
//
// The including file supplies these macros, which may clobber T0 to T3:
//   start sets          loads each of `sets` from Matrix, with each block's number added to its counter
//   double_round sets   two rounds on each of `sets`
//   to_rows n           puts the words of set n in order, with the first row in An

.include "include/matrix_batch.inc"

// Names the vectors of set n An to Dn, and the scratch vectors T0 to T3. Emits no code.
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

// t = x plus row `row` of the input of set n. Reads Matrix. Clobbers nothing.
.macro add_row n, row, x, t
    vbroadcast128 16*\row(Matrix), \t
    .if Width > 1 && \row == Counter/4
        vop     paddq, BlockNumbers+\n*VectorBytes(%rip), \t, \t
    .endif
    vop     paddd, \x, \t, \t
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the function in the header of matrix_batch.inc.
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
    double_round \sets
    sub     $2, Rounds
    jg      .Lrounds\@
    .irp n, \sets
        to_rows \n
        add_row \n, 0, A\n, T0
        add_row \n, 1, B\n, T1
        add_row \n, 2, C\n, T2
        add_row \n, 3, D\n, T3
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

constants
BlockNumbers: .octa 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
