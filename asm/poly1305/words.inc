// Poly1305 in the general registers. The sum is H0 + 2^64 H1 + 2^128 H2, and between blocks H2 is at most 4.

.set H0, %r11
.set H1, %rbx
.set H2, %r12

// Moves all but two bits of H2 down to H0, times 5. Clobbers %rax.
.macro reduce_words
    mov     H2, %rax
    shr     $2, %rax
    and     $3, H2
    lea     (%rax,%rax,4), %rax
    add     %rax, H0
    adc     $0, H1
    adc     $0, H2
.endm

// Adds blocks from Text to the sum until Blocks is a multiple of `count`, a power of two, and moves both past them.
// Reads Key. Clobbers %rax, %rdx and %r13 to %r15.
.macro absorb_until_multiple count
    // Clamping makes the key's high half a multiple of 4, so 2^128 times it is 5/4 of it.
    mov     8(Key), %r15
    shr     $2, %r15
    add     8(Key), %r15
    jmp     .Ltest\@
.Lblock\@:
    add     (Text), H0
    adc     8(Text), H1
    adc     $1, H2
    mov     (Key), %rax
    mul     H0
    mov     %rax, %r13
    mov     %rdx, %r14
    mov     8(Key), %rax
    mul     H0
    mov     H2, H0
    imul    %r15, H0
    imul    (Key), H2
    add     H0, %r14 // Both are under 2^63.
    add     %rax, %r14
    adc     %rdx, H2
    mov     (Key), %rax
    mul     H1
    add     %rax, %r14
    adc     %rdx, H2
    mov     %r15, %rax
    mul     H1
    add     %rax, %r13
    adc     %rdx, %r14
    adc     $0, H2
    mov     %r13, H0
    mov     %r14, H1
    reduce_words
    add     $16, Text
    dec     Blocks
.Ltest\@:
    test    $\count-1, Blocks
    jnz     .Lblock\@
.endm
