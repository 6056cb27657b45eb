// Constant-time Whirlpool with AVX-512. The key and the state each fill a register, a row to a 64-bit word:
// `vpermt2b` and `vpermi2b` are the S-box, `vpermb` shifts the columns, and GFNI mixes the rows.
//
// With r for a rotation by one column, the mixing is 1 + r + 4r^2 + r^3 + 8r^4 + 5r^5 + 2r^6 + 9r^7. By the bits of its
// factors, that is 4(r^2 + r^5) + 2r^6 + (1 + r + r^3 + r^5 + r^7) + 8(r^4 + r^7). The S-box is stored times four, and
// the shift also rotates by six, so the first term is two rotations and the second is a halving. Each other term takes
// two `vgf2p8affineqb` with the row as their matrix operand, which makes them transpose its bits. The first multiplies
// each byte, and leaves a byte for each bit. The second can then add any of the columns, and transposes back.
//
// Each round waits for the one before. The short terms are summed while the long ones run, and one step adds all three.
//
// Kernel: avx512-gfni-1.

.include "include/whole_sbox.inc"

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
.set Signs,    V5
// The S-box times four, which is at the start of Tables.
.set Quarter0, V6
.set Quarter1, V7
.set Quarter2, V8
.set Quarter3, V9
// For each of the long terms, the operands of its two steps.
.set Factor0,  V16
.set Factor1,  V17
.set Columns0, V18
.set Columns1, V19
.set Halve,    V20

// A round on x with the key `addend`, in place. Reads Shift, Signs, Halve, and each Quarter, Factor and Columns.
// Clobbers V10 to V13.
.macro round x, addend
    substitute \x, V10, V11
    vpermb  \x, Shift, \x
    vgf2p8affineqb $0, \x, Factor0, V10
    vgf2p8affineqb $0, \x, Factor1, V11
    vprorq  $8*(6-2), \x, V12
    vprorq  $8*(6-5), \x, V13
    vgf2p8affineqb $0, Halve, \x, \x
    vgf2p8affineqb $0, V10, Columns0, V10
    vgf2p8affineqb $0, V11, Columns1, V11
    vxor    V12, V13, V12
    vxor3   \addend, V12, \x
    vxor3   V10, V11, \x
.endm

// d = the 64 bytes at `base`. The initial state and the padding are stored in quarters, and one load of them all would
// wait until they reach the cache. `low` names the low quarter of d. Clobbers nothing.
.macro load_in_quarters base, low, d
    vmovdqu (\base), \low
    .irp n, 1, 2, 3
        vinserti32x4 $\n, 16*\n(\base), \d, \d
    .endr
.endm

// Compresses at least one block.
//   void whirlpool_avx512_gfni_1(u64 hash[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
function whirlpool_avx512_gfni_1
    mov     (%rsi), Message
    load_address {vector_tables}, Tables
    load_in_quarters Hash, %xmm0, Key
    load_sbox
    vmove   ShiftAndRotate(%rip), Shift
    vpbroadcastq {halve}(Tables), Halve
    .irp n, 0, 1
        vpbroadcastq {terms}+16*\n(Tables), Factor\n
        vpbroadcastq {terms}+16*\n+8(Tables), Columns\n
    .endr
.Lblock:
    load_in_quarters Message, %xmm1, State
    vxor    Key, State, State
    vmove   State, Start
    xor     %eax, %eax
.Lround:
    vmovq   {row_constants}(Tables,Round,8), %xmm3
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
// Column c moves down c rows, and then six columns to the right.
ShiftAndRotate:
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
        .irp column, 2, 3, 4, 5, 6, 7, 0, 1
            .byte 8*((\row+8-\column) % 8) + \column
        .endr
    .endr
