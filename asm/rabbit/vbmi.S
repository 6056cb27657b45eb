// Rabbit with its whole state in one 512-bit register, a word in the low half of each 64-bit lane. The words are then
// where `vpmuludq` wants them, and one `vpermb` both moves and rotates a neighbour's.
//
// Each block waits for the one before, so the state is kept as a sum: each word's own g, and what its neighbours add.
// The next counter joins the former while the latter is still being permuted.
//
// Kernel: avx512-vbmi-1.

.include "include/vector.inc"
.include "rabbit/counter.inc"
.include "include/mxcsr.inc"

instruction_set Avx512, 64

.set Own,        V0
.set Others,     V1
.set Spread,     V8
.set FromLast,   V9
.set FromSecond, V10
.set PickEven,   V11
.set PickOdd,    V12

// XORs keystream into at least one block of 16 bytes, and advances the state.
//   void rabbit_avx512_vbmi_1(RabbitState *state %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
function rabbit_avx512_vbmi_1, saves="rbx, r12"
    set_mxcsr {sets_mxcsr}(State), {saved_mxcsr}(State)
    vpmovzxbq SpreadWords(%rip), Spread
    vmove   LastWord(%rip), FromLast
    vmove   SecondLastWord(%rip), FromSecond
    vmovdqa EvenWords(%rip), %xmm11
    vmovdqa HalvesOfOddWords(%rip), %xmm12
    vmovdqu (State), %xmm1
    vmovdqu 16(State), %xmm2
    vpermt2d V2, Spread, Others
    vpxor   %xmm0, %xmm0, %xmm0
    load_counter
    .p2align 5
.Lblock:
    step_counter
    vmovq   %r8, %xmm2
    vmovq   %r10, %xmm3
    vpinsrq $1, %r9, %xmm2, %xmm2
    vpinsrq $1, %r11, %xmm3, %xmm3
    vpermt2d V3, Spread, V2
    vpaddd  Own, V2, V2
    vpaddd  Others, V2, V2
    vpmuludq V2, V2, V2
    vpshufd $0xb1, V2, V3
    vxor    V2, V3, Own
    vpermb  Own, FromLast, V2
    vpermb  Own, FromSecond, V3
    vpaddd  V2, V3, Others
    vpaddd  Own, Others, V4
    vpermb  V4, PickEven, V2
    vpermb  V4, PickOdd, V3
    vpternlogd $0x96, (Input), %xmm3, %xmm2
    vmovdqu %xmm2, (Output)
    end_block .Lblock
    vpmovqd V4, %ymm4
    vmovdqu %ymm4, (State)
    restore_mxcsr {sets_mxcsr}(State), {saved_mxcsr}(State)
    return
end_function rabbit_avx512_vbmi_1

// The indices that give each word the one `distance` before it, rotated left by `even` or `odd` bits. Emits only data.
.macro neighbours distance, even, odd
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
        .set Bits, \even + (\word % 2)*(\odd-\even)
        .irp byte, 0, 1, 2, 3, 0, 1, 2, 3
            .byte 8*((\word+8-\distance) % 8) + (\byte+4-Bits/8) % 4
        .endr
    .endr
.endm

constants
LastWord:
    neighbours 1, 16, 8
SecondLastWord:
    neighbours 2, 16, 0
EvenWords: .byte 0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 49, 50, 51
// For each even word: the high half of the word five after it, and the low half of the word three after it.
HalvesOfOddWords: .byte 42, 43, 24, 25, 58, 59, 40, 41, 10, 11, 56, 57, 26, 27, 8, 9
SpreadWords: .byte 0, 1, 2, 3, 16, 17, 18, 19
