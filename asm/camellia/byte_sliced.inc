// Byte-sliced Camellia (Kivilinna): sixteen vectors, each with one byte of 16, 32 or 64 blocks.
//
// An S-box is an inversion in GF(2^8) between two affine filters. GFNI does that in two instructions. Otherwise
// the filters are `pshufb` lookups around `aesenclast`, which also shifts rows and so permutes the blocks. The right
// half is kept in that permuted order, and its rounds use `aesdeclast`, which permutes them back.
//
// The half that feeds a round is in X0 to X7. Both halves are also kept in cells: registers under AVX-512, else the
// frame. One body serves both directions, walking the subkeys by Step.

.include "include/byte_transpose.inc"

.set Schedule,   %rdi
.set Output,     %rsi
.set Input,      %rdx
.set Blocks,     %rcx
.set Filters,    %r8
.set Keys,       %r9
.set Step,       %r10
.set Pairs,      %eax // Pairs of rounds left in this group.
.set FirstKeys,  %rbx
.set InputKeys,  %r12
.set OutputKeys, %r13
.set Groups,     %r14
.set Counter,    %r15d // In CTR, the last four bytes of the counter block, as a number.
.set Nonce,      %r11  // In CTR, the counter block; else zero.

// Values of `Sboxes`.
.set ByAesni, 0
.set ByVaes,  1
.set ByGfni,  2

.set KeyBytes, 32

.macro name_registers
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .set X\i, V\i
    .endr
    .set T,       V8
    .set U,       V9
    .set Nibbles, V10
    .set Zero,    V11
    .set LowTable,  V12
    .set HighTable, V13
    // With GFNI, five matrices take the place of those four.
    .set Pre1,  V10
    .set Pre4,  V11
    .set Post1, V12
    .set Post2, V13
    .set Post3, V14
    .set Right_at, 8*VectorBytes
    .set Left_at,  0
    name_cells Left, 16, 17, 18, 19, 20, 21, 22, 23
    name_cells Right, 24, 25, 26, 27, 28, 29, 30, 31
.endm

.macro name_cells half, n0, n1, n2, n3, n4, n5, n6, n7
    .set \half\()0, V\n0
    .set \half\()1, V\n1
    .set \half\()2, V\n2
    .set \half\()3, V\n3
    .set \half\()4, V\n4
    .set \half\()5, V\n5
    .set \half\()6, V\n6
    .set \half\()7, V\n7
.endm

// `op cell, operands`
.macro with_cell op, half, byte, operands:vararg
    .if Isa == Avx512
        \op     \half\byte, \operands
    .else
        \op     \half\()_at+\byte*VectorBytes(%rsp), \operands
    .endif
.endm

.macro to_cell x, half, byte
    .if Isa == Avx512
        vmove   \x, \half\byte
    .else
        vmove   \x, \half\()_at+\byte*VectorBytes(%rsp)
    .endif
.endm

// d = x `op` a subkey byte, counted from the most significant. Clobbers T.
.macro with_key op, byte, offset, base, x, d
    .if Isa == Avx512
        \op     \offset+28-4*\byte(\base){1to16}, \x, \d
    .else
        vbroadcast32 \offset+28-4*\byte(\base), T
        \op     T, \x, \d
    .endif
.endm

// Applies the filter at `offset` to each register. Clobbers T and U.
.macro filter offset, registers:vararg
    vbroadcast128 \offset(Filters), LowTable
    vbroadcast128 \offset+16(Filters), HighTable
    .irp x, \registers
        vop     psrlw, $4, \x, T
        vand    Nibbles, \x, \x
        vand    Nibbles, T, T
        vop     pshufb, \x, LowTable, U
        vop     pshufb, T, HighTable, \x
        vxor    U, \x, \x
    .endr
.endm

// Clobbers T.
.macro aes_last_round op, n
    .if Sboxes == ByAesni && VectorBytes == 32
        vextracti128 $1, %ymm\n, %xmm8
        v\op    %xmm11, %xmm\n, %xmm\n
        v\op    %xmm11, %xmm8, %xmm8
        vinserti128 $1, %xmm8, %ymm\n, %ymm\n
    .else
        vop     \op, Zero, V\n, V\n
    .endif
.endm

.macro gfni_sbox x, pre, post, rotation
    vgf2p8affineqb ${pre_constant}, \pre, \x, \x
    vgf2p8affineinvqb $(({post_constant}*0x101)>>(8-\rotation))&0xff, \post, \x, \x
.endm

// d0..d3 ^= s0..s3
.macro add_word s0, s1, s2, s3, d0, d1, d2, d3
    vxor    \s0, \d0, \d0
    vxor    \s1, \d1, \d1
    vxor    \s2, \d2, \d2
    vxor    \s3, \d3, \d3
.endm

// The P-function's last step for one byte, low ^= high, and the addition to the other half.
.macro finish_low low, high, half, byte
    with_cell vxor3, \half, \byte, \high, \low
    to_cell \low, \half, \byte
.endm

.macro finish_high high, half, byte
    with_cell vxor, \half, \byte, \high, \high
    to_cell \high, \half, \byte
.endm

// Adds F of the half in a0..a7 to `half`, and leaves that in a4..a7, a0..a3.
.macro round half, aes, filters, a0, a1, a2, a3, a4, a5, a6, a7
    .set Byte, 0
    .irp n, \a0, \a1, \a2, \a3, \a4, \a5, \a6, \a7
        with_key vxor, Byte, 0, Keys, V\n, V\n
        .set Byte, Byte+1
    .endr
    add     Step, Keys
    .if Sboxes == ByGfni
        gfni_sbox V\a5, Pre1, Post3, 7
        gfni_sbox V\a0, Pre1, Post1, 0
        gfni_sbox V\a6, Pre4, Post1, 0
        gfni_sbox V\a1, Pre1, Post2, 1
        gfni_sbox V\a7, Pre1, Post1, 0
        gfni_sbox V\a2, Pre1, Post3, 7
        gfni_sbox V\a4, Pre1, Post2, 1
        gfni_sbox V\a3, Pre4, Post1, 0
    .else
        filter  \filters+32, V\a3, V\a6
        filter  \filters, V\a0, V\a7, V\a1, V\a4, V\a2, V\a5
        .irp n, \a3, \a6, \a0, \a7, \a1, \a4, \a2, \a5
            aes_last_round \aes, \n
        .endr
        filter  \filters+64, V\a3, V\a6, V\a0, V\a7
        filter  \filters+96, V\a1, V\a4
        filter  \filters+128, V\a2, V\a5
    .endif
    add_word V\a5, V\a6, V\a7, V\a4, V\a0, V\a1, V\a2, V\a3
    add_word V\a2, V\a3, V\a0, V\a1, V\a4, V\a5, V\a6, V\a7
    add_word V\a7, V\a4, V\a5, V\a6, V\a0, V\a1, V\a2, V\a3
    finish_low V\a4, V\a3, \half, 0
    finish_low V\a5, V\a0, \half, 1
    finish_low V\a6, V\a1, \half, 2
    finish_low V\a7, V\a2, \half, 3
    finish_high V\a0, \half, 4
    finish_high V\a1, \half, 5
    finish_high V\a2, \half, 6
    finish_high V\a3, \half, 7
.endm

// The low word ^= (the high word & the subkey) <<< 1. Clobbers T, U and V15.
.macro fl_low
    with_key vand, 0, 0, Keys, X0, U
    fl_byte 3, 7, U, V15
    fl_byte 2, 6, V15, U
    fl_byte 1, 5, U, V15
    fl_byte 0, 4, V15, U
.endm

// One byte of that. `lower` holds the masked byte whose top bit moves in; `masked` gets this one.
.macro fl_byte high, low, lower, masked
    with_key vand, \high, 0, Keys, X\high, \masked
    vop     psrlw, $7, \lower, \lower
    vop     paddb, \masked, \masked, T
    .if Isa == Avx512
        vpternlogd $0xf8, LowBits(%rip), \lower, T
    .else
        vand    LowBits(%rip), \lower, \lower
        vxor    \lower, X\low, X\low
    .endif
    vxor    T, X\low, X\low
.endm

// The high word ^= the low word | the subkey. Clobbers T and U.
.macro fl_high
    fl_or   0, 4
    fl_or   1, 5
    fl_or   2, 6
    fl_or   3, 7
.endm

.macro fl_or high, low
    with_key vor, \low, 0, Keys, X\low, U
    vxor    U, X\high, X\high
.endm

.macro save_half half
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        to_cell X\byte, \half, \byte
    .endr
.endm

.macro fetch_half half
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        with_cell vmove, \half, \byte, X\byte
    .endr
.endm

// Permutes the blocks of a half by `order`, if the S-boxes will do so too.
.macro permute_half half, order
    .if Sboxes != ByGfni
        vbroadcast128 \order(%rip), T
        .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
            vmove   \half\()_at+\byte*VectorBytes(%rsp), U
            vop     pshufb, T, U, U
            vmove   U, \half\()_at+\byte*VectorBytes(%rsp)
        .endr
    .endif
.endm

.macro load_whitening_key keys
    vbroadcast128 (\keys), V6
    vop     pshufb, SwapBytes(%rip), V6, V6
.endm

// A batch of counter blocks, whitened by the key in V6, as planes. All but the last four are one byte repeated, so
// there is nothing to transpose. The low byte wraps at most once, and the blocks after that take their other bytes
// from the next batch's first counter. Clobbers %rax and V0 to V2.
.macro counters_to_planes
    .set WhitenedAt, 16*VectorBytes
    vpxor   (Nonce), %xmm6, %xmm0
    vmovdqa %xmm0, WhitenedAt(%rsp)
    vmovdqa %xmm6, WhitenedAt+16(%rsp)
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        vpbroadcastb WhitenedAt+\byte(%rsp), V0
        vmove   V0, \byte*VectorBytes(%rsp)
    .endr
    vmovd   Counter, %xmm0
    vpbroadcastb %xmm0, V0
    vpaddb  BlockNumbers+VectorBytes-32(%rip), V0, V1
    vandn   V0, V1, V2 // The top bits mark the blocks after the wrap.
    vpbroadcastb WhitenedAt+31(%rsp), V0
    vxor    V0, V1, V1
    vmove   V1, 15*VectorBytes(%rsp)
    .if Isa == Avx512
        vpmovb2m V2, %k1
    .endif
    whitened_counter 0
    add     $VectorBytes, Counter
    whitened_counter 4
    .irp byte, 0, 1, 2
        vpbroadcastb WhitenedAt+\byte(%rsp), V0
        vpbroadcastb WhitenedAt+4+\byte(%rsp), V1
        .if Isa == Avx512
            vpblendmb V1, V0, V0{%k1}
        .else
            vpblendvb V2, V1, V0, V0
        .endif
        vmove   V0, (12+\byte)*VectorBytes(%rsp)
    .endr
.endm

.macro whitened_counter offset
    mov     Counter, %eax
    bswap   %eax
    xor     WhitenedAt+28(%rsp), %eax
    mov     %eax, WhitenedAt+\offset(%rsp)
.endm

.macro kernel stem, isa, sboxes
    instruction_set \isa
    name_registers
    .set Sboxes, \sboxes

    open_symbol \stem\()_decrypt
    endbr64
    mov     $-KeyBytes, Step
    xor     Nonce, Nonce
    jump_to_function \stem
    end_function \stem\()_decrypt

    open_symbol \stem\()_encrypt
    endbr64
    mov     $KeyBytes, Step
    xor     Nonce, Nonce
    jump_to_function \stem
    end_function \stem\()_encrypt

    .if Isa >= Avx2
        open_symbol \stem\()_ctr
        endbr64
        mov     $KeyBytes, Step
        mov     %r8, Nonce
        jump_to_function \stem
        end_function \stem\()_ctr
    .endif

    function \stem, saves="rbx, r12, r13, r14, r15", frame=16*VectorBytes+32
    mov     {last}(Schedule), Groups
    mov     Schedule, InputKeys
    lea     (Schedule,Groups,8), OutputKeys
    lea     {spread}(Schedule), FirstKeys
    test    Step, Step
    jns     .Lforward\@
    xchg    InputKeys, OutputKeys
    imul    $KeyBytes, Groups
    lea     -3*KeyBytes(FirstKeys,Groups), FirstKeys
.Lforward\@:
    load_address {filters}, Filters
    .if Sboxes == ByGfni
        vpbroadcastq {gfni}(Filters), Pre1
        vpbroadcastq {gfni}+8(Filters), Pre4
        vpbroadcastq {gfni}+16(Filters), Post1
        vpbroadcastq {gfni}+24(Filters), Post2
        vpbroadcastq {gfni}+32(Filters), Post3
    .else
        vbroadcast128 LowNibbles(%rip), Nibbles
        vxor    Zero, Zero, Zero
    .endif
    .if Isa >= Avx2
        test    Nonce, Nonce
        jz      .Lbatch\@
        mov     12(Nonce), Counter
        bswap   Counter
    .endif

.Lbatch\@:
    load_whitening_key InputKeys
    .if Isa >= Avx2
        test    Nonce, Nonce
        jz      .Lblocks\@
        counters_to_planes
        jmp     .Lsliced\@
    .endif
.Lblocks\@:
    blocks_to_planes Input
.Lsliced\@:
    permute_half Right, ShiftRows
    .if Isa == Avx512
        .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
            vmove   Left_at+\byte*VectorBytes(%rsp), Left\byte
            vmove   Right_at+\byte*VectorBytes(%rsp), Right\byte
        .endr
    .endif
    mov     FirstKeys, Keys
    mov     {last}(Schedule), Groups
    jmp     .Lgroup\@
.Lfl\@:
    fl_low
    fl_high
    save_half Left
    add     Step, Keys
    fetch_half Right
    fl_high
    fl_low
    save_half Right
    add     Step, Keys
.Lgroup\@:
    fetch_half Left
    mov     $3, Pairs
.Lpair\@:
    round   Right, aesenclast, 0, 0, 1, 2, 3, 4, 5, 6, 7
    round   Left, aesdeclast, {aesdeclast}, 4, 5, 6, 7, 0, 1, 2, 3
    dec     Pairs
    jnz     .Lpair\@
    sub     $8, Groups
    jnz     .Lfl\@

    .if Isa == Avx512
        .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
            vmove   Left\byte, Left_at+\byte*VectorBytes(%rsp)
            vmove   Right\byte, Right_at+\byte*VectorBytes(%rsp)
        .endr
    .endif
    permute_half Right, InverseShiftRows
    load_whitening_key OutputKeys
    .if Isa >= Avx2
        test    Nonce, Nonce
        jz      .Lplain\@
        swapped_planes_to_blocks Output, Input
        jmp     .Lstored\@
    .endif
.Lplain\@:
    swapped_planes_to_blocks Output
.Lstored\@:
    add     $16*VectorBytes, Input
    add     $16*VectorBytes, Output
    sub     $VectorBytes, Blocks
    jnz     .Lbatch\@
    return
    end_function \stem
.endm

constants
// The block in each byte of a plane, for 32 and for 64 blocks.
BlockNumbers:
    .irp lanes, 2, 4
        .set Index, 0
        .rept 16*\lanes
            .byte Index%16*\lanes + Index/16
            .set Index, Index+1
        .endr
    .endr
    .p2align 6
SwapBytes:
    .rept 4
        .byte 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8
    .endr
LowBits:          .fill 64, 1, 0x01
LowNibbles:       .fill 16, 1, 0x0f
ShiftRows:        .byte 0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11
InverseShiftRows: .byte 0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3
