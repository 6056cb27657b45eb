// SHA-512 of one message, as in schedule.S, but each round waits four steps for the one before instead of five. That takes
// two more instructions, so it pays only on cores with more than four integer units.
//
// The new e is summed in d, with Sigma1 last. The new a is then that, less the old d, plus Maj and Sigma0.
//
// Kernel: avx2-shallow-1. It also has the rounds of PBKDF2.

.include "sha2/schedule.inc"

// A round on a to h, with `sum` for its word and constant: d and h change. `bc` holds b ^ c, and `ab` gets a ^ b for the
// next round. Reads what `use_words` sets. Clobbers `bc`, P and Q.
.macro mix sum, a, b, c, d, e, f, g, h, ab, bc
    // Maj is (b & c) + (a & (b ^ c)), and its first half does not wait for a.
    andn    \b, \bc, \ab
    add     \sum, \h
    sub     \d, \ab
    add     \h, \d
    mov     \f, \h
    rorx    $Big1_b, \e, Q
    rorx    $Big1_a, \e, P
    xor     Q, P
    xor     \g, \h
    and     \e, \h
    rorx    $Big1_c, \e, Q
    xor     \g, \h
    xor     Q, P
    add     \h, \d
    add     P, \d
    and     \a, \bc
    lea     (\ab,\bc), \h
    mov     \a, \ab
    rorx    $Big0_a, \a, Q
    rorx    $Big0_b, \a, P
    xor     Q, P
    rorx    $Big0_c, \a, Q
    add     \d, \h
    xor     Q, P
    xor     \b, \ab
    add     P, \h
.endm

kernel sha512_avx2_shallow_1, 8, Avx2
