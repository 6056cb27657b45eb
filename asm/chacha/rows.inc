// ChaCha with a block in each 128-bit lane. A to D are the rows of the matrix, and rotating the words of three of them
// lines up the diagonals. B is the one that stays, since a round ends with it and the next starts with it: the shuffles
// of the others then delay nothing.
//
// The including file supplies the macro `after_step`, which changes no register.

.include "include/matrix_diagonals.inc"
.include "chacha/rotation.inc"

// Loads the rows of each of `sets` from Matrix, and adds each block's number to its counter. Clobbers T0 and T1.
.macro start sets:vararg
    load_two 12, 13, T0
    load_two 14, 15, T1
    vop     punpcklqdq, T1, T0, T0
    .irp n, \sets
        vbroadcast128 (Matrix), A\n
        vbroadcast128 16(Matrix), B\n
        vbroadcast128 32(Matrix), C\n
        vop     paddq, BlockNumbers+\n*VectorBytes(%rip), T0, D\n
    .endr
.endm

// a += b and d = (d ^ a) <<< bits, on the rows with those letters in each of `sets`. Clobbers T0.
.macro step_each a, b, d, bits, sets:vararg
    .irp n, \sets
        vop     paddd, \b\n, \a\n, \a\n
    .endr
    .irp n, \sets
        vxor    \a\n, \d\n, \d\n
    .endr
    .irp n, \sets
        rotate  \bits, \d\n, T0
    .endr
    after_step
.endm

// Shuffles the words of the row with the letter x by `order`, in each of `sets`. Clobbers nothing.
.macro shuffle_each x, order, sets:vararg
    .irp n, \sets
        vsame   pshufd, $\order, \x\n, \x\n
    .endr
.endm

// A round on each of `sets`, after which the words of A, C and D are shuffled by a, c and d. Clobbers T0.
.macro round a, c, d, sets:vararg
    step_each A, B, D, 16, \sets
    step_each C, D, B, 12, \sets
    step_each A, B, D, 8, \sets
    shuffle_each A, \a, \sets
    step_each C, D, B, 7, \sets
    shuffle_each D, \d, \sets
    shuffle_each C, \c, \sets
.endm

// A round on the columns, and one on the diagonals, of each of `sets`. Clobbers T0.
.macro double_round sets:vararg
    round   0x93, 0x39, 0x4e, \sets
    round   0x39, 0x93, 0x4e, \sets
.endm

// Emits no code, since a double round ends with the rows in order.
.macro to_rows n
.endm
