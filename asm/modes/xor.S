// The passes over a buffer that the modes make around a kernel. In assembly, they stay quick in debug builds.
//
// It defines no kernel, only xor_forward_<isa>, xor_backward_<isa> and sum_<isa>, for sse2, avx2 and avx512.

.include "include/vector.inc"

.set Output, %rdi
.set A,      %rsi
.set B,      %rdx
.set Bytes,  %rcx

// Output = A ^ B, for two vectors at the offset in %rax. Clobbers V0 and V1, and under SSE V2 and V3.
.macro xor_two
    vload   (A,%rax), V0
    vload   VectorBytes(A,%rax), V1
    .if Isa >= Avx
        vxor    (B,%rax), V0, V0
        vxor    VectorBytes(B,%rax), V1, V1
    .else
        movdqu  (B,%rax), V2
        movdqu  16(B,%rax), V3
        pxor    V2, V0
        pxor    V3, V1
    .endif
    vstore  V0, (Output,%rax)
    vstore  V1, VectorBytes(Output,%rax)
.endm

// If Bytes has the bit `size`, and that is less than two vectors: Output = A ^ B for the last `size` bytes, which Bytes
// then drops. The instruction `move` takes them in one piece, so a later load of a block can be forwarded.
// Clobbers the registers a and b.
.macro xor_last size, move, a, b
    .if \size < 2*VectorBytes
        test    $\size, Bytes
        jz      .Lskip\@
        sub     $\size, Bytes
        vsame   \move, (A,Bytes), \a
        vsame   \move, (B,Bytes), \b
        vxor    \b, \a, \a
        vsame   \move, \a, (Output,Bytes)
    .Lskip\@:
    .endif
.endm

// Output = A ^ B for the bytes after the last whole pair of vectors, which Bytes then drops. Clobbers V0 and V1.
.macro xor_tail
    test    $2*VectorBytes-1, Bytes
    jz      .Lnone\@
    xor_last 8, movq, %xmm0, %xmm1
    xor_last 16, movdqu, %xmm0, %xmm1
    xor_last 32, movdqu, %ymm0, %ymm1
    xor_last 64, movdqu64, %zmm0, %zmm1
.Lnone\@:
.endm

// Selects `isa`, and defines these:
//   void xor_forward_<suffix>(u8 *output %rdi, const u8 *a %rsi, const u8 *b %rdx, size_t bytes %rcx)
//   void xor_backward_<suffix>(u8 *output %rdi, const u8 *a %rsi, const u8 *b %rdx, size_t bytes %rcx)
// output = a ^ b, for a multiple of 8 bytes. The output may be `a`. Going backward, it may also lie above `b` and
// overlap it, as CBC decryption in place needs.
.macro passes suffix, isa
    instruction_set \isa
    function xor_forward_\suffix
    xor_tail
    xor     %eax, %eax
    jmp     .Ltest\@
    .p2align 5
.Lforward\@:
    xor_two
    add     $2*VectorBytes, %rax
.Ltest\@:
    cmp     Bytes, %rax
    jb      .Lforward\@
    return
    end_function xor_forward_\suffix

    function xor_backward_\suffix
    xor_tail
    mov     Bytes, %rax
    jmp     .Lstep\@
    .p2align 5
.Lbackward\@:
    xor_two
.Lstep\@:
    sub     $2*VectorBytes, %rax
    jae     .Lbackward\@
    return
    end_function xor_backward_\suffix
.endm

// Selects `isa`, and defines this:
//   void name(u8 sum[16] %rdi, const u8 *blocks %rsi, size_t bytes %rdx)
// It XORs each block of 16 bytes into `sum`.
.macro sum_function name, isa
    instruction_set \isa
    function \name
    vload   (%rdi), %xmm0
    // Single blocks come off the end, until a multiple of four vectors is left.
    jmp     .Ltest_block\@
.Lblock\@:
    sub     $16, %rdx
    vload   (%rsi,%rdx), %xmm1
    vxor    %xmm1, %xmm0, %xmm0
.Ltest_block\@:
    test    $4*VectorBytes-1, %rdx
    jnz     .Lblock\@
    test    %rdx, %rdx
    jz      .Ldone\@
    add     %rsi, %rdx
    .p2align 5
.Lvectors\@:
    .irp n, 1, 2, 3, 4
        vload   (\n-1)*VectorBytes(%rsi), V\n
    .endr
    vxor3   V2, V3, V1
    vxor3   V4, V1, V0
    add     $4*VectorBytes, %rsi
    cmp     %rdx, %rsi
    jb      .Lvectors\@
    add_lanes 0, 1
.Ldone\@:
    vstore  %xmm0, (%rdi)
    return
    end_function \name
.endm

passes sse2,   Sse2
passes avx2,   Avx2
passes avx512, Avx512
sum_function sum_sse2,   Sse2
sum_function sum_avx2,   Avx2
sum_function sum_avx512, Avx512
