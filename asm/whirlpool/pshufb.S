// Constant-time Whirlpool with AVX2. The key and the state each take two registers, with a column to a 64-bit word: the
// even columns as 0, 4, 2, 6 and the odd ones as 1, 5, 3, 7. Shifting the columns is one shuffle, and the S-box is its
// three 4-bit boxes. Mixing the rows adds multiples of the columns, moved on by four within the lanes, and by two
// across them.
//
// Kernel: avx2-pshufb-1. It also has the rounds of PBKDF2, where the keys for each digest's own block never change.

.include "include/vector.inc"

instruction_set Avx2

.set Hash,    %rdi
.set Message, %rsi
.set Blocks,  %rdx
.set Tables,  %rcx
.set Round,   %rax // The offset of this round's constant or key.

.set KeyEven,   V0
.set KeyOdd,    V1
.set StateEven, V2
.set StateOdd,  V3
.set HighEven,  V4
.set HighOdd,   V5
.set T,         V6
.set U,         V7
// The S-box's results times 1, 2, 4 and 8.
.set Even1, V8
.set Even2, V9
.set Even4, V10
.set Even8, V11
.set Odd1,  V12
.set Odd2,  V13
.set Odd4,  V14
.set Odd8,  V15

// The 4-bit boxes, as offsets from Tables.
.set BoxE,        {boxes}
.set BoxEInverse, {boxes}+16
.set BoxR,        {boxes}+32

.set RoundCount, 10

// Shifts the columns in x by the shuffle at `offset` in ShiftColumns. `high` and x then become the inputs of the
// S-box's last two boxes. Reads E, its inverse and R in Even1, Even2 and Even4. Clobbers T.
.macro start_sbox offset, x, high
    vpshufb ShiftColumns+\offset(%rip), \x, \x
    vpsrlw  $4, \x, \high
    vpand   LowNibbles(%rip), \x, \x
    vpand   LowNibbles(%rip), \high, \high
    vpshufb \x, Even2, \x
    vpshufb \high, Even1, \high
    vpxor   \x, \high, T
    vpshufb T, Even4, T
    vpxor   T, \high, \high
    vpxor   T, \x, \x
.endm

// `to_even` and `to_odd` = the S-box's results times 2^power, from what `start_sbox` left. Reads Tables. Clobbers T and
// U.
.macro products power, even, odd, to_even, to_odd
    vbroadcasti128 {products}+32*\power(Tables), T
    vbroadcasti128 {products}+32*\power+16(Tables), U
    vpshufb HighEven, T, \to_even
    vpshufb \even, U, \to_odd
    vpxor   \to_odd, \to_even, \to_even
    vpshufb HighOdd, T, T
    vpshufb \odd, U, \to_odd
    vpxor   T, \to_odd, \to_odd
.endm

// sum ^= x, moved on by four columns. Clobbers x.
.macro add_moved_by_four x, sum
    vpshufd $0x4e, \x, \x
    vpxor   \x, \sum, \sum
.endm

// sum ^= addend ^ x, the last moved on by two columns. Only `addend` may be memory. Clobbers x.
.macro add_moved_by_two addend, x, sum
    vpermq  $0x4b, \x, \x
    vpxor   \addend, \sum, \sum
    vpxor   \x, \sum, \sum
.endm

// A round on `even` and `odd`, in place, with these halves of its key. The rows are multiplied by 1, 1, 4, 1, 8, 5, 2,
// 9. Reads Tables. Clobbers V4 to V15.
.macro round even, odd, even_addend, odd_addend
    vbroadcasti128 BoxE(Tables), Even1
    vbroadcasti128 BoxEInverse(Tables), Even2
    vbroadcasti128 BoxR(Tables), Even4
    start_sbox 0, \even, HighEven
    start_sbox 32, \odd, HighOdd
    products 0, \even, \odd, Even1, Odd1
    products 2, \even, \odd, Even4, Odd4
    products 1, \even, \odd, Even2, Odd2
    products 3, \even, \odd, Even8, Odd8
    // What moves by two or six columns comes first, since it has further to go.
    vpxor   Even4, Odd1, T
    vpxor   Odd4, Even1, U
    vpxor   Odd1, Odd4, Odd4
    vpxor   Odd4, Even2, Even2
    add_moved_by_four Even2, T
    vpxor   Even1, Odd2, Odd2
    vpxor   Even8, Odd2, Odd2
    add_moved_by_four Odd2, U
    vpxor   Even1, Odd1, \odd
    vpxor   Odd8, \odd, \even
    vpxor   Odd1, Even8, Even8
    add_moved_by_four Even8, \even
    vpxor   Even1, Even4, Even4
    vpxor   Odd8, Even4, Even4
    add_moved_by_four Even4, \odd
    add_moved_by_two "\even_addend", T, \even
    add_moved_by_two "\odd_addend", U, \odd
.endm

// The key's round at Round. Reads Tables. Clobbers V4 to V15.
.macro key_round
    round   KeyEven, KeyOdd, "{constants}(Tables,Round)", "{constants}+32(Tables,Round)"
.endm

// Moves Round on, and jumps to `label` unless that was the last. Clobbers nothing.
.macro next_round label
    add     $64, Round
    cmp     $64*RoundCount, Round
    jne     \label
.endm

// Adds the key to the block in the state, and copies the sum to the start of the frame. Sets Round. Clobbers nothing.
.macro start_block
    vpxor   KeyEven, StateEven, StateEven
    vpxor   KeyOdd, StateOdd, StateOdd
    vmovdqa StateEven, (%rsp)
    vmovdqa StateOdd, 32(%rsp)
    xor     %eax, %eax
.endm

// `even` and `odd` = the next chaining value, from the state and what `start_block` copied. Clobbers nothing.
.macro finish_block even, odd
    vpxor   (%rsp), StateEven, \even
    vpxor   32(%rsp), StateOdd, \odd
.endm

// Compresses the block in the state under the chaining value in the key, into `even` and `odd`. Reads Tables. Clobbers
// Round, every vector and the start of the frame.
.macro compress even, odd
    start_block
.Lround\@:
    key_round
    round   StateEven, StateOdd, KeyEven, KeyOdd
    next_round .Lround\@
    finish_block \even, \odd
.endm

// Loads the eight rows at `offset` from the register `base` as columns. Clobbers T and U.
.macro load_columns offset, base, even, odd
    vmovdqa HalvesApart(%rip), U
    vpermd  \offset(\base), U, T
    vpermd  \offset+32(\base), U, U
    vpshufb IntoColumns(%rip), T, T
    vpshufb IntoColumns(%rip), U, U
    vpunpckldq U, T, \even
    vpunpckhdq U, T, \odd
    vpermq  $0xd8, \even, \even
    vpermq  $0xd8, \odd, \odd
.endm

// The reverse of `load_columns`. Clobbers `even`, `odd`, T and U.
.macro store_rows even, odd, offset, base
    vmovdqa HalvesTogether(%rip), U
    vpermd  \even, U, \even
    vpermd  \odd, U, \odd
    vpunpcklqdq \odd, \even, T
    vpunpckhqdq \odd, \even, \odd
    vpshufb IntoRows(%rip), T, T
    vpshufb IntoRows(%rip), \odd, \odd
    vpermd  T, U, T
    vpermd  \odd, U, \odd
    vmovdqu T, \offset(\base)
    vmovdqu \odd, \offset+32(\base)
.endm

// Compresses at least one block.
//   void whirlpool_avx2_pshufb_1(u64 hash[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
function whirlpool_avx2_pshufb_1, frame=64
    mov     (%rsi), Message
    load_address {vector_tables}, Tables
    load_columns 0, Hash, KeyEven, KeyOdd
.Lblock:
    load_columns 0, Message, StateEven, StateOdd
    compress KeyEven, KeyOdd
    add     $64, Message
    dec     Blocks
    jnz     .Lblock
    store_rows KeyEven, KeyOdd, 0, Hash
    return
end_function whirlpool_avx2_pshufb_1

.set Chain,  %rdi
.set Rounds, %rsi
.set Keys,   %rdx // The inner or the outer ones: a chaining value, and then the key of each round.
.set Source, %r8

// In the frame.
.set Total,     64
.set InnerKeys, 128
.set KeysBytes, 64*(1+RoundCount)
.set KeysEnd,   InnerKeys+2*KeysBytes

// Moves Keys from the inner to the outer ones, and jumps to `label` if they were the inner. Clobbers Round.
.macro next_keys label
    add     $KeysBytes, Keys
    lea     KeysEnd(%rsp), Round
    cmp     Round, Keys
    jne     \label
.endm

// Runs at least one round of PBKDF2. A digest's columns are those of the next message.
//   void whirlpool_avx2_pshufb_1_pbkdf2(u64 chain[4][8] %rdi, size_t rounds %rsi)
function whirlpool_avx2_pshufb_1_pbkdf2, frame=KeysEnd
    load_address {vector_tables}, Tables
    lea     InnerKeys(%rsp), Keys
    mov     Chain, Source
.Lexpand:
    load_columns 0, Source, KeyEven, KeyOdd
    add     $64, Source
    vmovdqa KeyEven, (Keys)
    vmovdqa KeyOdd, 32(Keys)
    xor     %eax, %eax
.Lkey:
    key_round
    vmovdqa KeyEven, 64(Keys,Round)
    vmovdqa KeyOdd, 96(Keys,Round)
    next_round .Lkey
    next_keys .Lexpand

    load_columns 3*64, Chain, KeyEven, KeyOdd
    vmovdqa KeyEven, Total(%rsp)
    vmovdqa KeyOdd, Total+32(%rsp)
    load_columns 2*64, Chain, StateEven, StateOdd
.Lhmac:
    lea     InnerKeys(%rsp), Keys
.Ldigest:
    vmovdqa (Keys), KeyEven
    vmovdqa 32(Keys), KeyOdd
    start_block
.Lstate:
    round   StateEven, StateOdd, "64(Keys,Round)", "96(Keys,Round)"
    next_round .Lstate
    finish_block KeyEven, KeyOdd
    vmovdqa Padding(%rip), StateEven
    vmovdqa Padding+32(%rip), StateOdd
    compress StateEven, StateOdd
    next_keys .Ldigest
    vpxor   Total(%rsp), StateEven, KeyEven
    vpxor   Total+32(%rsp), StateOdd, KeyOdd
    vmovdqa KeyEven, Total(%rsp)
    vmovdqa KeyOdd, Total+32(%rsp)
    dec     Rounds
    jnz     .Lhmac
    store_rows StateEven, StateOdd, 2*64, Chain
    store_rows KeyEven, KeyOdd, 3*64, Chain
    return
end_function whirlpool_avx2_pshufb_1_pbkdf2

constants
// Column c moves down c rows.
ShiftColumns:
    .irp column, 0, 4, 2, 6, 1, 5, 3, 7
        .irp row, 0, 1, 2, 3, 4, 5, 6, 7
            .byte 8*(\column/4) + (\row+8-\column) % 8
        .endr
    .endr
// The block after a key block and a digest, as columns: a one bit, zeros, and their length, which is 4 * 256 bits.
Padding:        .quad 0x80, 0, 0, 4<<56, 0, 0, 0, 0
LowNibbles:     .fill 32, 1, 0x0f
HalvesApart:    .long 0, 2, 4, 6, 1, 3, 5, 7
HalvesTogether: .long 0, 4, 1, 5, 2, 6, 3, 7
// Between four rows of four columns, and those columns in the order 0, 2, 1, 3.
IntoColumns:
    .rept 2
        .byte 0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15
    .endr
IntoRows:
    .rept 2
        .byte 0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15
    .endr
