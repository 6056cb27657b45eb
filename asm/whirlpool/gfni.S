// Constant-time Whirlpool with AVX-512. The key and the state each fill a register, a row to a 64-bit word:
// `vpermb` shifts the columns, `vpermt2b` is the S-box, and GFNI and rotations mix the rows.
//
// Kernel: avx512-gfni-1.

.include "include/vector.inc"

instruction_set Avx512

.set Hash,    %rdi
.set Message, %rsi
.set Blocks,  %rdx
.set Tables,  %rcx
.set Round,   %rax

.set Key,      V0
.set State,    V1
.set Start,    V2
.set Constant, V3
.set Shift,    V4
// The S-box, which is at the start of Tables.
.set Quarter0, V5
.set Quarter1, V6
.set Quarter2, V7
.set Quarter3, V8

// d = x times `factor`, with each row rotated right by `columns`. Reads the factor's matrix from Tables.
// Clobbers nothing.
.macro term factor, columns, x, d
    vgf2p8affineqb $0, {matrices}+8*\factor(Tables){1to8}, \x, \d
    vprolq  $8*\columns, \d, \d
.endm

// One round on x, in place, with the round key `addend`. Reads Shift, Quarter0 to Quarter3 and Tables.
// Clobbers V9 to V15 and %k1.
.macro round x, addend
    vpermb  \x, Shift, \x
    vmove   Quarter0, V9
    vmove   Quarter2, V10
    vpmovb2m \x, %k1
    vpermt2b Quarter1, \x, V9
    vpermt2b Quarter3, \x, V10
    vpblendmb V10, V9, \x{%k1}
    term    4, 2, \x, V9
    term    8, 4, \x, V10
    term    5, 5, \x, V11
    term    2, 6, \x, V12
    term    9, 7, \x, V13
    vprolq  $8, \x, V14
    vprolq  $24, \x, V15
    vxor3   V14, V15, \x
    vxor3   V10, V11, V9
    vxor3   \addend, V13, V12
    vxor3   V9, V12, \x
.endm

// Compresses at least one block.
//   void whirlpool_avx512_gfni_1(u64 hash[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
function whirlpool_avx512_gfni_1
    mov     (%rsi), Message
    load_address {vector_tables}, Tables
    vmove   ShiftColumns(%rip), Shift
    .irp quarter, 0, 1, 2, 3
        vmove   64*\quarter(Tables), Quarter\quarter
    .endr
    vload   (Hash), Key
.Lblock:
    vxor    (Message), Key, State
    vmove   State, Start
    xor     %eax, %eax
.Lround:
    vmovq   (Tables,Round,8), %xmm3 // The round constants are the start of the S-box.
    round   Key, Constant
    round   State, Key
    inc     Round
    cmp     $10, Round
    jne     .Lround
    vxor    Start, State, Key
    add     $64, Message
    dec     Blocks
    jnz     .Lblock
    vstore  Key, (Hash)
    return
end_function whirlpool_avx512_gfni_1

constants
// Column c moves down c rows.
ShiftColumns:
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
        .irp column, 0, 1, 2, 3, 4, 5, 6, 7
            .set FromRow, (\row+8-\column) % 8
            .byte 8*FromRow+\column
        .endr
    .endr
