// Twofish with the key folded into four tables: in general registers, in AVX with lookups through them, and with AVX2
// gathers (Kivilinna; Götzfried and Müller). With AVX-512, g is computed in constant time on byte planes instead:
// two `vpermt2b` and a blend for each keyed S-box, and GFNI for the MDS matrix.

.include "include/word_sets.inc"
.include "include/word_lookup.inc"
.include "include/byte_planes.inc"

.set BigEndian, 0

// Words a and b feed the round, and c and d change. `key` is the offset of its two subkeys from Keys.
.macro scalar_round set, a, b, c, d, key
    from_word mov, \a, \set, %eax
    lookup_word xor, xor, xor, 3, 2, 1, 0
    mov     %edx, %ecx
    from_word mov, \b, \set, %eax
    lookup_word xor, xor, xor, 0, 3, 2, 1 // The order of the tables rotates the word.
    // These sums are two additions deep, not three.
    mov     \key+4(Keys), %eax
    add     %ecx, %eax
    add     \key(Keys), %ecx
    lea     (%rax,%rdx,2), %eax
    add     %edx, %ecx
    .if Decrypt
        scalar_mix \set, \d, %eax, \c, %ecx
    .else
        scalar_mix \set, \c, %ecx, \d, %eax
    .endif
.endm

// first = (first ^ x) >>> 1; second = (second <<< 1) ^ y
.macro scalar_mix set, first, x, second, y
    .if \set < SetsInRegisters
        xor     \x, Word\first\()_\set
        rol     $1, Word\second\()_\set
        ror     $1, Word\first\()_\set
        xor     \y, Word\second\()_\set
    .else
        from_word xor, \first, \set, \x
        from_word mov, \second, \set, %edx
        ror     $1, \x
        rol     $1, %edx
        xor     \y, %edx
        to_word mov, \x, \first, \set
        to_word mov, %edx, \second, \set
    .endif
.endm

// The rest of a round, from g's two results in t0 and t1. Clobbers them and `spare`.
.macro vector_finish set, t0, t1, c, d, key, spare
    vpaddd  \t1, \t0, \t0
    vpaddd  \t0, \t1, \t1
    vbroadcast32 \key(Keys), \spare
    vpaddd  \spare, \t0, \t0
    vbroadcast32 \key+4(Keys), \spare
    vpaddd  \spare, \t1, \t1
    .if Decrypt
        vector_mix Word\d\()_\set, \t1, Word\c\()_\set, \t0, \spare
    .else
        vector_mix Word\c\()_\set, \t0, Word\d\()_\set, \t1, \spare
    .endif
.endm

.macro vector_mix first, x, second, y, spare
    vxor    \x, \first, \first
    vrol32  31, \first, \spare
    vrol32  1, \second, \spare
    vxor    \y, \second, \second
.endm

.macro vector_round set, a, b, c, d, key
    lookup_vector Word\a\()_\set, X0, xor, xor, xor, 3, 2, 1, 0
    lookup_vector Word\b\()_\set, X1, xor, xor, xor, 0, 3, 2, 1
    vector_finish \set, X0, X1, \c, \d, \key, X2
.endm

// x = S-box `number` of x; V28 and V29 become that times {5b} and {ef}. Clobbers V30, V31 and %k1.
.macro substitute x, number
    vmovdqa64 {sboxes}+256*\number(Tables), V30
    vmovdqa64 {sboxes}+256*\number+128(Tables), V31
    vpmovb2m \x, %k1
    vpermt2b {sboxes}+256*\number+64(Tables), \x, V30
    vpermt2b {sboxes}+256*\number+192(Tables), \x, V31
    vpblendmb V31, V30, \x{%k1}
    vgf2p8affineqb $0, Times5b(%rip){1to8}, \x, V28
    vgf2p8affineqb $0, TimesEf(%rip){1to8}, \x, V29
.endm

// r0 to r3 = g of `word` of each set, with the planes y0 to y3 (r0 to r3 in some order) meeting S-boxes 0 to 3.
.macro g_by_planes word, r0, r1, r2, r3, y0, y1, y2, y3
    vmove   Word\word\()_0, \r0
    vmove   Word\word\()_1, \r1
    vmove   Word\word\()_2, \r2
    vmove   Word\word\()_3, \r3
    words_to_planes \r0, \r1, \r2, \r3
    // The rows of the MDS matrix build up in y0, V24, V25 and V26, two columns at a time.
    substitute \y0, 0
    vmove   V28, V24
    vmove   V29, V25
    vmove   V29, V26
    substitute \y1, 1
    vmove   V28, V27
    vxor    V29, \y0, \y0
    vxor    V29, V24, V24
    substitute \y2, 2
    vxor    V28, \y0, \y0
    vxor3   V27, \y2, V25
    vxor3   \y1, V29, V26
    vmove   V29, V27
    substitute \y3, 3
    vxor    V28, \y0, \y0
    vxor3   V27, \y3, V24
    vxor    V29, V25, V25
    vxor    V28, V26, V26
    planes_to_words \y0, V24, V25, V26, \r0, \r1, \r2, \r3
.endm

.macro round a, b, c, d, key
    .if Isa == Scalar
        each_set scalar_round, \a, \b, \c, \d, \key
    .elseif Isa == Avx512
        g_by_planes \a, V16, V17, V18, V19, V16, V17, V18, V19
        g_by_planes \b, V20, V21, V22, V23, V23, V20, V21, V22
        vector_finish 0, V16, V20, \c, \d, \key, V24
        vector_finish 1, V17, V21, \c, \d, \key, V24
        vector_finish 2, V18, V22, \c, \d, \key, V24
        vector_finish 3, V19, V23, \c, \d, \key, V24
    .else
        each_set vector_round, \a, \b, \c, \d, \key
    .endif
.endm

// `order` is 2 while the halves have yet to be exchanged.
.macro whiten first, order
    .irp word, 0, 1, 2, 3
        add_subkey {subkeys}+4*(\first+(\word^\order))(Schedule), \word
    .endr
.endm

.macro rounds
    .set Tables, %rdi
    .set EndAt, Locals-8
    .set Step, 8-16*Decrypt
    .if Isa == Scalar
        .set Keys, %rbp
    .else
        .set Keys, %r10
    .endif
    whiten  4*Decrypt, 0
    lea     {subkeys}+32+120*Decrypt(Schedule), Keys
    lea     16*Step(Keys), %rax
    mov     %rax, EndAt(%rsp)
.Lpair\@:
    round   0, 1, 2, 3, 0
    round   2, 3, 0, 1, Step
    add     $2*Step, Keys
    cmp     EndAt(%rsp), Keys
    jne     .Lpair\@
    whiten  4-4*Decrypt, 2
    swap_halves
.endm

constants
Times5b: .quad {times_5b}
TimesEf: .quad {times_ef}
