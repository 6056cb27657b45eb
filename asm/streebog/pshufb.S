// Constant-time Streebog with `pshufb`. The key and the block go through each round together.
//
// Sixteen bytes hold a row of both, and so the same byte of every row that the linear map will get. Each such vector
// goes through the S-box's decomposition as far as two indices, and those are looked up for each byte of the result.
// The transposition follows the map. Between it and the S-box, a value is "split": two vectors of 32 bytes with four
// rows each, whose low halves are in the first sixteen bytes. Every byte is in the basis that the S-box wants.
//
// A "set" is four registers. With AVX2 it holds one lane, split as the key's rows and then the block's. With SSSE3, two
// sets hold the halves of those vectors. Two lanes share the loads of their tables.
//
// Kernels: ssse3-pshufb-1, avx2-pshufb-1 and avx2-pshufb-2.

.include "include/nibble_logarithms.inc"
.include "streebog/lanes.inc"

.set Filters, Tables
.set Round,   %r9 // The offset of this round's constant.

// After the chaining values, each lane has this in the frame: its block, split, and then the two indices of each row.
.set SplitBlock, 0
.set Indices,    64
.set SpareBytes, Indices+2*8*16

// Runs `body lane, half, a, b, c, d` for each set: its lane, its offset in a vector of 32 bytes, and its registers.
// Clobbers what `body` does.
.macro each_set body
    \body   0, 0, V0, V1, V2, V3
    .if Lanes == 2
        \body 1, 0, V4, V5, V6, V7
    .elseif VectorBytes == 16
        \body 0, 16, V4, V5, V6, V7
    .endif
.endm

// Exchanges the middle two of the four 64-bit words in 32 bytes: in each of these registers of the first set, and in
// its peer in any second set. Clobbers T.
.macro cross numbers:vararg
    .irp n, \numbers
        .if VectorBytes == 32
            vpermq  $0xd8, V\n, V\n
            .if Lanes == 2
                vpermq  $0xd8, Peer\n, Peer\n
            .endif
        .else
            vop     punpckhqdq, Peer\n, V\n, T
            punpcklqdq Peer\n, V\n
            movdqa  T, Peer\n
        .endif
    .endr
.endm

// Loads a set with its lane's key and block, ready for `cross` to split them. Reads Nibbles. Clobbers %rax, %r9, T, U,
// LowTable and HighTable.
.macro load_set lane, half, a, b, c, d
    vmove   64*\lane+\half(%rsp), \a
    vmove   64*\lane+\half+32(%rsp), \b
    .if \half == 0
        load_count \lane, %xmm13
        vxor    T, \a, \a
    .endif
    point_at_block \lane
    vload   \half(%rax), \c
    vload   \half+32(%rax), \d
    filter  {into_basis}, \a, \b, \c, \d
    .irp x, \a, \b, \c, \d
        vsame   pshufd, $0xd8, \x, \x
    .endr
.endm

// Stores a set's split block in the frame. Clobbers nothing.
.macro keep_block lane, half, a, b, c, d
    vmove   \c, Spare+SpareBytes*\lane+SplitBlock+\half(%rsp)
    vmove   \d, Spare+SpareBytes*\lane+SplitBlock+\half+32(%rsp)
.endm

// The reverse of `keep_block`. Clobbers nothing.
.macro take_block lane, half, a, b, c, d
    vmove   Spare+SpareBytes*\lane+SplitBlock+\half(%rsp), \c
    vmove   Spare+SpareBytes*\lane+SplitBlock+\half+32(%rsp), \d
.endm

// Puts a split set's key and block side by side, ready for `cross` to make rows of them. Those come two to 32 bytes, in
// a, d, c and b. Clobbers T.
.macro pair_up lane, half, a, b, c, d
    vop     punpckhdq, \c, \a, T
    vop     punpckldq, \c, \a, \a
    vop     punpckldq, \d, \b, \c
    vop     punpckhdq, \d, \b, \b
    vmove   T, \d
.endm

// Stores the S-box's two indices for x at `offset` in the frame, and 128 bytes on. Reads Nibbles, FirstTerm and the
// three tables of logarithms. Clobbers x, T, U and W.
.macro find_indices x, offset
    split_nibbles \x, W, T
    vop     paddusb, PastLowNibble(%rip), \x, \x
    look_up_nibbles {zero_term}, \x, U
    vop     pshufb, T, HighLog, \x
    vop     pshufb, W, FirstLog, T
    add_logarithm \x, T, W
    vop     pshufb, T, FirstTerm, W
    vxor    W, U, U
    vmove   U, \offset(%rsp)
    vop     pshufb, T, SecondLog, U
    add_logarithm \x, U, W
    vmove   U, \offset+128(%rsp)
.endm

// `find_indices` for the rows of a set. Clobbers the set, T, U and W.
.macro substitute lane, half, a, b, c, d
    .set At, Spare+SpareBytes*\lane+Indices+\half
    find_indices \a, At
    find_indices \d, At+32
    find_indices \c, At+64
    find_indices \b, At+96
.endm

// sum ^= `table` at each of `indices`, except that the first Term starts the sum. Clobbers `spare`, which may be
// `table`.
.macro add_term table, indices, sum, spare
    .if Term == 0
        vop     pshufb, \indices, \table, \sum
    .else
        vop     pshufb, \indices, \table, \spare
        vxor    \spare, \sum, \sum
    .endif
.endm

// Fills the sets by the linear map from the indices in the frame. Register n gets byte n of each row, and then byte n +
// 4. Clobbers T, U, W and Nibbles.
.macro mix
    .set Term, 0
    .rept 16
        .set At, Spare+Indices+16*(Term/2)+128*(Term%2)
        vbroadcast128 At(%rsp), T
        .if Lanes == 2
            vbroadcast128 At+SpareBytes(%rsp), U
        .endif
        .irp n, 0, 1, 2, 3
            vmove   128*Term+32*\n(Tables), W
            .if Lanes == 2
                add_term W, U, Peer\n, Nibbles
            .endif
            add_term W, T, V\n, W
            .if VectorBytes == 16
                vmove   128*Term+32*\n+16(Tables), W
                add_term W, T, Peer\n, W
            .endif
        .endr
        .set Term, Term+1
    .endr
.endm

// Transposes what `mix` left in a set, so that it is split. Clobbers T and U.
.macro transpose lane, half, a, b, c, d
    vop     punpcklbw, \b, \a, T
    vop     punpckhbw, \b, \a, \a
    vop     punpcklbw, \d, \c, U
    vop     punpckhbw, \d, \c, \c
    vop     punpcklwd, \c, \a, \b
    vop     punpckhwd, \c, \a, \d
    vop     punpckhwd, U, T, \c
    vop     punpcklwd, U, T, \a
.endm

// Adds a split set's key to its block, and then the constant at Round to its key. Clobbers nothing.
.macro add_keys lane, half, a, b, c, d
    vxor    \a, \c, \c
    vxor    \b, \d, \d
    vxor    {pshufb_constants}+\half(Tables,Round), \a, \a
    vxor    {pshufb_constants}+\half+32(Tables,Round), \b, \b
.endm

// Adds a set's block, as `cross` left it, and its lane's plain block to the chaining value. Reads Nibbles. Clobbers the
// set, %rax, T, U, LowTable and HighTable.
.macro store_set lane, half, a, b, c, d
    point_at_block \lane
    vload   \half(%rax), \a
    vload   \half+32(%rax), \b
    vxor    64*\lane+\half(%rsp), \a, \a
    vxor    64*\lane+\half+32(%rsp), \b, \b
    vsame   pshufd, $0xd8, \c, \c
    vsame   pshufd, $0xd8, \d, \d
    filter  {out_of_basis}, \c, \d
    vxor    \c, \a, \a
    vxor    \d, \b, \b
    vmove   \a, 64*\lane+\half(%rsp)
    vmove   \b, 64*\lane+\half+32(%rsp)
.endm

// As streebog/lanes.inc asks. Sets Tables and Nibbles. Clobbers nothing.
.macro load_tables
    load_address {pshufb_tables}, Tables
    vbroadcast128 LowNibbles(%rip), Nibbles
.endm

// As streebog/lanes.inc asks. In the first round only the key counts. Clobbers %rax, %r9, and the vectors but Nibbles.
.macro compress
    each_set load_set
    cross   0, 1, 2, 3
    each_set keep_block
    vbroadcast128 {high_log}(Tables), HighLog
    vbroadcast128 {first_log}(Tables), FirstLog
    vbroadcast128 {second_log}(Tables), SecondLog
    vbroadcast128 {first_term}(Tables), FirstTerm
    xor     %r9d, %r9d
.Lround\@:
    each_set pair_up
    cross   0, 3, 2, 1
    each_set substitute
    mix
    .if Lanes == 2
        vbroadcast128 LowNibbles(%rip), Nibbles
    .endif
    each_set transpose
    test    Round, Round
    jnz     .Lkeys\@
    each_set take_block
.Lkeys\@:
    each_set add_keys
    add     $64, Round
    cmp     $13*64, Round
    jne     .Lround\@
    cross   2, 3
    each_set store_set
.endm

// Selects `isa` and sets Lanes, and defines `name` as `blocks` does.
.macro kernel name, isa, lanes
    instruction_set \isa
    .set Lanes,     \lanes
    .set Spare,     64*Lanes
    .set Peer0,     V4
    .set Peer1,     V5
    .set Peer2,     V6
    .set Peer3,     V7
    .set HighLog,   V8
    .set FirstLog,  V9
    .set SecondLog, V10
    .set FirstTerm, V11
    .set LowTable,  V8
    .set HighTable, V9
    .set Nibbles,   V12
    .set T,         V13
    .set U,         V14
    .set W,         V15
    blocks  \name, SpareBytes
.endm

kernel streebog_ssse3_pshufb_1, Ssse3, 1
kernel streebog_avx2_pshufb_1,  Avx2,  1
kernel streebog_avx2_pshufb_2,  Avx2,  2
