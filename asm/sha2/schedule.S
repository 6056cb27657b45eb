// SHA-256 and SHA-512 of one message, with the schedule in vectors and the fewest instructions in a round.
//
// Kernels: avx2-schedule-1 of SHA-256 and of SHA-512, and avx512-schedule-1 of SHA-512. Each also has the rounds of
// PBKDF2.

.include "sha2/schedule.inc"

// A round on a to h, with `sum` for its word and constant: d and h change. `bc` holds b ^ c, and `ab` gets a ^ b for the
// next round. Reads what `use_words` sets. Clobbers `bc`, P and Q.
.macro mix sum, a, b, c, d, e, f, g, h, ab, bc
    add     \sum, \h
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
.endm

kernel sha256_avx2_schedule_1,   4, Avx2
kernel sha512_avx2_schedule_1,   8, Avx2
kernel sha512_avx512_schedule_1, 8, Avx512
