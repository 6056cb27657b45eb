// CAST-128 and CAST-256 on sets of words, apart from the lookups. A schedule starts with its subkeys.
//
// The including file supplies `rounds`, and `add_f source, target, key, op0, op1, op2, op3`, which XORs f of word
// `source` of every set into word `target`. Its subkey is at `key` from Schedule. The mask meets the data by op0, and
// the lookups combine by op1 to op3.

.include "include/word_sets.inc"

// A subkey is two words: the mask, then three rotations of a byte each. AVX-512 may read the second word whole, since
// it rotates by the low five bits.
.set RotationAt,       4
.set RotationPlus8At,  5
.set RotationPlus16At, 6
.set SubkeyBytes,      8
.set QuadBytes,        4*SubkeyBytes

// target ^= f(source), in one set of AVX or AVX2 vectors. Reads Tables, the mask in X4, the rotation in %xmm10, and 32
// less the rotation in %xmm11. Clobbers X0, X1 and what `lookup_vector` does.
.macro vector_f set, source, target, op0, op1, op2, op3
    word_op \op0, Word\source\()_\set, X4, X0
    vpsrld  %xmm11, X0, X1
    vpslld  %xmm10, X0, X0
    vpor    X1, X0, X0
    lookup_vector X0, X1, \op1, \op2, \op3
    xor_word \set, \target, X1
.endm

// `add_f` for AVX and AVX2. Needs word_lookup.inc, and reads Schedule and Tables.
// Clobbers %eax, X0 to X4 and what `lookup_vector` does.
.macro add_vector_f source, target, key, op0, op1, op2, op3
    vbroadcast32 \key(Schedule), X4
    movzbl  \key+RotationAt(Schedule), %eax
    vmovd   %eax, %xmm10
    neg     %eax
    add     $32, %eax
    vmovd   %eax, %xmm11
    each_set vector_f, \source, \target, \op0, \op1, \op2, \op3
.endm

// Round `index` of CAST-128, or of the quad-round of CAST-256 at Schedule: target ^= f(source), in every set. The three
// kinds of f take turns. Clobbers what `add_f` does.
.macro round index, source, target
    .if (\index) % 3 == 0
        add_f   \source, \target, SubkeyBytes*(\index), add, xor, sub, add
    .elseif (\index) % 3 == 1
        add_f   \source, \target, SubkeyBytes*(\index), xor, sub, add, xor
    .else
        add_f   \source, \target, SubkeyBytes*(\index), sub, add, xor, sub
    .endif
.endm

// Two rounds of CAST-128 for each of `indices`: that one and the next, or the one before if Decrypt is set.
// Reads Schedule. Clobbers what `add_f` does.
.macro round_pairs indices:vararg
    .irp index, \indices
        round   \index, 1, 0
        .if Decrypt
            round   \index-1, 0, 1
        .else
            round   \index+1, 0, 1
        .endif
    .endr
.endm

// CAST-128 on every set, with the 12 or 16 rounds that Schedule asks for. Reads Decrypt.
// Clobbers %eax or X0, and what `add_f` does.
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

// `cast128_rounds` as a loop. Unrolled for two batches it would overflow the instruction cache, and for AVX a Zen 2 runs
// its 16 KiB at under half speed from some addresses. The kinds of f and the halves repeat every six rounds, so sixteen
// rounds take two passes and the first four rounds of a third.
// Reads Decrypt. Clobbers %r9, %r11, X0 and what `add_f` does.
.macro looped_cast128_rounds
    .set PassBytes, 6*SubkeyBytes
    mov     Schedule, %r9
    mov     {rounds}(Schedule), %r11d
    .if Decrypt
        add     $2*PassBytes, Schedule
        cmp     $12, %r11d
        jne     .Lfour\@
    .Lpass\@:
        sub     $PassBytes, Schedule
        round_pairs 5
    .Lfour\@:
        round_pairs 3, 1
        cmp     %r9, Schedule
        jne     .Lpass\@
    .else
    .Lpass\@:
        round_pairs 0, 2
        cmp     $4, %r11d
        je      .Ldone\@
        round_pairs 4
        add     $PassBytes, Schedule
        sub     $6, %r11d
        jnz     .Lpass\@
    .Ldone\@:
        mov     %r9, Schedule
    .endif
    swap_halves
.endm

// CAST-256 on every set: six forward quad-rounds and six reverse ones. Schedule walks the subkeys and then comes back.
// Reads Decrypt. Clobbers the frame at LoopAt, and what `add_f` does.
.macro cast256_rounds
    .if Decrypt
        .set FirstQuadAt, 11*QuadBytes
        .set QuadStep, -QuadBytes
        add     $FirstQuadAt, Schedule
    .else
        .set FirstQuadAt, 0
        .set QuadStep, QuadBytes
    .endif
    movl    $6, LoopAt(%rsp)
.Lforward\@:
    round   0, 3, 2
    round   1, 2, 1
    round   2, 1, 0
    round   3, 0, 3
    add     $QuadStep, Schedule
    decl    LoopAt(%rsp)
    jnz     .Lforward\@
    movl    $6, LoopAt(%rsp)
.Lreverse\@:
    round   3, 0, 3
    round   2, 1, 0
    round   1, 2, 1
    round   0, 3, 2
    add     $QuadStep, Schedule
    decl    LoopAt(%rsp)
    jnz     .Lreverse\@
    sub     $FirstQuadAt+12*QuadStep, Schedule
.endm

// The rounds as a loop, for the cipher that has blocks of Words words. Clobbers what the cipher's macro does.
.macro looped_rounds
    .if Words == 2
        looped_cast128_rounds
    .else
        cast256_rounds
    .endif
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set, with the cipher that has blocks of Words words.
// It names `register` Tables, and points it at `symbol`. Clobbers that, and what the cipher's macro does.
.macro cast_rounds symbol, register
    .set Tables, \register
    load_address \symbol, Tables
    // By way of `looped_rounds`, the `pshufb` kernels would pass the assembler's limit of 20 nested macros.
    .if Words == 4
        cast256_rounds
    .elseif Batches == 2 || Isa == Avx || SetsInRegisters == 0
        looped_cast128_rounds
    .else
        cast128_rounds
    .endif
.endm
