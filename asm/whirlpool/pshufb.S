// Constant-time Whirlpool with AVX2. Register c holds column c in its low lane and column c + 4 in its high one;
// each lane has the key's eight bytes and then the state's. Shifting a column is one shuffle, the S-box is its
// three 4-bit boxes, and mixing the rows is XOR between registers.
//
// Kernel: avx2-pshufb-1.

.include "include/vector.inc"

instruction_set Avx2

.set Hash,    %rdi
.set Message, %rsi
.set Blocks,  %rdx
.set Tables,  %rcx
.set Round,   %rax // The offset of this round's constants.

// V0 to V3 are the columns. Sum0 to Sum3 collect the next ones, and Sum4 to Sum7 what goes to their other lanes.
.set Sum0, V4
.set Sum1, V5
.set Sum2, V6
.set Sum3, V7
.set Sum4, V8
.set Sum5, V9
.set Sum6, V10
.set Sum7, V11
.set High, V12
.set Once, V13
.set T,    V14
.set U,    V15

// The 4-bit boxes, as offsets from Tables.
.set BoxE,        {boxes}
.set BoxEInverse, {boxes}+16
.set BoxR,        {boxes}+32

// A round has a vector of constants for each of the four registers.
.set RoundBytes, 4*32

// d = the 16 bytes at `table` from Tables, indexed by the nibbles in `index`, which must not be d. Clobbers nothing.
.macro lookup table, index, d
    vbroadcasti128 \table(Tables), \d
    vpshufb \index, \d, \d
.endm

// d = the S-box's result times 2^power, from the inputs of its last two boxes in High and `low`. Reads Tables.
// Clobbers U.
.macro product power, low, d
    lookup  {products}+32*\power, High, \d
    lookup  {products}+32*\power+16, \low, U
    vpxor   U, \d, \d
.endm

// sum ^= x, except that column 0 starts the sum. Clobbers nothing.
.macro add_to column, x, sum
    .if \column == 0
        vmovdqa \x, \sum
    .else
        vpxor   \x, \sum, \sum
    .endif
.endm

// Shifts and substitutes V<column>, and adds the result, times the factors 1, 1, 4, 1, 8, 5, 2, 9, to s0 to s7. Column
// 0 starts those sums. Reads Tables. Clobbers V<column>, High, Once, T and U.
.macro scatter column, s0, s1, s2, s3, s4, s5, s6, s7
    vpshufb ShiftColumns+32*\column(%rip), V\column, V\column
    vpsrlw  $4, V\column, T
    vpand   LowNibbles(%rip), V\column, U
    vpand   LowNibbles(%rip), T, T
    lookup  BoxEInverse, U, V\column
    lookup  BoxE, T, High
    vpxor   V\column, High, T
    lookup  BoxR, T, U
    vpxor   U, High, High
    vpxor   U, V\column, V\column
    product 0, V\column, Once
    add_to  \column, Once, \s0
    add_to  \column, Once, \s1
    add_to  \column, Once, \s3
    product 2, V\column, T
    add_to  \column, T, \s2
    vpxor   Once, T, T
    add_to  \column, T, \s5
    product 3, V\column, T
    add_to  \column, T, \s4
    vpxor   Once, T, T
    add_to  \column, T, \s7
    product 1, V\column, T
    add_to  \column, T, \s6
.endm

// V<column> = the sum `near`, plus the sum `far` with its lanes exchanged. The round constant, at Round in Tables, goes
// to both the key and the state, which gets the new key as well. Clobbers `near`, `far` and T.
.macro gather column, near, far
    vpermq  $0x4e, \far, \far
    vpxor   \far, \near, \near
    vpslldq $8, \near, T
    vpxor   {constants}+32*\column(Tables,Round), \near, \near
    vpxor   T, \near, V\column
.endm

// Loads the eight rows at the register `from`, as columns 0, 1, 4, 5 in `first` and 2, 3, 6, 7 in `second`.
// Clobbers T and U.
.macro load_columns from, first, second
    vmovdqa HalvesApart(%rip), T
    vpermd  (\from), T, \first
    vpermd  32(\from), T, U
    vpshufb Transpose(%rip), \first, T
    vpshufb Transpose(%rip), U, U
    vpunpckldq U, T, \first
    vpunpckhdq U, T, \second
.endm

// Stores four rows at `offset` from Hash, from columns in V4 and V5 as `load_columns` leaves them, but with the even
// words of each lane first. `unpack` picks those, for the first four rows, or the odd ones. Clobbers T and U.
.macro store_rows unpack, offset
    \unpack V5, V4, T
    vpshufb Transpose(%rip), T, T
    vmovdqa HalvesTogether(%rip), U
    vpermd  T, U, T
    vmovdqu T, \offset(Hash)
.endm

// Compresses at least one block.
//   void whirlpool_avx2_pshufb_1(u64 hash[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
function whirlpool_avx2_pshufb_1, frame=64
    mov     (%rsi), Message
    load_address {vector_tables}, Tables
    load_columns Hash, V4, V5
.Lblock:
    load_columns Message, V6, V7
    vpxor   V4, V6, V6
    vpxor   V5, V7, V7
    vmovdqa V6, (%rsp)
    vmovdqa V7, 32(%rsp)
    vpunpcklqdq V6, V4, V0
    vpunpckhqdq V6, V4, V1
    vpunpcklqdq V7, V5, V2
    vpunpckhqdq V7, V5, V3
    xor     %eax, %eax
.Lround:
    scatter 0, Sum0, Sum1, Sum2, Sum3, Sum4, Sum5, Sum6, Sum7
    scatter 1, Sum1, Sum2, Sum3, Sum4, Sum5, Sum6, Sum7, Sum0
    scatter 2, Sum2, Sum3, Sum4, Sum5, Sum6, Sum7, Sum0, Sum1
    scatter 3, Sum3, Sum4, Sum5, Sum6, Sum7, Sum0, Sum1, Sum2
    gather  0, Sum0, Sum4
    gather  1, Sum1, Sum5
    gather  2, Sum2, Sum6
    gather  3, Sum3, Sum7
    add     $RoundBytes, Round
    cmp     $10*RoundBytes, Round
    jne     .Lround
    vpunpckhqdq V1, V0, V4
    vpunpckhqdq V3, V2, V5
    vpxor   (%rsp), V4, V4
    vpxor   32(%rsp), V5, V5
    add     $64, Message
    dec     Blocks
    jnz     .Lblock
    vpshufd $0xd8, V4, V4
    vpshufd $0xd8, V5, V5
    store_rows vpunpcklqdq, 0
    store_rows vpunpckhqdq, 32
    return
end_function whirlpool_avx2_pshufb_1

constants
// For the two lanes of each register: column c moves down c rows, in the key's bytes and in the state's.
ShiftColumns:
    .irp column, 0, 4, 1, 5, 2, 6, 3, 7
        .irp start, 0, 8
            .irp row, 0, 1, 2, 3, 4, 5, 6, 7
                .byte \start + (\row+8-\column) % 8
            .endr
        .endr
    .endr
LowNibbles:     .fill 32, 1, 0x0f
HalvesApart:    .long 0, 2, 4, 6, 1, 3, 5, 7
HalvesTogether: .long 0, 4, 1, 5, 2, 6, 3, 7
Transpose:
    .rept 2
        .byte 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15
    .endr
