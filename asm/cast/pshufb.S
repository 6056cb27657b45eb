// CAST in constant time, with lookups by `pshufb`.
//
// Kernels, of CAST-128 and of CAST-256: ssse3-pshufb-16 and avx2-pshufb-32.

.include "cast/word_sliced.inc"
.include "include/pshufb_lookups.inc"

// Calls this instruction set's function from `lookup_function`. Clobbers what that does.
.macro call_lookup
    .if Isa == Avx2
        call_function cast128_avx2_pshufb_32_lookup
    .else
        call_function cast128_ssse3_pshufb_16_lookup
    .endif
.endm

// V0 to V3 are rotated left by the count in %ecx. SSSE3 goes through the frame, since valgrind cannot tell its shift by
// a secret count from a leak, and its multiplication may take a time that depends on the data.
// Clobbers %eax, %ecx, V9 to V11, and the frame at IndicesAt.
.macro rotate_words
    .if Isa == Avx2
        vmovd   %ecx, %xmm10
        neg     %ecx
        add     $32, %ecx
        vmovd   %ecx, %xmm11
        vpbroadcastd %xmm10, V10
        vpbroadcastd %xmm11, V11
        .irp x, V0, V1, V2, V3
            vpsrlvd V11, \x, V9
            vpsllvd V10, \x, \x
            vpor    V9, \x, \x
        .endr
    .else
        .irp x, V0, V1, V2, V3
            movdqa  \x, IndicesAt(%rsp)
            rotate_pair 0, \x
            rotate_pair 8, V9
            punpcklqdq V9, \x
        .endr
    .endif
.endm

// d = the two words at `offset` from IndicesAt, rotated left by %cl. Clobbers %eax and V10.
.macro rotate_pair offset, d
    mov     IndicesAt+\offset(%rsp), %eax
    rol     %cl, %eax
    movd    %eax, \d
    mov     IndicesAt+\offset+4(%rsp), %eax
    rol     %cl, %eax
    movd    %eax, V10
    punpckldq V10, \d
.endm

// target ^= f(source), in the batch whose sets are a to d. Reads Tables, and the subkey at `key` from Schedule.
// Clobbers %ecx and what `add_lookups` does.
.macro batch_f a, b, c, d, source, target, key, op0, op1, op2, op3
    fetch_source \source, \a
    vbroadcast32 \key(Schedule), V8
    movzbl  \key+RotationAt(Schedule), %ecx
    .irp x, V0, V1, V2, V3
        .if Isa == Avx2
            word_op \op0, \x, V8, \x
        .else
            word_op \op0, \x, V8, V9
            vmove   V9, \x
        .endif
    .endr
    rotate_words
    add_lookups \a, \target, \op1, \op2, \op3
.endm

// `batch_f` in every batch. Clobbers what that does.
.macro add_f arguments:vararg
    each_batch batch_f, \arguments
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r9 to %r11, the frame at LoopAt, and what `add_f` does.
.macro rounds
    .if Words == 2
        fetch_word 1
    .endif
    cast_rounds {differences}, %r10
.endm

lookup_function cast128_ssse3_pshufb_16_lookup, Ssse3
lookup_function cast128_avx2_pshufb_32_lookup, Avx2

pshufb_kernel cast128_ssse3_pshufb_16, Ssse3, 2, BigEndian
pshufb_kernel cast256_ssse3_pshufb_16, Ssse3, 4, BigEndian
pshufb_kernel cast128_avx2_pshufb_32,  Avx2,  2, BigEndian
pshufb_kernel cast256_avx2_pshufb_32,  Avx2,  4, BigEndian
