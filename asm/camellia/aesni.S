// Camellia in constant time, with AES-NI in its S-boxes.
//
// Kernels: ssse3-aesni-16, avx-aesni-16 and avx2-aesni-32, which have their body and prototypes in byte_sliced.inc,
// and ssse3-aesni-1, which follows them here.

.include "camellia/aes_sboxes.inc"

// Runs `op`, aesenclast or aesdeclast, on V<n> with the key Zero. AES-NI takes a 32-byte vector a lane at a time, which
// clobbers T.
.macro aes_last_round op, n
    .if VectorBytes == 32
        // %xmm8 and %xmm11 are the low lanes of T and Zero.
        vextracti128 $1, %ymm\n, %xmm8
        v\op    %xmm11, %xmm\n, %xmm\n
        v\op    %xmm11, %xmm8, %xmm8
        vinserti128 $1, %xmm8, %ymm\n, %ymm\n
    .else
        vop     \op, Zero, V\n, V\n
    .endif
.endm

kernel camellia_ssse3_aesni_16, Ssse3
kernel camellia_avx_aesni_16,   Avx
kernel camellia_avx2_aesni_32,  Avx2

// One block, for which a single `aesenclast` serves the eight S-boxes of a round. Each half of the block is a 64-bit
// number, held in both halves of a register. Keys walks the plain subkeys, and these names take new registers.

instruction_set Ssse3

.set Groups,  %r10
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

.set SubkeyBytes, 8

// Fills both halves of Key with the subkey at `offset` from Keys. Clobbers nothing.
.macro load_key offset
    movddup \offset(Keys), Key
.endm

// Low and High = the low and the high nibbles of x. Reads Nibbles. Clobbers nothing.
.macro split x
    vop     psrlw, $4, \x, High
    vand    Nibbles, \x, Low
    pand    Nibbles, High
.endm

// d = the filter at `offset` from Filters, of the nibbles in Low and High. Clobbers T.
.macro single_filter offset, d
    movdqa  \offset(Filters), \d
    movdqa  \offset+16(Filters), T
    pshufb  Low, \d
    pshufb  High, T
    pxor    T, \d
.endm

// target ^= F(source ^ the subkey at `key` from Keys). Reads Filters, Nibbles and Zero.
// Clobbers Key, Low, High, A, B, C and T.
.macro single_round source, target, key
    load_key \key
    pxor    \source, Key
    split   Key
    single_filter Pre1At, A
    single_filter Pre4At, B
    punpcklqdq B, A
    aesenclast Zero, A
    split   A
    single_filter Post1At, A
    single_filter Post2At, B
    single_filter Post3At, C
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

// The low word of the half x ^= (its high word & that of Key) <<< 1. Clobbers A and T.
.macro single_fl_low x
    vand    Key, \x, A
    psrlq   $32, A
    vrol32  1, A, T
    pxor    A, \x
.endm

// The high word of the half x ^= its low word | that of Key. Clobbers A.
.macro single_fl_high x
    vor     Key, \x, A
    psllq   $32, A
    pxor    A, \x
.endm

// Defines this, to encrypt or to `decrypt` any count of blocks but zero:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
.macro single_function name, decrypt
    // FirstRoundKeyAt counts from the pair of whitening keys for the input.
    .if \decrypt
        .set KeyStep, -SubkeyBytes
        .set FirstRoundKeyAt, -SubkeyBytes
    .else
        .set KeyStep, SubkeyBytes
        .set FirstRoundKeyAt, 2*SubkeyBytes
    .endif
    function \name
    load_address {filters}, Filters
    movdqa  LowNibbles(%rip), Nibbles
    pxor    Zero, Zero
.Lblock\@:
    mov     {last}(Schedule), Groups
    .if \decrypt
        lea     (Schedule,Groups,SubkeyBytes), Keys
    .else
        mov     Schedule, Keys
    .endif
    movdqu  (Input), A
    movdqu  (Keys), Key
    pshufb  SwapBytes(%rip), A
    pxor    Key, A
    pshufd  $0x44, A, Left
    pshufd  $0xee, A, Right
    add     $FirstRoundKeyAt, Keys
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
        single_round Left, Right, \number*KeyStep
        single_round Right, Left, (\number+1)*KeyStep
    .endr
    sub     $8, Groups
    jnz     .Lfl\@
    .if \decrypt
        movdqu  (Schedule), Key
    .else
        movdqu  6*KeyStep(Keys), Key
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

single_function camellia_ssse3_aesni_1_encrypt, 0
single_function camellia_ssse3_aesni_1_decrypt, 1
