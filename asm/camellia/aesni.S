// Camellia with AES-NI for its S-boxes.

.include "camellia/byte_sliced.inc"

kernel camellia_ssse3_aesni_16, Ssse3, ByAesni
kernel camellia_avx_aesni_16,   Avx,   ByAesni
kernel camellia_avx2_aesni_32,  Avx2,  ByAesni

// One block of Camellia in constant time: a single `aesenclast` serves the eight S-boxes of a round.
// Each half of the block is a 64-bit number, held in both halves of a register.

instruction_set Ssse3

.set Groups,   %r10

.set Left,    V0
.set Right,   V1
.set Low,     V2
.set High,    V3
.set A,       V4
.set B,       V5
.set C,       V6
.set T,       V7
.set Key,     V8
.set Nibbles, V9
.set Zero,    V10

.macro load_key offset
    movddup \offset(Keys), Key
.endm

// Splits x into Low and High.
.macro split x
    vop     psrlw, $4, \x, High
    vand    Nibbles, \x, Low
    pand    Nibbles, High
.endm

// d = filter number `index` of Low and High. Clobbers T.
.macro single_filter index, d
    movdqa  32*\index(Filters), \d
    movdqa  32*\index+16(Filters), T
    pshufb  Low, \d
    pshufb  High, T
    pxor    T, \d
.endm

.macro single_round source, target, number
    load_key KeyStep*\number
    pxor    \source, Key
    split   Key
    single_filter 0, A
    single_filter 1, B
    punpcklqdq B, A
    aesenclast Zero, A
    split   A
    single_filter 2, A
    single_filter 3, B
    single_filter 4, C
    vop     pshufb, {diffusion}(Filters), A, T
    pshufb  {diffusion}+16(Filters), A
    pshufb  {diffusion}+32(Filters), B
    pshufb  {diffusion}+48(Filters), C
    pxor    T, A
    pxor    C, B
    pxor    B, A
    pshufd  $0x4e, A, B
    pxor    A, \target
    pxor    B, \target
.endm

// The two steps of FL, with the subkey in Key. They clobber A and T.
.macro single_fl_low x
    vand    Key, \x, A
    psrlq   $32, A
    vrol32  1, A, T
    pxor    A, \x
.endm

.macro single_fl_high x
    vor     Key, \x, A
    psllq   $32, A
    pxor    A, \x
.endm

.macro single_function name, step
    .set KeyStep, \step
    function \name
    load_address {filters}, Filters
    movdqa  LowNibbles(%rip), Nibbles
    pxor    Zero, Zero
.Lblock\@:
    mov     {last}(Schedule), Groups
    .if KeyStep > 0
        mov     Schedule, Keys
    .else
        lea     (Schedule,Groups,8), Keys
    .endif
    movdqu  (Input), A
    movdqu  (Keys), Key
    pshufb  SwapBytes(%rip), A
    pxor    Key, A
    pshufd  $0x44, A, Left
    pshufd  $0xee, A, Right
    add     $4+12*KeyStep/8, Keys // Past the pair, or to the subkey before it.
    jmp     .Lrounds\@
.Lfl\@:
    load_key 6*KeyStep
    single_fl_low Left
    single_fl_high Left
    load_key 7*KeyStep
    single_fl_high Right
    single_fl_low Right
    add     $8*KeyStep, Keys
.Lrounds\@:
    .irp number, 0, 2, 4
        single_round Left, Right, \number
        single_round Right, Left, (\number+1)
    .endr
    sub     $8, Groups
    jnz     .Lfl\@
    .if KeyStep > 0
        movdqu  48(Keys), Key
    .else
        movdqu  (Schedule), Key
    .endif
    punpcklqdq Left, Right
    pxor    Key, Right
    pshufb  SwapBytes(%rip), Right
    movdqu  Right, (Output)
    add     $16, Input
    add     $16, Output
    dec     Blocks
    jnz     .Lblock\@
    return
    end_function \name
.endm

single_function camellia_ssse3_aesni_1_encrypt, 8
single_function camellia_ssse3_aesni_1_decrypt, -8
