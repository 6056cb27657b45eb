// Constant-time Whirlpool with AVX-512. The key and the state each fill a register, a row to a 64-bit word:
// `vpermt2b` is the S-box, `vpermb` shifts the columns, and GFNI and rotations mix the rows.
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
// The S-box, which is at the start of Tables.
.set Quarter0, V5
.set Quarter1, V6
.set Quarter2, V7
.set Quarter3, V8
// Permutations that shift the columns, and then rotate each row right by so many. Both in one step shorten the chain of
// dependent instructions.
.set Shift0, V16
.set Shift1, V17
.set Shift2, V18
.set Shift4, V19
.set Shift5, V20
.set Shift6, V21
.set Shift7, V22

// d = x times `factor`, permuted by `shift`. Reads the factor's matrix from Tables. Clobbers nothing.
.macro term factor, shift, x, d
    vgf2p8affineqb $0, {matrices}+8*\factor(Tables){1to8}, \x, \d
    vpermb  \d, \shift, \d
.endm

// Applies the S-box to x, in place. Reads Quarter0 to Quarter3. Clobbers V9, V10 and %k1.
.macro substitute x
    vmove   Quarter0, V9
    vmove   Quarter2, V10
    vpmovb2m \x, %k1
    vpermt2b Quarter1, \x, V9
    vpermt2b Quarter3, \x, V10
    vpblendmb V10, V9, \x{%k1}
.endm

// Shifts the columns of x, mixes its rows, and adds the round key `addend`, in place. With r for a rotation by one
// column, the matrix is 1 + r + 4r^2 + r^3 + 8r^4 + 5r^5 + 2r^6 + 9r^7, or (1 + r^3)(1 + 4r^2 + 8r^4) + r + r^5 + 2r^6
// + r^7, which takes three products instead of five. Reads Tables and Shift0 to Shift7. Clobbers V9 to V14.
.macro shift_and_mix x, addend
    term    4, Shift2, \x, V9
    term    8, Shift4, \x, V10
    term    2, Shift6, \x, V11
    vpermb  \x, Shift1, V12
    vpermb  \x, Shift5, V13
    vpermb  \x, Shift7, V14
    vpermb  \x, Shift0, \x
    vxor3   V12, V13, V14
    vxor3   V9, V10, \x
    vxor3   \addend, V11, V14
    vpshufb RotateByThree(%rip), \x, V9 // On Intel a shuffle leaves GFNI's port free, and a rotation does not.
    vxor3   V9, V14, \x
.endm

// Compresses at least one block.
//   void whirlpool_avx512_gfni_1(u64 hash[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
function whirlpool_avx512_gfni_1
    mov     (%rsi), Message
    load_address {vector_tables}, Tables
    .irp columns, 0, 1, 2, 4, 5, 6, 7
        vmove   ShiftAndRotate\columns(%rip), Shift\columns
    .endr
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
    substitute Key
    substitute State
    shift_and_mix Key, Constant
    shift_and_mix State, Key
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
// `vpshufb` counts bytes within a lane of two rows.
RotateByThree:
    .irp row, 0, 1, 0, 1, 0, 1, 0, 1
        .irp column, 5, 6, 7, 0, 1, 2, 3, 4
            .byte 8*\row+\column
        .endr
    .endr
// Column c moves down c rows, and then right.
.irp columns, 0, 1, 2, 4, 5, 6, 7
ShiftAndRotate\columns:
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
        .irp column, 0, 1, 2, 3, 4, 5, 6, 7
            .set FromColumn, (\column+8-\columns) % 8
            .set FromRow, (\row+8-FromColumn) % 8
            .byte 8*FromRow+FromColumn
        .endr
    .endr
.endr
