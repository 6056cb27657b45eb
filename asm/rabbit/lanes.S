// Rabbit with its even state words in one vector and its odd ones in another (after Joseph and others). One 256-bit
// vector would need shuffles across its lanes, which take longer, and each block waits for the one before.
// Adding the counter early, as vbmi.S does, gains 2% on a Zen 5 but loses 10% in llvm-mca's Ice Lake.
//
// Kernels: sse2-lanes-1, avx-lanes-1 and avx512-lanes-1.

.include "include/word_blends.inc"
.include "rabbit/counter.inc"
.include "include/mxcsr.inc"

// d = the low words of the 64-bit general registers `low` and `high`, and then their high words. Clobbers V6.
.macro load_pair low, high, d
    vsame   movq, \low, \d
    vsame   movq, \high, V6
    vop     punpckldq, V6, \d, \d
.endm

// d = g of each word of x: the two halves of its square, XORed. Clobbers x and V7.
.macro g x, d
    vsame   pshufd, $0xf5, \x, V7
    vop     pmuludq, \x, \x, \x
    vop     pmuludq, V7, V7, V7
    blend_words OddWords, V7, \x, \d
    vop     psrlq, $32, \x, \x
    vop     psllq, $32, V7, V7
    vxor3   \x, V7, \d
.endm

// d = the words of x, each rotated left by `bits`, whole bytes, and moved up cyclically by `places`, 0 or 1.
// Clobbers V7 under SSE.
.macro move_words places, bits, x, d
    .if Isa >= Avx
        vpshufb Move\places\()_\bits(%rip), \x, \d
    .else
        .if \places == 0
            .set WordOrder, 0xe4 // 0, 1, 2, 3
        .else
            .set WordOrder, 0x93 // 3, 0, 1, 2
        .endif
        pshufd  $WordOrder, \x, \d
        .if \bits == 16
            pshuflw $0xb1, \d, \d
            pshufhw $0xb1, \d, \d
        .elseif \bits
            vrol32  \bits, \d, V7
        .endif
    .endif
.endm

// Selects `isa`, and defines this:
//   void name(RabbitState *state %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
// It XORs keystream into at least one block of 16 bytes, and advances the state.
.macro kernel name, isa
    instruction_set \isa, 16
    .set Even, V0
    .set Odd,  V1
    function \name, saves="rbx, r12"
    set_mxcsr {sets_mxcsr}(State), {saved_mxcsr}(State)
    vload   (State), V2
    vload   16(State), V3
    vsame   pshufd, $0xd8, V2, V2
    vsame   pshufd, $0xd8, V3, V3
    vop     punpcklqdq, V3, V2, Even
    vop     punpckhqdq, V3, V2, Odd
    load_counter
    .p2align 5
.Lblock\@:
    step_counter
    load_pair %r8, %r9, V2
    load_pair %r10, %r11, V3
    vop     punpcklqdq, V3, V2, V4
    vop     punpckhqdq, V3, V2, V5
    vop     paddd, V4, Even, Even
    vop     paddd, V5, Odd, Odd
    g       Even, V2
    g       Odd, V3
    move_words 1, 16, V2, V4
    move_words 0, 8, V2, V5
    move_words 1, 16, V3, Even
    move_words 1, 0, V3, Odd
    vop     paddd, V2, V4, V4
    vop     paddd, V3, V5, V5
    vop     paddd, V4, Even, Even
    vop     paddd, V5, Odd, Odd
    .if Isa >= Avx
        vpshufb Extract(%rip), Odd, V2
    .else
        pshufd  $0x4e, Odd, V2
        pshufd  $0x39, Odd, V3
        psrld   $16, V2
        pslld   $16, V3
        por     V3, V2
    .endif
    vload   (Input), V3
    vxor3   Even, V3, V2
    vstore  V2, (Output)
    end_block .Lblock\@
    vop     punpckldq, Odd, Even, V2
    vop     punpckhdq, Odd, Even, V3
    vstore  V2, (State)
    vstore  V3, 16(State)
    restore_mxcsr {sets_mxcsr}(State), {saved_mxcsr}(State)
    return
    end_function \name
.endm

kernel rabbit_sse2_lanes_1,   Sse2
kernel rabbit_avx_lanes_1,    Avx
kernel rabbit_avx512_lanes_1, Avx512

constants
// The shuffles of `move_words`, named Move<places>_<bits>.
.irp places, 0, 1
    .irp bits, 0, 8, 16, 24
    Move\places\()_\bits:
        .irp word, 0, 1, 2, 3
            .set FromWord, (\word+4-\places) % 4
            .irp byte, 0, 1, 2, 3
                .set FromByte, (\byte+4-\bits/8) % 4
                .byte 4*FromWord+FromByte
            .endr
        .endr
    .endr
.endr
Extract: .byte 10, 11, 4, 5, 14, 15, 8, 9, 2, 3, 12, 13, 6, 7, 0, 1
