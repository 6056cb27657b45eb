// SHA-256 and SHA-512 of one message, with the rounds in general registers.
//
// The scalar kernels extend the schedule there too. The others do it in vectors, between the rounds, for two blocks at
// once: one in each 128-bit lane. The second block then only reads its words, constants added, from the frame.

.include "sha2/parameters.inc"

.set Constants, %rsi
.set Words,     %rdi // Vector kernels: the sums for the current sixteen rounds.
.set StateAt,   0
.set MessageAt, 8
.set BlocksAt,  16
.set EndAt,     24
.set WordsAt,   64

.macro name_registers suffix, prefix
    .set A, %r8\suffix
    .set B, %r9\suffix
    .set C, %r10\suffix
    .set D, %r11\suffix
    .set E, %r12\suffix
    .set F, %r13\suffix
    .set G, %r14\suffix
    .set H, %r15\suffix
    .set P, %\prefix\()ax
    .set Q, %\prefix\()bx
    .set Xor0, %\prefix\()cx
    .set Xor1, %\prefix\()dx
.endm

// P = a big sigma of x, without `rorx`.
.macro big_sigma name, x
    mov     \x, P
    ror     $\name\()_c-\name\()_b, P
    xor     \x, P
    ror     $\name\()_b-\name\()_a, P
    xor     \x, P
    ror     $\name\()_a, P
.endm

// P = a small sigma of schedule word t. Clobbers Q.
.macro small_sigma name, t
    mov     WordsAt+((\t)%16)*WordBytes(%rsp), Q
    mov     Q, P
    ror     $\name\()_b-\name\()_a, P
    xor     Q, P
    shr     $\name\()_c, Q
    ror     $\name\()_a, P
    xor     Q, P
.endm

// h += the word and constant of round t. Clobbers P, Q and `spare`.
.macro add_word t, h, spare
    .if Isa != Scalar
        add     (\t)/PerLane*32+(\t)%PerLane*WordBytes(Words), \h
        .exitm
    .endif
    mov     WordsAt+(\t)*WordBytes(%rsp), \spare
    .if Extends
        add     WordsAt+((\t+9)%16)*WordBytes(%rsp), \spare
        small_sigma Small0, \t+1
        add     P, \spare
        small_sigma Small1, \t+14
        add     P, \spare
        mov     \spare, WordsAt+(\t)*WordBytes(%rsp)
    .endif
    add     (\t)*WordBytes(Constants), \h
    add     \spare, \h
.endm

// `bc` holds b ^ c, and `ab` gets a ^ b for the next round.
.macro round t, a, b, c, d, e, f, g, h, ab, bc
    add_word \t, \h, \ab
    .if Isa == Scalar
        mov     \f, \ab
        xor     \g, \ab
        and     \e, \ab
        big_sigma Big1, \e
        xor     \g, \ab
        add     \ab, \h
        mov     \a, \ab
        add     P, \h
        xor     \b, \ab
        big_sigma Big0, \a
        and     \ab, \bc
        add     \h, \d
        xor     \b, \bc
        add     \bc, \h
        add     P, \h
    .else
        // The two halves of Ch share no bits, so each is added as soon as it is ready.
        rorx    $Big1_a, \e, P
        andn    \g, \e, \ab
        rorx    $Big1_b, \e, Q
        add     \ab, \h
        mov     \f, \ab
        xor     Q, P
        and     \e, \ab
        rorx    $Big1_c, \e, Q
        add     \ab, \h
        xor     Q, P
        mov     \a, \ab
        rorx    $Big0_a, \a, Q
        add     P, \h
        xor     \b, \ab
        rorx    $Big0_b, \a, P
        and     \ab, \bc
        add     \h, \d
        xor     Q, P
        rorx    $Big0_c, \a, Q
        xor     \b, \bc
        xor     Q, P
        add     \bc, \h
        add     P, \h
    .endif
    .if Isa != Scalar && Extends
        extend_between_rounds \t
    .endif
.endm

// Adds the constants to vector `index` of sixteen words, and stores it `ahead` bytes on from Words.
.macro store_sums x, index, ahead
    vbroadcast128 16*(\index)(Constants), T
    words   padd, \x, T, T
    vmove   T, \ahead+32*(\index)(Words)
.endm

// The oldest vector of words, w0, becomes the newest, in two halves. w1 follows it, `middle` and `after` hold the
// words nine on, and `last` is the newest so far.
.macro extend half, index, w0, w1, middle, after, last
    .if \half == 0
        vpalignr $WordBytes, \w0, \w1, X
        sigma   Small0, 0, X, Sum
        vpalignr $WordBytes, \middle, \after, X
        words   padd, X, \w0, \w0
        words   padd, Sum, \w0, \w0
        .exitm
    .elseif WordBytes == 8
        sigma   Small1, 0, \last, Sum
    .else
        // The upper two words depend on the lower two.
        vpsrldq $8, \last, X
        sigma   Small1, 0, X, Sum
        vpaddd  Sum, \w0, \w0
        vpslldq $8, \w0, X
        sigma   Small1, 0, X, Sum
    .endif
    words   padd, Sum, \w0, \w0
    store_sums \w0, \index, GroupBytes
.endm

.macro extend_if t, index, registers:vararg
    .if (\t) == \index*PerLane
        extend  0, \index, \registers
    .elseif (\t) == \index*PerLane+PerLane/2
        extend  1, \index, \registers
    .endif
.endm

.macro extend_between_rounds t
    .if WordBytes == 4
        extend_if \t, 0, V0, V1, V2, V3, V3
        extend_if \t, 1, V1, V2, V3, V0, V0
        extend_if \t, 2, V2, V3, V0, V1, V1
        extend_if \t, 3, V3, V0, V1, V2, V2
    .else
        extend_if \t, 0, V0, V1, V4, V5, V7
        extend_if \t, 1, V1, V2, V5, V6, V0
        extend_if \t, 2, V2, V3, V6, V7, V1
        extend_if \t, 3, V3, V4, V7, V0, V2
        extend_if \t, 4, V4, V5, V0, V1, V3
        extend_if \t, 5, V5, V6, V1, V2, V4
        extend_if \t, 6, V6, V7, V2, V3, V5
        extend_if \t, 7, V7, V0, V3, V4, V6
    .endif
.endm

.macro sixteen_rounds extends
    .set Extends, \extends
    .irp t, 0, 8
        round   \t+0, A, B, C, D, E, F, G, H, Xor0, Xor1
        round   \t+1, H, A, B, C, D, E, F, G, Xor1, Xor0
        round   \t+2, G, H, A, B, C, D, E, F, Xor0, Xor1
        round   \t+3, F, G, H, A, B, C, D, E, Xor1, Xor0
        round   \t+4, E, F, G, H, A, B, C, D, Xor0, Xor1
        round   \t+5, D, E, F, G, H, A, B, C, Xor1, Xor0
        round   \t+6, C, D, E, F, G, H, A, B, Xor0, Xor1
        round   \t+7, B, C, D, E, F, G, H, A, Xor1, Xor0
    .endr
.endm

// Loads the state, or adds it to the working variables and stores that. Then readies b ^ c.
.macro chain op
    mov     StateAt(%rsp), %rax
    .set Index, 0
    .irp x, A, B, C, D, E, F, G, H
        \op     Index*WordBytes(%rax), \x
        .ifc \op, add
            mov     \x, Index*WordBytes(%rax)
        .endif
        .set Index, Index+1
    .endr
    mov     B, Xor1
    xor     C, Xor1
.endm

.macro begin name, word_bytes, frame
    use_words \word_bytes
    .if WordBytes == 4
        name_registers d, e
    .else
        name_registers , r
    .endif
    function \name, saves="rbx, r12, r13, r14, r15", frame=WordsAt+\frame
    mov     (%rsi), %rax
    mov     %rdi, StateAt(%rsp)
    mov     %rax, MessageAt(%rsp)
    mov     %rdx, BlocksAt(%rsp)
    load_constants %rax
    add     $RoundCount*WordBytes, %rax
    mov     %rax, EndAt(%rsp)
    chain   mov
.endm

.macro scalar_kernel name, word_bytes
    instruction_set Scalar
    begin   \name, \word_bytes, 16*\word_bytes
.Lblock\@:
    mov     MessageAt(%rsp), %rdi
    .irp t, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        mov     \t*WordBytes(%rdi), P
        bswap   P
        mov     P, WordsAt+\t*WordBytes(%rsp)
    .endr
    load_constants Constants
    sixteen_rounds 0
    add     $16*WordBytes, Constants
.Lrounds\@:
    sixteen_rounds 1
    add     $16*WordBytes, Constants
    cmp     EndAt(%rsp), Constants
    jne     .Lrounds\@
    chain   add
    addq    $16*WordBytes, MessageAt(%rsp)
    decq    BlocksAt(%rsp)
    jnz     .Lblock\@
    return
    end_function \name
.endm

.macro vector_kernel name, word_bytes, isa
    instruction_set \isa, 32
    .set T,   V8
    .set U,   V9
    .set X,   V10
    .set Sum, V11
    .set PerLane, 16/\word_bytes
    .set GroupBytes, 32*\word_bytes
    begin   \name, \word_bytes, 5*GroupBytes
.Ltwo_blocks\@:
    // A lone block goes in both lanes.
    mov     MessageAt(%rsp), %rax
    lea     16*WordBytes(%rax), %rbx
    cmpq    $1, BlocksAt(%rsp)
    cmove   %rax, %rbx
    load_constants Constants
    lea     WordsAt(%rsp), Words
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if \n < WordBytes
            vmovdqu 16*\n(%rax), %xmm\n
            vinserti128 $1, 16*\n(%rbx), V\n, V\n
            swap_bytes V\n
            store_sums V\n, \n, 0
        .endif
    .endr
    add     $16*WordBytes, Constants
    .p2align 5
.Lextending\@:
    sixteen_rounds 1
    add     $GroupBytes, Words
    add     $16*WordBytes, Constants
    cmp     EndAt(%rsp), Constants
    jne     .Lextending\@
    // From here, Constants marks where this block's sums end.
    lea     GroupBytes(Words), Constants
    .p2align 5
.Lplain\@:
    sixteen_rounds 0
    add     $GroupBytes, Words
    cmp     Constants, Words
    jne     .Lplain\@
    chain   add
    addq    $16*WordBytes, MessageAt(%rsp)
    decq    BlocksAt(%rsp)
    jz      .Ldone\@
    test    $16, Words
    jnz     .Ltwo_blocks\@
    lea     WordsAt+16(%rsp), Words
    add     $16, Constants
    jmp     .Lplain\@
.Ldone\@:
    return
    end_function \name
.endm
