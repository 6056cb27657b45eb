// Constant-time Streebog with AVX-512. The key and the block each fill a register, transposed: word k has byte k of
// each row. GFNI has a matrix for each word, so one instruction gives eight of the 64 terms of the linear map.
//
// Word k of the result needs every row. Four `vpermb` bring it the rows k ^ 0, 2, 4 and 6. Each of those also gives a
// term for word k ^ 1, and one exchange of neighbours delivers the sum of those terms.
//
// Each round waits for the one before, so three lanes take little longer than one where there are four vector pipes.
//
// Kernels: avx512-gfni-1 and avx512-gfni-3.

.include "include/whole_sbox.inc"
.include "streebog/lanes.inc"

instruction_set Avx512

.set Round, %r9 // The offset of this round's constant.

// V0 to V5 are the lanes, V6 to V11 are spare, and V20 to V27 are the matrices.
.set Constant, V12
.set Signs,    V13
.set Quarter0, V16
.set Quarter1, V17
.set Quarter2, V18
.set Quarter3, V19
// The indices that fetch row k ^ 0, 2, 4 or 6 into word k. The first is a transposition.
.set Rows0, V28
.set Rows2, V29
.set Rows4, V30
.set Rows6, V31

// x = LPS(x) ^ addend. Reads the S-box, the matrices and the indices. Clobbers V6 to V11.
.macro lps x, addend
    substitute \x, V6, V7
    vpermb  \x, Rows0, V6
    vpermb  \x, Rows2, V7
    vpermb  \x, Rows4, V8
    vpermb  \x, Rows6, \x
    vgf2p8affineqb $0, V21, V6, V9
    vgf2p8affineqb $0, V23, V7, V10
    vgf2p8affineqb $0, V25, V8, V11
    vxor3   V10, V11, V9
    vgf2p8affineqb $0, V27, \x, V10
    vxor    V10, V9, V9
    vpshufd $0x4e, V9, V9
    vgf2p8affineqb $0, V20, V6, V6
    vgf2p8affineqb $0, V22, V7, V7
    vgf2p8affineqb $0, V24, V8, V8
    vgf2p8affineqb $0, V26, \x, \x
    vxor3   \addend, V7, V6
    vxor    V8, \x, \x
    vxor3   V6, V9, \x
.endm

// Runs `body lane, key, block` for each of the Lanes. Clobbers what `body` does.
.macro each_lane body
    \body   0, V0, V1
    .if Lanes == 3
        \body 1, V2, V3
        \body 2, V4, V5
    .endif
.endm

// Loads a lane's key and block, and takes them through the first round, where only the key has an LPS. Reads Constant.
// Clobbers %rax, %r9, and V6 to V11.
.macro start lane, key, block
    load_count \lane, %xmm6
    vxor    64*\lane(%rsp), V6, \key
    vpermb  \key, Rows0, \key
    point_at_block \lane
    vpermb  (%rax), Rows0, \block
    lps     \key, Constant
    vxor3   Constant, \key, \block
.endm

// A lane's round. The key gets Constant, and the block the key without it. Clobbers V6 to V11, and V14.
.macro round lane, key, block
    lps     \key, Constant
    vxor    Constant, \key, V14
    lps     \block, V14
.endm

// Adds a lane's block, and its plain block, to its chaining value. Clobbers `block`, %rax and V6.
.macro finish lane, key, block
    point_at_block \lane
    vload   (%rax), V6
    vpermb  \block, Rows0, \block
    vxor3   64*\lane(%rsp), V6, \block
    vmove   \block, 64*\lane(%rsp)
.endm

// As streebog/lanes.inc asks. Sets Tables, and loads the S-box, the matrices and the indices. Clobbers nothing.
.macro load_tables
    load_address {gfni_tables}, Tables
    load_sbox
    .irp n, 20, 21, 22, 23, 24, 25, 26, 27
        vmove   {matrices}+64*(\n-20)(Tables), V\n
    .endr
    .irp n, 0, 2, 4, 6
        vmove   RowIndices+32*\n(%rip), Rows\n
    .endr
.endm

// As streebog/lanes.inc asks. Clobbers %rax, %r9, V0 to V12, and V14.
.macro compress
    vmove   {gfni_constants}(Tables), Constant
    each_lane start
    mov     $64, %r9d
.Lround\@:
    vmove   {gfni_constants}(Tables,Round), Constant
    each_lane round
    add     $64, Round
    cmp     $13*64, Round
    jne     .Lround\@
    each_lane finish
.endm

.set Lanes, 1
blocks streebog_avx512_gfni_1, 0
.set Lanes, 3
blocks streebog_avx512_gfni_3, 0

constants
RowIndices:
    .irp distance, 0, 2, 4, 6
        .irp word, 0, 1, 2, 3, 4, 5, 6, 7
            .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
                .byte 8*\byte + (\word^\distance)
            .endr
        .endr
    .endr
