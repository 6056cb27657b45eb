// Constant-time lookups for four vectors of words, with SSSE3 or AVX2. The lookups need every register, so the sets
// live in the frame. On long input two batches take turns, so that one fills the wait at the end of the other's round.
// The vector ports are the limit, so the batches would gain nothing by sharing each row's load.
//
// A table is four planes of bytes, and a plane is sixteen rows that `pshufb` can index. That gives zero for a negative
// index, so an index that starts at the last row, and rises by 16 for each one before, reads its own row and all after
// it. Each row holds its difference from the next, so those add up to the right one. That covers eight rows, so both
// halves of a plane are read at the index's low seven bits, and its top bit then chooses.
//
// The including file names the register Tables, which points at four such tables. It defines a function by
// `lookup_function` for each instruction set, and supplies `call_lookup`, which calls the right one.

.include "include/word_sets.inc"

// The row at `offset` in each plane at %rax, indexed by the plane V13. The results start the planes a to d in the last
// row of a half, and are otherwise added to them. Clobbers V14.
.macro lookup_row offset, a, b, c, d
    .set RowAt, \offset
    .irp sum, \a, \b, \c, \d
        .if RowAt % 128 == 112
            vbroadcast128 RowAt(%rax), \sum
            vop     pshufb, V13, \sum, \sum
        .else
            vbroadcast128 RowAt(%rax), V14
            vop     pshufb, V13, V14, V14
            vxor    V14, \sum, \sum
        .endif
        .set RowAt, RowAt+256
    .endr
.endm

// `lower` becomes `upper` in the bytes where V8 is negative. Under SSSE3, V13 must be all ones there. Clobbers `upper`.
.macro choose_half upper, lower
    .if Isa >= Avx
        vpblendvb V8, \upper, \lower, \lower
    .else
        pxor    \lower, \upper
        pand    V13, \upper
        pxor    \upper, \lower
    .endif
.endm

// Selects `isa` and defines `name`, which is not a System V function. It looks up the plane in V8 in the table at %rax,
// and leaves four vectors of words in V9, V10, V13 and V14. Clobbers V0 to V3, and V9 to V15.
.macro lookup_function name, isa
    instruction_set \isa
    open_symbol \name
    vmove   Sixteens(%rip), V15
    vand    LowBits(%rip), V8, V13
    .irp row, 7, 6, 5, 4, 3, 2, 1, 0
        .if \row < 7
            vop     paddb, V15, V13, V13
        .endif
        lookup_row 16*\row, V9, V10, V11, V12
        lookup_row 16*\row+128, V0, V1, V2, V3
    .endr
    .if Isa < Avx
        pxor    V13, V13
        pcmpgtb V8, V13
    .endif
    choose_half V0, V9
    choose_half V1, V10
    choose_half V2, V11
    choose_half V3, V12
    vop     punpckhbw, V10, V9, V13
    vop     punpcklbw, V10, V9, V9
    vop     punpckhbw, V12, V11, V15
    vop     punpcklbw, V12, V11, V11
    vop     punpckhwd, V11, V9, V10
    vop     punpcklwd, V11, V9, V9
    vop     punpckhwd, V15, V13, V14
    vop     punpcklwd, V15, V13, V13
    ret
    end_function \name
.endm

// V4 to V7 = themselves `op` table `table` at Tables, indexed by the plane `index`. An `op` of mov starts them.
// Clobbers %rax, V0 to V3 and V8 to V15.
.macro accumulate_table op, index, table
    lea     1024*\table(Tables), %rax
    vmove   \index, V8
    call_lookup
    .ifc \op, mov
        vmove   V9, V4
        vmove   V10, V5
        vmove   V13, V6
        vmove   V14, V7
    .else
        word_op \op, V9, V4, V4
        word_op \op, V10, V5, V5
        word_op \op, V13, V6, V6
        word_op \op, V14, V7, V7
    .endif
.endm

// V0 to V3 = word `word` of the four sets from `first` on. Clobbers nothing.
.macro fetch_word word, first=0
    .irp n, 0, 1, 2, 3
        find_parked (\first+\n), \word
        vmove   ParkedAt(%rsp), V\n
    .endr
.endm

// The same for the source of a round. A lone batch of two words has it there already, from the round before.
// Clobbers nothing.
.macro fetch_source word, first
    .if Batches == 2 || Words == 4
        fetch_word \word, \first
    .endif
.endm

// Word `target` of the four sets from `first` on ^= ((table 0 op1 table 1) op2 table 2) op3 table 3, of the tables at
// Tables, indexed by the bytes of the words in V0 to V3 from the most significant. Leaves that word in V0 to V3.
// Clobbers %rax, V4 to V15, and the frame at IndicesAt.
.macro add_lookups first, target, op1, op2, op3
    vbroadcast128 GroupBytes(%rip), V8
    .irp x, V0, V1, V2, V3
        vop     pshufb, V8, \x, \x
    .endr
    transpose_4x4 V0, V1, V2, V3, V8, V9
    .irp n, 2, 1, 0
        vmove   V\n, IndicesAt+\n*VectorBytes(%rsp)
    .endr
    accumulate_table mov, V3, 0
    accumulate_table \op1, IndicesAt+2*VectorBytes(%rsp), 1
    accumulate_table \op2, IndicesAt+VectorBytes(%rsp), 2
    accumulate_table \op3, IndicesAt(%rsp), 3
    fetch_word \target, \first
    vxor    V4, V0, V0
    vxor    V5, V1, V1
    vxor    V6, V2, V2
    vxor    V7, V3, V3
    .irp n, 0, 1, 2, 3
        find_parked (\first+\n), \target
        vmove   V\n, ParkedAt(%rsp)
    .endr
.endm

// Defines `<stem>_encrypt` and `<stem>_decrypt` from the macro `rounds`; blocks.inc gives their prototypes. Sets the
// layout, Width and Decrypt, and LocalBytes for the frame.
.macro pshufb_kernel stem, isa, words, byte_order
    use_parked_sets \isa, \words, \byte_order
    .set IndicesAt,  Locals+8*Words*VectorBytes
    .set LocalBytes, IndicesAt+3*VectorBytes-Locals
    block_functions \stem, VectorBytes, 4*Words, locals=LocalBytes, pairs=1
.endm

constants
Sixteens:   .fill 32, 1, 16
LowBits:    .fill 32, 1, 0x7f
GroupBytes: .byte 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15
