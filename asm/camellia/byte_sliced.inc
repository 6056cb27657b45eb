// Byte-sliced Camellia (Kivilinna): sixteen vectors, each with one byte of 16, 32 or 64 blocks.
//
// The half that feeds a round is in X0 to X7, from the most significant byte. Both halves, Left and Right, are also
// kept in cells, the planes of byte_transpose.inc. One body serves both directions, walking the subkeys by Step.
//
// An S-box is an inversion in GF(2^8) between two affine filters. The including file supplies three macros for that:
// `load_sbox_constants` fills V10 to V14 as it likes, `substitute` applies the S-boxes, and `substitute_last_two` only
// those of X6 and X7 on their way to Left. It also sets SboxesShiftRows if they reorder the blocks.
//
// CTR caches two rounds. The first sees only fixed bytes, and in the second only two S-boxes see the counter.

.include "include/plane_modes.inc"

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
.set Counter,    %r15d
.set State,      %r11

// The subkeys between the whitening keys are spread: each of their bytes fills a word, from the least significant.
.set KeyBytes, 8*4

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
        place_mode_frame 0
    .else
        place_mode_frame 16*VectorBytes
    .endif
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
    .if VectorBytes == 64
        \op     4*(7-\byte)(Keys){1to16}, \x, \d
    .elseif Isa == Avx512
        \op     4*(7-\byte)(Keys){1to8}, \x, \d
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

// d ^= a | b, under AVX-512. Clobbers nothing.
.macro xor_with_or a, b, d
    vpternlogd $XorWithOr, \a, \b, \d
.endm

// X<high> ^= X<low> | byte `low` of the subkey at Keys. Clobbers T and U.
.macro fl_or high, low
    .if Isa == Avx512
        with_key xor_with_or, \low, X\low, X\high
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

// Permutes the blocks of Right by the constant `order`, if the S-boxes need that. Clobbers T and U.
.macro permute_right order
    .if SboxesShiftRows
        vbroadcast128 \order(%rip), T
        .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
            with_cell vmove, Right, \byte, U
            vop     pshufb, T, U, U
            to_cell U, Right, \byte
        .endr
    .endif
.endm

// Runs `body byte, addend` for each byte of Left, where `addend` is what the second round adds to it for the last two
// bytes of Right, which are in X6 and X7. Leaves Keys at the third subkey. Clobbers X6, X7, T, U, V15, and what
// `substitute_last_two` and `body` do.
.macro counter_share body
    lea     KeyBytes(FirstKeys), Keys
    with_key vxor, 6, X6, X6
    with_key vxor, 7, X7, X7
    add     $KeyBytes, Keys
    substitute_last_two
    vxor    X6, X7, T
    vmove   X6, U
    vmove   X7, V15
    \body   0, T
    \body   1, T
    \body   2, V15
    \body   3, U
    \body   4, T
    \body   5, T
    \body   6, V15
    \body   7, U
.endm

// Stores a byte of Left XOR `addend`, and the same byte of Right, at CacheAt. Clobbers X0.
.macro to_cache byte, addend
    with_cell vxor, Left, \byte, \addend, X0
    vmove   X0, CacheAt+(Left_plane+\byte)*VectorBytes(%rsp)
    with_cell vmove, Right, \byte, X0
    vmove   X0, CacheAt+(Right_plane+\byte)*VectorBytes(%rsp)
.endm

// X<byte> and its cell in Left = that byte at CacheAt XOR `addend`. Clobbers nothing.
.macro from_cache byte, addend
    vxor    CacheAt+(Left_plane+\byte)*VectorBytes(%rsp), \addend, X\byte
    to_cell X\byte, Left, \byte
.endm

// Keeps the state after two rounds at CacheAt, less the share of the last two bytes, and puts the numbers at NumbersAt
// in the order of Right. Clobbers X0 and what `counter_share` does.
.macro fill_cache
    with_cell vmove, Right, 6, X6
    with_cell vmove, Right, 7, X7
    counter_share to_cache
    .if SboxesShiftRows
        vbroadcast128 ShiftRows(%rip), T
        vmove   NumbersAt(%rsp), U
        vpshufb T, U, U
        vmove   U, NumbersAt(%rsp)
    .endif
.endm

// Fills the cells, and X0 to X7, with the next batch of counter blocks after two rounds. Clobbers what `counter_planes`
// and `counter_share` do.
.macro counters_after_two_rounds
    counter_planes
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        .if \byte < 6
            vmove   CacheAt+(Right_plane+\byte)*VectorBytes(%rsp), X\byte
        .else
            vxor    CacheAt+(Right_plane+\byte)*VectorBytes(%rsp), X\byte, X\byte
        .endif
    .endr
    save_half Right
    counter_share from_cache
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the functions of `entries` and their body, `stem`.
.macro kernel stem, isa, bytes=0
    instruction_set \isa, \bytes
    name_registers
    entries \stem, \stem, \stem

    function \stem, saves="rbx, r12, r13, r14, r15", frame=FrameEnd
    mov     $KeyBytes, Step
    mov     {last}(Schedule), Groups
    mov     Schedule, InputKeys
    lea     (Schedule,Groups,8), OutputKeys
    lea     {spread}(Schedule), FirstKeys
    test    $Inverse, %eax
    jz      .Lforward\@
    neg     Step
    mov     OutputKeys, InputKeys
    mov     Schedule, OutputKeys
    imul    $KeyBytes, Groups
    // The last spread subkey is the one before the last pair, and the spread ones lack the first pair.
    lea     -3*KeyBytes(FirstKeys,Groups), FirstKeys
.Lforward\@:
    keep_mode
    load_address {filters}, Filters
    load_sbox_constants
    .if Isa >= Avx2
        cmp     $CtrSetUp, %eax
        jne     .Lblocks\@
        load_whitening_key InputKeys
        fixed_bytes_to_planes
        fetch_half Left
        mov     FirstKeys, Keys
        mov     $8, Groups
        mov     $1, Pairs
        jmp     .Lpair\@
    .Lset_up\@:
        fill_cache
        movl    $Ctr, ModeAt(%rsp)
    .Lcounters\@:
        counters_after_two_rounds
        mov     {last}(Schedule), Groups
        mov     $2, Pairs
        jmp     .Lpair\@
    .endif

.Lbatch\@:
    in_mode Ctr, .Lcounters\@
.Lblocks\@:
    load_whitening_key InputKeys
    load_batch
    permute_right ShiftRows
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
    in_mode CtrSetUp, .Lset_up\@

    permute_right InverseShiftRows
    load_whitening_key OutputKeys
    store_batch .Lbatch\@
    return
    end_function \stem
.endm

constants
SwapBytes:
    .rept 4
        .byte 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8
    .endr
LowNibbles:       .fill 16, 1, 0x0f
ShiftRows:        .byte 0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11
InverseShiftRows: .byte 0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3
