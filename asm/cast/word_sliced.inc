// CAST-128 and CAST-256 in general registers, in AVX with lookups through them, with AVX2 gathers (Götzfried and
// Müller), and in constant time with byte planes. A subkey is two words: the mask, then the rotation.

.include "include/word_sets.inc"
.include "include/word_lookup.inc"
.include "include/byte_planes.inc"

.set BigEndian, 1

.macro scalar_f set, source, target, key, op0, op1, op2, op3
    mov     \key(Schedule), %eax
    from_word \op0, \source, \set, %eax
    rol     %cl, %eax
    lookup_word \op1, \op2, \op3
    xor_word \set, \target, %edx
.endm

.macro vector_f set, source, target, op0, op1, op2, op3
    word_op \op0, Word\source\()_\set, X4, X0
    vpsrld  %xmm11, X0, X1
    vpslld  %xmm10, X0, X0
    vpor    X1, X0, X0
    lookup_vector X0, X1, \op1, \op2, \op3
    xor_word \set, \target, X1
.endm

// The secret rotation needs whole words, so planes exist only for the lookups.
.macro mask_and_rotate set, source, key, op0
    word_op \op0, Word\source\()_\set, X4, X\set
    vprolvd \key+4(Schedule){1to16}, X\set, X\set
.endm

.macro add_result set, target
    xor_word \set, \target, X\set
.endm

// target ^= f(source), where the mask meets the data by op0 and the lookups combine by the others.
.macro add_f source, target, key, op0, op1, op2, op3
    .if Isa == Scalar
        mov     \key+4(Schedule), %ecx
        each_set scalar_f, \source, \target, \key, \op0, \op1, \op2, \op3
    .elseif Isa == Avx512
        vbroadcast32 \key(Schedule), X4
        each_set mask_and_rotate, \source, \key, \op0
        words_to_planes X0, X1, X2, X3
        lookup_planes X0, X1, X2, X3, \op1, \op2, \op3
        planes_to_words V24, V25, V26, V27, X0, X1, X2, X3
        each_set add_result, \target
    .else
        vbroadcast32 \key(Schedule), X4
        mov     $32, %eax
        sub     \key+4(Schedule), %eax
        vmovd   \key+4(Schedule), %xmm10
        vmovd   %eax, %xmm11
        each_set vector_f, \source, \target, \op0, \op1, \op2, \op3
    .endif
.endm

// Round `index` of CAST-128, or of a quad-round of CAST-256. The three kinds of f take turns.
.macro round index, source, target
    .if (\index) % 3 == 0
        add_f   \source, \target, 8*(\index), add, xor, sub, add
    .elseif (\index) % 3 == 1
        add_f   \source, \target, 8*(\index), xor, sub, add, xor
    .else
        add_f   \source, \target, 8*(\index), sub, add, xor, sub
    .endif
.endm

.macro round_pairs indices:vararg
    .irp index, \indices
        round   \index, 1, 0
        round   \index+1-2*Decrypt, 0, 1
    .endr
.endm

.macro cast128_rounds
    .if !Decrypt
        round_pairs 0, 2, 4, 6, 8, 10
    .endif
    cmpl    $12, {rounds}(Schedule)
    je      .Lshort_key\@
    .if Decrypt
        round_pairs 15, 13
    .else
        round_pairs 12, 14
    .endif
.Lshort_key\@:
    .if Decrypt
        round_pairs 11, 9, 7, 5, 3, 1
    .endif
    swap_halves
.endm

// Schedule walks the subkeys.
.macro cast256_rounds
    .set QuadsAt, Locals-8
    .set QuadStep, 32-64*Decrypt
    .if Decrypt
        add     $11*32, Schedule
    .endif
    movl    $6, QuadsAt(%rsp)
.Lforward\@:
    round   0, 3, 2
    round   1, 2, 1
    round   2, 1, 0
    round   3, 0, 3
    add     $QuadStep, Schedule
    decl    QuadsAt(%rsp)
    jnz     .Lforward\@
    movl    $6, QuadsAt(%rsp)
.Lreverse\@:
    round   3, 0, 3
    round   2, 1, 0
    round   1, 2, 1
    round   0, 3, 2
    add     $QuadStep, Schedule
    decl    QuadsAt(%rsp)
    jnz     .Lreverse\@
    sub     $12*QuadStep+11*32*Decrypt, Schedule
.endm

.macro rounds
    .if Isa == Scalar
        .set Tables, %rbp
    .else
        .set Tables, %r10
    .endif
    .if Isa == Avx512
        load_address {planes}, Tables
    .else
        load_address {tables}, Tables
    .endif
    .if Words == 2
        cast128_rounds
    .else
        cast256_rounds
    .endif
.endm
