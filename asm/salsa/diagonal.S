// One block of Salsa20 across four vectors, each a diagonal of the matrix, so that one quarter-round does all four
// columns or rows (Joseph and others).
//
// Kernels: sse2-diagonal-1, avx-diagonal-1 and avx512-diagonal-1.

.include "salsa/step.inc"

// d = word 0 of p, word 1 of q, word 2 of r and word 3 of s. d must be none of them. Clobbers V14.
.macro pick p, q, r, s, d
    vop     punpckldq, \q, \p, \d
    vop     punpckhdq, \s, \r, V14
    .if Isa >= Avx
        vshufps $0xcc, V14, \d, \d
    .else
        shufps  $0xcc, V14, \d
    .endif
.endm

// d = row `row` of Matrix. It goes word by word, since the matrix was just written that way: a wider load would wait
// for those stores to finish. Clobbers V1 to V3.
.macro load_row row, d
    vsame   movd, 16*(\row)(Matrix), \d
    .irp word, 1, 2, 3
        vsame   movd, 16*(\row)+4*\word(Matrix), V\word
    .endr
    vop     punpckldq, V1, \d, \d
    vop     punpckldq, V3, V2, V2
    vop     punpcklqdq, V2, \d, \d
.endm

// Rotates the words of b, c and d up by one, two and three places, between a round of columns and one of rows.
// Clobbers nothing.
.macro turn b, c, d
    vsame   pshufd, $0x93, \b, \b
    vsame   pshufd, $0x4e, \c, \c
    vsame   pshufd, $0x39, \d, \d
.endm

// Selects `isa`, and defines this:
//   void name(Matrix *matrix %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
// It XORs keystream into at least one block of 64 bytes, and advances the counter in the matrix.
.macro kernel name, isa
    instruction_set \isa, 16
    function \name
    .irp n, 8, 9, 10, 11
        load_row \n-8, V\n
    .endr
.Lblock\@:
    pick    V8, V9, V10, V11, V0
    pick    V9, V10, V11, V8, V1
    pick    V10, V11, V8, V9, V2
    pick    V11, V8, V9, V10, V3
    mov     {rounds}(Matrix), Rounds
.Lrounds\@:
    quarter_round V0, V1, V2, V3, V14, V15
    turn    V1, V2, V3
    quarter_round V0, V3, V2, V1, V14, V15
    turn    V3, V2, V1
    sub     $2, Rounds
    jg      .Lrounds\@
    pick    V0, V3, V2, V1, V4
    pick    V1, V0, V3, V2, V5
    pick    V2, V1, V0, V3, V6
    pick    V3, V2, V1, V0, V7
    vop     paddd, V8, V4, V4
    vop     paddd, V9, V5, V5
    vop     paddd, V10, V6, V6
    vop     paddd, V11, V7, V7
    .irp n, 4, 5, 6, 7
        emit    V\n, 16*(\n-4), V14
    .endr
    vop     paddq, One(%rip), V10, V10
    add     $64, Input
    add     $64, Output
    dec     Blocks
    jnz     .Lblock\@
    vstore  V10, CounterAt(Matrix)
    return
    end_function \name
.endm

kernel salsa_sse2_diagonal_1,   Sse2
kernel salsa_avx_diagonal_1,    Avx
kernel salsa_avx512_diagonal_1, Avx512

constants
One: .octa 1
