// Rabbit with its even state words in one vector and its odd ones in another (after Joseph and others). One 256-bit
// vector would need shuffles across its lanes, which take longer, and each block waits for the one before.
// The counter runs in general registers, and its carry stays in the carry flag from block to block.

.include "include/vector.inc"

.set State,  %rdi // Eight words, four 64-bit counter words, and the carry.
.set Output, %rsi
.set Input,  %rdx
.set Blocks, %rcx

.macro shuffle_two selector, a, b, d
    .if Isa >= Avx
        vshufps $\selector, \a, \b, \d
    .else
        movdqa  \b, \d
        shufps  $\selector, \a, \d
    .endif
.endm

// Clobbers V6.
.macro load_pair low, high, d
    vsame   movq, \low, \d
    vsame   movq, \high, V6
    vop     punpcklqdq, V6, \d, \d
.endm

// d = g of each word of x: the two halves of its square, XORed. Clobbers x, V6 and V7.
.macro g x, d
    vsame   pshufd, $0x50, \x, V6
    vsame   pshufd, $0xfa, \x, V7
    vop     pmuludq, V6, V6, V6
    vop     pmuludq, V7, V7, V7
    shuffle_two 0x88, V7, V6, \d
    shuffle_two 0xdd, V7, V6, \x
    vxor    \x, \d, \d
.endm

// d = the words of x, rotated left by `bits` and moved up by `places`. Clobbers V7.
.macro move_words places, bits, x, d
    .if Isa >= Avx
        vpshufb Moves+64*\places+2*\bits(%rip), \x, \d
    .else
        pshufd  $(0xe4e4>>(8-2*\places))&0xff, \x, \d
        .if \bits == 16
            pshuflw $0xb1, \d, \d
            pshufhw $0xb1, \d, \d
        .elseif \bits
            vrol32  \bits, \d, V7
        .endif
    .endif
.endm

.macro kernel name, isa
    instruction_set \isa, 16
    .set Even, V0
    .set Odd,  V1
    function \name, saves="rbx, r12"
    vload   (State), V2
    vload   16(State), V3
    shuffle_two 0x88, V3, V2, Even
    shuffle_two 0xdd, V3, V2, Odd
    .irp n, 8, 9, 10, 11
        mov     8*(\n-4)(State), %r\n
    .endr
    movabs  $0xd34d34d34d34d34d, %rax
    movabs  $0x4d34d34d34d34d34, %rbx
    movabs  $0x34d34d34d34d34d3, %r12
    btl     $0, 64(State)
    .p2align 5
.Lblock\@:
    adc     %rax, %r8
    adc     %rbx, %r9
    adc     %r12, %r10
    adc     %rax, %r11
    load_pair %r8, %r9, V2
    load_pair %r10, %r11, V3
    shuffle_two 0x88, V3, V2, V4
    shuffle_two 0xdd, V3, V2, V5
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
    lea     16(Input), Input
    lea     16(Output), Output
    dec     Blocks
    jnz     .Lblock\@
    setc    %cl
    mov     %rcx, 64(State)
    .irp n, 8, 9, 10, 11
        mov     %r\n, 8*(\n-4)(State)
    .endr
    vop     punpckldq, Odd, Even, V2
    vop     punpckhdq, Odd, Even, V3
    vstore  V2, (State)
    vstore  V3, 16(State)
    return
    end_function \name
.endm

kernel rabbit_sse2_lanes_1,   Sse2
kernel rabbit_avx_lanes_1,    Avx
kernel rabbit_avx512_lanes_1, Avx512

constants
// For moves of zero and one place, each with rotations by zero to three bytes.
Moves:
    .set Index, 0
    .rept 128
        .byte ((Index - Index/64*4) & 12) + ((Index - Index/16) & 3)
        .set Index, Index+1
    .endr
Extract: .byte 10, 11, 4, 5, 14, 15, 8, 9, 2, 3, 12, 13, 6, 7, 0, 1
