// One block of Twofish in vectors, apart from g. Each 128-bit lane holds the same.
//
// Source and Target are the halves. Of each, only words 0 and 2 count, which leaves room to rotate by a 64-bit shift.
// The including file supplies `prepare`, and `both_g`, which puts g of the two words of Source in G, each twice:
// first, first, second, second. That rotates the second word by a byte itself, and may clobber any vector from V3 on.

.include "include/single_blocks.inc"

.set Keys,   %r9
.set Rounds, %eax

// Selects the instruction set, and names the vectors. Emits no code.
.macro name_registers isa, bytes
    instruction_set \isa, \bytes
    .set Source, V1
    .set Target, V2
    .set G,      V3
.endm

// Rotates word `word` of the half x, whose words are each there twice, right by `bits`. Clobbers V4.
.macro rotate_word word, bits, x
    .if Isa >= Avx2
        vpsrlvq Shifts\bits+8*(\word)(%rip), \x, \x
        .exitm
    .endif
    pshufd  $0xee, \x, V4
    .if (\word) == 0
        psrlq   $\bits, \x
    .else
        psrlq   $\bits, V4
    .endif
    punpcklqdq V4, \x
.endm

// One round, with the subkeys at Keys, after which the halves change places. Reads Decrypt. Clobbers V3 and up.
.macro round
    // The word of the target that is rotated after F is added, rather than before.
    .if Decrypt
        .set Late, 1
    .else
        .set Late, 0
    .endif
    vsame   pshufd, $0xa0, Target, Target
    rotate_word 1-Late, 31, Target
    vsame   pshufd, $0xa0, Target, V0
    both_g
    vmove   Source, Target
    .if VectorBytes == 32
        vpbroadcastq (Keys), V5
    .else
        vsame   movq, (Keys), V5
    .endif
    vsame   pshufd, $0x50, V5, V5
    vsame   pshufd, $0x4e, G, V4
    vop     paddd, G, V5, V5
    vand    SecondWord(%rip), G, G
    vop     paddd, V4, G, G
    vop     paddd, V5, G, G
    vxor    V0, G, Source
    rotate_word Late, 1, Source
.endm

// V0 = the IV at Iv. Clobbers nothing.
.macro start_chain
    vbroadcast128 (Iv), V0
.endm

// V0 = the block at Input, plus V0 if Chained is set, through the cipher. Reads Schedule and Decrypt.
// Clobbers Keys, Rounds, and V1 and up.
.macro cipher_block
    vbroadcast128 (Input), V3
    vbroadcast128 {subkeys}+16*Decrypt(Schedule), V4
    vxor    V4, V3, V3
    .if Chained
        vxor    V0, V3, V3
    .endif
    vsame   pshufd, $0x50, V3, Source
    vsame   pshufd, $0xfa, V3, Target
    lea     {subkeys}+8*(4+15*Decrypt)(Schedule), Keys
    mov     $16, Rounds
.Lround\@:
    round
    add     $8-16*Decrypt, Keys
    dec     Rounds
    jnz     .Lround\@
    vop     punpckldq, Source, Target, V0
    vop     punpckhdq, Source, Target, V4
    vop     punpckldq, V4, V0, V0
    vbroadcast128 {subkeys}+16-16*Decrypt(Schedule), V4
    vxor    V4, V0, V0
.endm

constants
SecondWord: .quad 0, -1, 0, -1
// The counts that shift the first word, and from the next on the second.
Shifts1:    .quad 1, 0, 1, 0, 1
Shifts31:   .quad 31, 0, 31, 0, 31
