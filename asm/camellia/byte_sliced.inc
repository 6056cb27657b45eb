// Byte-sliced Camellia (Kivilinna): sixteen vectors, each with one byte of 16, 32 or 64 blocks.
//
// The half that feeds a round is in X0 to X7, from the most significant byte. Both halves, Left and Right, are also
// kept in cells, the planes of byte_transpose.inc. One body serves both directions, walking the subkeys by Step.
//
// An S-box is an inversion in GF(2^8) between two affine filters. The including file supplies three macros for that:
// `load_sbox_constants` fills V10 to V14 as it likes, `substitute` applies the S-boxes, and `permute_half` reorders
// the blocks of a half if the S-boxes do.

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
.set Groups,     %r14 // Eight for each group of six rounds that is left.
.set Counter,    %r15d // In CTR, the last four bytes of the counter block, as a number.
.set State,      %r11  // The counter block in CTR; the ciphertext block before the batch in CBC and CFB.

// The subkeys between the whitening keys are spread: each of their bytes fills a word, from the least significant.
.set KeyBytes, 8*4

// Values at ModeAt.
.set Ecb,        0
.set Ctr,        1
.set CbcDecrypt, 2
.set CfbDecrypt, 3

// The first plane of each half.
.set Left_plane,  0
.set Right_plane, 8

// Names the vectors, and places the parts of the frame. Emits no code.
.macro name_registers
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
        .set X\i, V\i
    .endr
    .set T, V8
    .set U, V9
    .if Isa == Avx512
        .set LocalsAt, 0
    .else
        .set LocalsAt, 16*VectorBytes
    .endif
    // CTR keeps two blocks where CBC and CFB keep a vector.
    .set WhitenedAt,     LocalsAt
    .set WhiteningKeyAt, LocalsAt+16
    .set PreviousAt,     LocalsAt
    .set ModeAt,         LocalsAt+VectorBytes
.endm

// `op cell, operands`, for the cell of byte `byte` of `half`. Clobbers nothing.
.macro with_cell op, half, byte, operands:vararg
    with_plane \op, \half\()_plane+\byte, \operands
.endm

// Copies x to the cell of byte `byte` of `half`. Clobbers nothing.
.macro to_cell x, half, byte
    to_plane \x, \half\()_plane+\byte
.endm

// d = x `op` a byte of the subkey at Keys, counted from the most significant. Clobbers T, except under AVX-512.
.macro with_key op, byte, x, d
    .if Isa == Avx512
        \op     4*(7-\byte)(Keys){1to16}, \x, \d
    .else
        vbroadcast32 4*(7-\byte)(Keys), T
        \op     T, \x, \d
    .endif
.endm

// XORs s0 to s3 into d0 to d3. Clobbers nothing.
.macro add_word s0, s1, s2, s3, d0, d1, d2, d3
    vxor    \s0, \d0, \d0
    vxor    \s1, \d1, \d1
    vxor    \s2, \d2, \d2
    vxor    \s3, \d3, \d3
.endm

// The P-function's first three steps, on the words h and l, in place. Clobbers T, U and V15 under AVX-512.
.macro diffuse h0, h1, h2, h3, l0, l1, l2, l3
    .if Isa == Avx512
        // The first step is written into the other two, which need l as it was.
        vmove   \l1, T
        vmove   \l2, U
        vmove   \l3, V15
        vxor3   \h3, \l0, \l1
        vxor3   \h0, T, \l2
        vxor3   \h1, U, \l3
        vxor3   \l0, \l2, \h3
        vxor3   \h2, V15, \l0
        vxor3   T, \l3, \h0
        vxor3   U, \l0, \h1
        vxor3   V15, \l1, \h2
    .else
        add_word \l1, \l2, \l3, \l0, \h0, \h1, \h2, \h3
        add_word \h2, \h3, \h0, \h1, \l0, \l1, \l2, \l3
        add_word \l3, \l0, \l1, \l2, \h0, \h1, \h2, \h3
    .endif
.endm

// The P-function's last step for one byte, low ^= high, and the addition to the other half: `low` and the cell of byte
// `byte` of `half` both become low ^ high ^ that cell. Clobbers nothing.
.macro finish_low low, high, half, byte
    with_cell vxor3, \half, \byte, \high, \low
    to_cell \low, \half, \byte
.endm

// `high` and the cell of byte `byte` of `half` both become their XOR. Clobbers nothing.
.macro finish_high high, half, byte
    with_cell vxor, \half, \byte, \high, \high
    to_cell \high, \half, \byte
.endm

// Adds F of the half in V<a0> to V<a7> to the cells of `half`, and leaves a copy of them in V<a4> to V<a7> and V<a0> to
// V<a3>. Reads the subkey at Keys, and moves Keys on by Step. Clobbers T, U, V15 and what `substitute` does.
.macro round half, a0, a1, a2, a3, a4, a5, a6, a7
    .set Byte, 0
    .irp n, \a0, \a1, \a2, \a3, \a4, \a5, \a6, \a7
        with_key vxor, Byte, V\n, V\n
        .set Byte, Byte+1
    .endr
    add     Step, Keys
    substitute \half, \a0, \a1, \a2, \a3, \a4, \a5, \a6, \a7
    diffuse V\a0, V\a1, V\a2, V\a3, V\a4, V\a5, V\a6, V\a7
    finish_low V\a4, V\a3, \half, 0
    finish_low V\a5, V\a0, \half, 1
    finish_low V\a6, V\a1, \half, 2
    finish_low V\a7, V\a2, \half, 3
    finish_high V\a0, \half, 4
    finish_high V\a1, \half, 5
    finish_high V\a2, \half, 6
    finish_high V\a3, \half, 7
.endm

// The low word, X4 to X7, ^= (the high word, X0 to X3, & that of the subkey at Keys) <<< 1. Clobbers T, U and V15.
.macro fl_low
    with_key vand, 0, X0, U
    fl_byte 3, 7, U, V15
    fl_byte 2, 6, V15, U
    fl_byte 1, 5, U, V15
    fl_byte 0, 4, V15, U
.endm

// Truth tables for `vpternlog`: the destination OR the AND of the two sources, and the destination XOR their OR.
.set OrWithAnd, 0xf8
.set XorWithOr, 0x1e

// One byte of `fl_low`, from X<high> into X<low>. `lower` holds the masked byte whose top bit moves in, and `masked`
// gets this one. Reads the subkey at Keys. Clobbers `lower` and T.
.macro fl_byte high, low, lower, masked
    with_key vand, \high, X\high, \masked
    vop     psrlw, $7, \lower, \lower
    vop     paddb, \masked, \masked, T
    .if Isa == Avx512
        vpternlogd $OrWithAnd, LowBits(%rip), \lower, T
    .else
        vand    LowBits(%rip), \lower, \lower
        vxor    \lower, X\low, X\low
    .endif
    vxor    T, X\low, X\low
.endm

// The high word, X0 to X3, ^= the low word, X4 to X7, | that of the subkey at Keys. Clobbers T and U.
.macro fl_high
    fl_or   0, 4
    fl_or   1, 5
    fl_or   2, 6
    fl_or   3, 7
.endm

// X<high> ^= X<low> | byte `low` of the subkey at Keys. Clobbers T and U.
.macro fl_or high, low
    .if Isa == Avx512
        vpternlogd $XorWithOr, 4*(7-\low)(Keys){1to16}, X\low, X\high
    .else
        with_key vor, \low, X\low, U
        vxor    U, X\high, X\high
    .endif
.endm

// Copies X0 to X7 to the cells of `half`. Clobbers nothing.
.macro save_half half
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        to_cell X\byte, \half, \byte
    .endr
.endm

// Copies the cells of `half` to X0 to X7. Clobbers nothing.
.macro fetch_half half
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        with_cell vmove, \half, \byte, X\byte
    .endr
.endm

// Fills every lane of V6 with the pair of subkeys at the register `keys`, in a block's byte order. Clobbers nothing.
.macro load_whitening_key keys
    vbroadcast128 (\keys), V6
    vop     pshufb, SwapBytes(%rip), V6, V6
.endm

// Writes a batch of counter blocks, whitened by the key in V6, to the planes, and moves Counter past it. Reads
// the first twelve bytes from State. Each of those planes is one byte repeated, so there is nothing to transpose. The
// low byte wraps at most once, and the blocks after that take their other bytes from the next batch's first counter.
// Needs AVX2. Clobbers %rax, V0 to V2, %k1 under AVX-512, and the frame at WhitenedAt and WhiteningKeyAt.
.macro counters_to_planes
    .if VectorBytes == 32
        .set BlockNumbersAt, 0
    .else
        .set BlockNumbersAt, 32
    .endif
    vpxor   (State), %xmm6, %xmm0
    vmovdqa %xmm0, WhitenedAt(%rsp)
    vmovdqa %xmm6, WhiteningKeyAt(%rsp)
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        vpbroadcastb WhitenedAt+\byte(%rsp), V0
        to_plane V0, \byte
    .endr
    vmovd   Counter, %xmm0
    vpbroadcastb %xmm0, V0
    vpaddb  BlockNumbers+BlockNumbersAt(%rip), V0, V1
    vandn   V0, V1, V2 // The top bits mark the blocks after the wrap.
    vpbroadcastb WhiteningKeyAt+15(%rsp), V0
    vxor    V0, V1, V1
    to_plane V1, 15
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
        to_plane V0, 12+\byte
    .endr
.endm

// Stores Counter, big-endian, XOR the last word of the key at WhiteningKeyAt, at `offset` from WhitenedAt.
// Clobbers %eax.
.macro whitened_counter offset
    mov     Counter, %eax
    bswap   %eax
    xor     WhiteningKeyAt+12(%rsp), %eax
    mov     %eax, WhitenedAt+\offset(%rsp)
.endm

// Stores the block at State, and the blocks at Input that fill a vector after it, at PreviousAt. Then copies the
// batch's last block to State. Needs AVX2. Clobbers V0 and V1.
.macro advance_chain
    .if Isa == Avx512
        vbroadcast128 (State), V0
        vload   (Input), V1
        valignq $6, V0, V1, V0
    .else
        vmovdqu (State), %xmm0
        vinserti128 $1, (Input), V0, V0
    .endif
    vmove   V0, PreviousAt(%rsp)
    vmovdqu 16*VectorBytes-16(Input), %xmm0
    vmovdqu %xmm0, (State)
.endm

// Defines `<stem>_<suffix>`, which jumps to `stem` with `mode` in %eax, `step` in Step and its fifth argument in State.
.macro entry stem, suffix, mode, step
    open_symbol \stem\()_\suffix
    endbr64
    mov     $\mode, %eax
    mov     $\step, Step
    mov     %r8, State
    jump_to_function \stem
    end_function \stem\()_\suffix
.endm

// Selects `isa`, and defines these, for a count of blocks that is a multiple of VectorBytes and not zero:
//   void <stem>_encrypt(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
//   void <stem>_decrypt(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
// From AVX2 on, it also defines `<stem>_ctr`, `<stem>_cbc_decrypt` and `<stem>_cfb_decrypt`:
//   void <stem>_<mode>(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//                      u8 state[16] %r8)
// In CTR the last four bytes of `state` count up, big-endian, and must not wrap. In CBC and CFB it is the IV, and
// becomes the last ciphertext block. Each function jumps to their shared body, `<stem>`.
.macro kernel stem, isa
    instruction_set \isa
    name_registers

    entry   \stem, encrypt, Ecb, KeyBytes
    entry   \stem, decrypt, Ecb, -KeyBytes
    .if Isa >= Avx2
        entry   \stem, ctr, Ctr, KeyBytes
        entry   \stem, cbc_decrypt, CbcDecrypt, -KeyBytes
        entry   \stem, cfb_decrypt, CfbDecrypt, KeyBytes
    .endif

    function \stem, saves="rbx, r12, r13, r14, r15", frame=ModeAt+4
    mov     {last}(Schedule), Groups
    mov     Schedule, InputKeys
    lea     (Schedule,Groups,8), OutputKeys
    lea     {spread}(Schedule), FirstKeys
    test    Step, Step
    jns     .Lforward\@
    xchg    InputKeys, OutputKeys
    imul    $KeyBytes, Groups
    // The last spread subkey is the one before the last pair, and the spread ones lack the first pair.
    lea     -3*KeyBytes(FirstKeys,Groups), FirstKeys
.Lforward\@:
    load_address {filters}, Filters
    load_sbox_constants
    .if Isa >= Avx2
        mov     %eax, ModeAt(%rsp)
        cmp     $Ctr, %eax
        jne     .Lbatch\@
        mov     12(State), Counter
        bswap   Counter
    .endif

.Lbatch\@:
    load_whitening_key InputKeys
    .if Isa >= Avx2
        cmpl    $Ecb, ModeAt(%rsp)
        je      .Lblocks\@
        cmpl    $Ctr, ModeAt(%rsp)
        jne     .Lchained\@
        counters_to_planes
        jmp     .Lsliced\@
    .Lchained\@:
        advance_chain
        cmpl    $CbcDecrypt, ModeAt(%rsp)
        je      .Lblocks\@
        blocks_to_planes Input, PreviousAt
        jmp     .Lsliced\@
    .endif
.Lblocks\@:
    blocks_to_planes Input
.Lsliced\@:
    permute_half Right, ShiftRows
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
    round   Right, 0, 1, 2, 3, 4, 5, 6, 7
    round   Left, 4, 5, 6, 7, 0, 1, 2, 3
    dec     Pairs
    jnz     .Lpair\@
    sub     $8, Groups
    jnz     .Lfl\@

    permute_half Right, InverseShiftRows
    load_whitening_key OutputKeys
    .if Isa >= Avx2
        cmpl    $Ecb, ModeAt(%rsp)
        je      .Lplain\@
        cmpl    $CbcDecrypt, ModeAt(%rsp)
        je      .Lunchain\@
        swapped_planes_to_blocks Output, Input
        jmp     .Lstored\@
    .Lunchain\@:
        swapped_planes_to_blocks Output, Input, PreviousAt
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
        .set Lane, 0
        .rept \lanes
            .irp vector, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
                .byte \vector*\lanes+Lane
            .endr
            .set Lane, Lane+1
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
