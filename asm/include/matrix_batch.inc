// How the kernels of Salsa and ChaCha hand out a batch. Each kernel is this function:
//   void name(Matrix *matrix %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx, u8 *next %r8)
// It XORs keystream into any count of 64-byte blocks, writes one more block of keystream to `next` unless that is null,
// and advances the counter in the matrix past them all.
//
// A batch leaves in order, each block through the same registers. So wherever the whole blocks run out, one piece of
// code finds the block for `next`.

.include "include/vector.inc"

.set Matrix, %rdi
.set Output, %rsi
.set Input,  %rdx
.set Blocks, %rcx // The whole blocks left, from the start of this batch.
.set Next,   %r8
.set Rounds, %eax

.set Counter,   {counter} // This word of the matrix and the next are the block counter.
.set CounterAt, 4*Counter

// Jumps to `stop` if the whole blocks end before block `block` of the batch. Otherwise XORs `vectors` into that block
// from its byte `at` on, from Input to Output. Reads Blocks. Clobbers `vectors`, and t, which only SSE needs.
.macro emit block, at, stop, t, vectors:vararg
    cmp     $\block, Blocks
    je      \stop
    .set At, 64*(\block)+\at
    .irp x, \vectors
        .if Isa >= Avx
            vxor    At(Input), \x, \x
        .else
            movdqu  At(Input), \t
            pxor    \t, \x
        .endif
        vstore  \x, At(Output)
        .set At, At+VectorBytes
    .endr
.endm

// With 32-byte vectors, d = lane `lane` of `first` and then that of `second`. Clobbers nothing.
.macro join_lanes lane, first, second, d
    .if Isa == Avx512
        vshufi32x4 $3*\lane, \second, \first, \d
    .else
        vperm2i128 $0x20+0x11*\lane, \second, \first, \d
    .endif
.endm

// With 64-byte vectors, runs `emit` through x on the four blocks from `block` on. a to d hold their quarters, a block
// to a lane. Clobbers x and V28 to V31.
.macro emit_four block, stop, x, a, b, c, d
    vshufi32x4 $0x44, \b, \a, V28
    vshufi32x4 $0x44, \d, \c, V29
    vshufi32x4 $0x88, V29, V28, \x
    emit    \block, 0, \stop, none, \x
    vshufi32x4 $0xdd, V29, V28, \x
    emit    \block+1, 0, \stop, none, \x
    vshufi32x4 $0xee, \b, \a, V30
    vshufi32x4 $0xee, \d, \c, V31
    vshufi32x4 $0x88, V31, V30, \x
    emit    \block+2, 0, \stop, none, \x
    vshufi32x4 $0xdd, V31, V30, \x
    emit    \block+3, 0, \stop, none, \x
.endm

// Stores `vectors` from byte `at` of Next on, unless Next is null. Clobbers nothing.
.macro keep at, vectors:vararg
    test    Next, Next
    jz      .Lkept\@
    .set At, \at
    .irp x, \vectors
        vstore  \x, At(Next)
        .set At, At+VectorBytes
    .endr
.Lkept\@:
.endm

// Moves the counter in Matrix, Input, Output and Blocks past `width` whole blocks, and jumps to `batch` unless Blocks
// and Next are then both zero. Clobbers %rax.
.macro advance width, batch
    addq    $\width, CounterAt(Matrix)
    add     $64*\width, Input
    add     $64*\width, Output
    sub     $\width, Blocks
    mov     Blocks, %rax
    or      Next, %rax
    jnz     \batch
.endm

// Moves the counter in Matrix past a partial batch: Blocks, and one more unless Next is null. Clobbers Next.
.macro count_partial_batch
    neg     Next
    adc     Blocks, CounterAt(Matrix)
.endm
