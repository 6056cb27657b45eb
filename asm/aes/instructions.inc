// AES with AES-NI or VAES, and the modes that its speed makes worth fusing.
//
// A mode is three macros: `<mode>_start` puts a vector of blocks, with the first round key added, in a register;
// `<mode>_mask` gives the last round key XORed with whatever the mode adds to the result, which makes that XOR free;
// and `<mode>_advance` runs once all input is read and before any output is written, so it works in place.
// `run` drives them over eight vectors at a time, then four, two, one, and single blocks.

.include "include/vector.inc"
.include "include/powers_of_x.inc"

.set Schedule, %rdi
.set Output,   %rsi
.set Input,    %rdx
.set Blocks,   %rcx
.set State,    %r8
.set Sectors,  %r9
.set LowByte,  %r9b // Of the counter.
.set Rounds,   %r10
.set LastKey,  %rax
.set Tweaks,   %r11 // The next of the eight vectors of tweaks in the frame.
.set SectorBlocks, %rbx

.macro use_vectors isa, bytes
    instruction_set \isa, \bytes
    .set Lanes,    VectorBytes/16
    .set Key,      V8
    .set T,        V9
    .set U,        V10
    .set FirstKey, V11
    .set Chain,    V12 // CBC and CFB: the previous ciphertext block, in the low lane. CTR: the counters, little-endian.
    .set Reverse,  V13
    .set Increment, V14
    .set Modulus,  V14
    .set W,        V15
.endm

.macro load_keys
    mov     {rounds}(Schedule), Rounds
    .if Decrypt
        add     ${decrypt}, Schedule
    .endif
    imul    $16, Rounds, LastKey
    add     Schedule, LastKey
    vbroadcast128 (Schedule), FirstKey
.endm

// Runs `body n, arguments` for each of the first `Vectors` registers.
.macro each_vector body, arguments:vararg
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if \n < Vectors
            \body   \n, \arguments
        .endif
    .endr
.endm

.macro aes n, key, last
    .if Decrypt
        vop     aesdec\last, \key, V\n, V\n
    .else
        vop     aesenc\last, \key, V\n, V\n
    .endif
.endm

.macro rounds_before_last distances:vararg
    .irp distance, \distances
        vbroadcast128 -16*\distance(LastKey), Key
        each_vector aes, Key
    .endr
.endm

.macro middle_rounds
    cmp     $12, Rounds
    jb      .Lten\@
    je      .Ltwelve\@
    rounds_before_last 13, 12
.Ltwelve\@:
    rounds_before_last 11, 10
.Lten\@:
    rounds_before_last 9, 8, 7, 6, 5, 4, 3, 2, 1
.endm

// d = x ^ unaligned memory
.macro xor_memory memory, x, d
    .if Isa >= Avx
        vxor    \memory, \x, \d
    .else
        movdqu  \memory, \d
        pxor    \x, \d
    .endif
.endm

// d = x ^ the blocks before vector n of the input.
.macro xor_previous n, x, d
    .if \n > 0
        xor_memory \n*VectorBytes-16(Input), \x, \d
    .elseif Lanes == 1
        vxor    Chain, \x, \d
    .elseif Lanes == 2
        vinserti128 $1, (Input), Chain, \d
        vxor    \x, \d, \d
    .else
        vshufi32x4 $0, Chain, Chain, W
        vload   (Input), \d
        valignq $6, W, \d, \d
        vxor    \x, \d, \d
    .endif
.endm

.macro ecb_start n, unused
    xor_memory \n*VectorBytes(Input), FirstKey, V\n
.endm

.macro ecb_advance
.endm

.macro ctr_start n, unused
    vop     pshufb, Reverse, Chain, V\n
    vxor    FirstKey, V\n, V\n
    vop     paddd, Increment, Chain, Chain
.endm

.macro ctr_start_near n, unused
    vop     paddb, LowByteSteps+8*(VectorBytes-16)+\n*VectorBytes(%rip), W, V\n
    vxor    FirstKey, V\n, V\n
.endm

// Until the counter's low byte wraps, the blocks are the first one plus constants. That saves the shuffles, which
// would take turns from the AES units.
.macro ctr_start_batch
    add     $8*Lanes, LowByte
    jnc     .Lnear\@
    each_vector ctr_start
    jmp     .Lstarted\@
.Lnear\@:
    vop     pshufb, Reverse, Chain, W
    each_vector ctr_start_near
    vop     paddd, U, Chain, Chain
.Lstarted\@:
.endm

.macro ctr_mask n
    xor_memory \n*VectorBytes(Input), Key, T
.endm

.macro ctr_advance
.endm

.macro cbc_start n, unused
    ecb_start \n
.endm

.macro cbc_mask n
    xor_previous \n, Key, T
.endm

.macro cbc_advance
    vsame   movdqu, Vectors*VectorBytes-16(Input), %xmm12
.endm

.macro cfb_start n, unused
    xor_previous \n, FirstKey, V\n
.endm

.macro cfb_mask n
    ctr_mask \n
.endm

.macro cfb_advance
    cbc_advance
.endm

.macro xts_start n, unused
    vload   \n*VectorBytes(Input), V\n
    vxor3   \n*VectorBytes(Tweaks), FirstKey, V\n
.endm

.macro xts_mask n
    vxor    \n*VectorBytes(Tweaks), Key, T
.endm

// After a whole batch, multiplies each tweak by x^(8 * Lanes), which is a shift by whole bytes.
.macro xts_advance
    .if Vectors == 8
        test    Blocks, Blocks
        jz      .Lsector_done\@
        each_vector next_tweaks
    .Lsector_done\@:
    .else
        add     $Vectors*VectorBytes, Tweaks
    .endif
.endm

.macro next_tweaks n, unused
    vmove   \n*VectorBytes(Tweaks), T
    vop     psrldq, $16-Lanes, T, U
    vop     pslldq, $Lanes, T, T
    carryless 0x00, U
    vxor    U, T, T
    vmove   T, \n*VectorBytes(Tweaks)
.endm

.macro carryless halves, x
    .if Isa >= Avx
        vpclmulqdq $\halves, Modulus, \x, \x
    .else
        pclmulqdq $\halves, Modulus, \x
    .endif
.endm

// Stores vector n of a sector's tweaks: the first tweak, in every lane of W, times x^(n * Lanes + lane).
.macro first_tweaks n, unused
    .if Lanes == 1
        vop     psrlq, $64-\n, W, U
        vop     psllq, $\n, W, T
    .else
        vpsrlvq RightShifts+\n*VectorBytes(%rip), W, U
        vpsllvq LeftShifts+\n*VectorBytes(%rip), W, T
    .endif
    vop     pslldq, $8, U, V0
    carryless 0x01, U
    vxor3   V0, U, T
    vmove   T, \n*VectorBytes(Tweaks)
.endm

.macro last_round n, mode
    .ifc \mode, ecb
        aes     \n, Key, last
    .else
        \mode\()_mask \n
        aes     \n, T, last
    .endif
.endm

.macro store n, unused
    vstore  V\n, \n*VectorBytes(Output)
.endm

.macro step mode, vectors
    .set Vectors, \vectors
    .ifc \mode\vectors, ctr8
        ctr_start_batch
    .else
        each_vector \mode\()_start
    .endif
    middle_rounds
    vbroadcast128 (LastKey), Key
    each_vector last_round, \mode
    sub     $Vectors*Lanes, Blocks
    \mode\()_advance
    each_vector store
    add     $Vectors*VectorBytes, Input
    add     $Vectors*VectorBytes, Output
.endm

.macro tail_step mode, vectors
    test    $\vectors*Lanes, Blocks
    jz      .Lskip\@
    step    \mode, \vectors
.Lskip\@:
.endm

.macro run mode
    cmp     $8*Lanes, Blocks
    jb      .Ltail\@
    .p2align 4
.Lbatch\@:
    step    \mode, 8
    cmp     $8*Lanes, Blocks
    jae     .Lbatch\@
    test    Blocks, Blocks
    jz      .Ldone\@
.Ltail\@:
    tail_step \mode, 4
    tail_step \mode, 2
    tail_step \mode, 1
    .if Lanes > 1
        .set FullBytes, VectorBytes
        test    Blocks, Blocks
        jz      .Ldone\@
        use_vectors Isa, 16
        .ifc \mode, ctr
            vmove   Steps+16(%rip), Increment
        .endif
    .Lsingle\@:
        step    \mode, 1
        test    Blocks, Blocks
        jnz     .Lsingle\@
        use_vectors Isa, FullBytes
    .endif
.Ldone\@:
.endm

.macro ecb_function name, decrypt
    .set Decrypt, \decrypt
    function \name
    load_keys
    run     ecb
    return
    end_function \name
.endm

.macro ctr_function name
    .set Decrypt, 0
    function \name
    load_keys
    vbroadcast128 ReverseBytes(%rip), Reverse
    vbroadcast128 Steps+16*Lanes(%rip), Increment
    vbroadcast128 Steps+16*8*Lanes(%rip), U
    vbroadcast128 (State), Chain
    mov     15(State), LowByte
    vop     pshufb, Reverse, Chain, Chain
    vop     paddd, Steps(%rip), Chain, Chain
    run     ctr
    return
    end_function \name
.endm

.macro feedback_function name, mode, decrypt
    .set Decrypt, \decrypt
    function \name
    load_keys
    vsame   movdqu, (State), %xmm12
    run     \mode
    vsame   movdqu, %xmm12, (State)
    return
    end_function \name
.endm

.macro xts_function name, decrypt
    .set Decrypt, \decrypt
    function \name, saves="rbx", frame=8*VectorBytes
    load_keys
    vbroadcast128 Polynomial(%rip), Modulus
    mov     Blocks, SectorBlocks
.Lsector\@:
    mov     %rsp, Tweaks
    vbroadcast128 (State), W
    .set Vectors, 8
    each_vector first_tweaks
    mov     SectorBlocks, Blocks
    run     xts
    add     $16, State
    dec     Sectors
    jnz     .Lsector\@
    return
    end_function \name
.endm

// The next plaintext and the first round key ride on the last round key, so only AES instructions are in the chain.
.macro cbc_encrypt_function name
    use_vectors Isa, 16
    .set Decrypt, 0
    .set Vectors, 1
    function \name
    load_keys
    xor_memory (State), FirstKey, T
    xor_memory (Input), T, V0
    jmp     .Lrounds\@
.Lnext\@:
    add     $16, Input
    xor_memory (Input), FirstKey, U
    vxor    (LastKey), U, T
    aes     0, T, last
    vxor    V0, U, U
    vstore  U, (Output)
    add     $16, Output
.Lrounds\@:
    middle_rounds
    dec     Blocks
    jnz     .Lnext\@
    aes     0, (LastKey), last
    vstore  V0, (Output)
    vstore  V0, (State)
    return
    end_function \name
.endm

.macro kernel stem, isa, bytes
    use_vectors \isa, \bytes
    ecb_function \stem\()_encrypt, 0
    ecb_function \stem\()_decrypt, 1
    ctr_function \stem\()_ctr
    feedback_function \stem\()_cbc_decrypt, cbc, 1
    feedback_function \stem\()_cfb_decrypt, cfb, 0
    xts_function \stem\()_xts_encrypt, 0
    xts_function \stem\()_xts_decrypt, 1
    cbc_encrypt_function \stem\()_cbc_encrypt
.endm

constants
// For each vector length and each of eight vectors: its distance from the first, in the last byte of every lane.
LowByteSteps:
    .irp lanes, 1, 2, 4
        .set Index, 0
        .rept 8*\lanes
            .quad 0, (Index/\lanes*\lanes) << 56
            .set Index, Index+1
        .endr
    .endr
Steps:
    .set Index, 0
    .rept 33
        .quad Index, 0
        .set Index, Index+1
    .endr
ReverseBytes: .byte 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
