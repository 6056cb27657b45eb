// Constant-time lookups in a table of 256 words, for the sixteen words of a zmm register. `vpermt2d` reads 32 entries,
// and a tree of blends chooses among eight such results. One lookup costs as much as sixteen.
//
// The including file names the register Tables, which points at four such tables.

.include "include/vector.inc"

// Loads the masks for bits 5 to 7 of an index into V13 to V15. Clobbers nothing.
.macro load_index_bits
    .irp n, 13, 14, 15
        vpbroadcastd IndexBits+4*(\n-13)(%rip), V\n
    .endr
.endm

// %k1 to %k3 = bits 5 to 7 of each word of `index`. Reads V13 to V15. Clobbers nothing.
.macro test_index_bits index
    vptestmd V13, \index, %k1
    vptestmd V14, \index, %k2
    vptestmd V15, \index, %k3
.endm

// d = the entries that `index` names among the 32 << `levels` at `offset` from Tables. Reads what `test_index_bits` sets.
// Clobbers the first `levels` of `spare`.
.macro permute_tree levels, offset, index, d, spare, rest:vararg
    .if \levels == 0
        vmovdqu32 \offset(Tables), \d
        vpermt2d \offset+64(Tables), \index, \d
        .exitm
    .endif
    permute_tree (\levels-1), \offset, \index, \d, \spare, \rest
    permute_tree (\levels-1), (\offset+(64<<\levels)), \index, \spare, \rest
    .irp level, 1, 2, 3
        .if \level == \levels
            vpblendmd \spare, \d, \d{%k\level}
        .endif
    .endr
.endm

// d = table `table` at the low byte of each word of `index`. Reads Tables and what `test_index_bits` sets.
// Clobbers V10 to V12.
.macro permute_table table, index, d
    permute_tree 3, 1024*\table, \index, \d, V10, V11, V12, none, none
.endm

// V8 = itself `op` table `table`, indexed by its byte of each word of x. An `op` of mov starts it. Reads Tables and
// V13 to V15. Clobbers V7, V9 to V12, and %k1 to %k3.
.macro accumulate_permuted op, table, x
    .if \table < 3
        vpsrld  $24-8*\table, \x, V7
    .else
        vmove   \x, V7
    .endif
    test_index_bits V7
    .ifc \op, mov
        permute_table \table, V7, V8
    .else
        permute_table \table, V7, V9
        word_op \op, V9, V8, V8
    .endif
.endm

// V8 = ((table 0 op1 table 1) op2 table 2) op3 table 3, indexed by the bytes of each word of x from the most significant.
// Reads and clobbers what `accumulate_permuted` does.
.macro permuted_lookups x, op1, op2, op3
    accumulate_permuted mov, 0, \x
    accumulate_permuted \op1, 1, \x
    accumulate_permuted \op2, 2, \x
    accumulate_permuted \op3, 3, \x
.endm

constants
IndexBits: .long 32, 64, 128
