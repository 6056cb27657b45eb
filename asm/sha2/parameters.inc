// What differs between SHA-256 and SHA-512, and their sigma functions on vectors.

.include "include/hash_words.inc"

// Sets `<name>_a`, `<name>_b` and `<name>_c`, the amounts of a sigma function's three terms. Emits no code.
.macro set_amounts name, a, b, c
    .set \name\()_a, \a
    .set \name\()_b, \b
    .set \name\()_c, \c
.endm

// Selects the hash whose words have `bytes` bytes. Sets WordBytes, WordBits, BlockBytes, Chunks (of 16 bytes in a
// block), RoundCount, and the amounts of Big0, Big1, Small0 and Small1. Emits no code.
.macro use_words bytes
    .set WordBytes, \bytes
    .set WordBits, 8*\bytes
    .set BlockBytes, 16*\bytes
    .set Chunks, BlockBytes/16
    .if WordBytes == 4
        .set RoundCount, 64
        set_amounts Big0, 2, 13, 22
        set_amounts Big1, 6, 11, 25
        set_amounts Small0, 7, 18, 3
        set_amounts Small1, 17, 19, 10
    .else
        .set RoundCount, 80
        set_amounts Big0, 28, 34, 39
        set_amounts Big1, 14, 18, 41
        set_amounts Small0, 1, 8, 7
        set_amounts Small1, 19, 61, 6
    .endif
.endm

// Points `register` at the round constants. Reads WordBytes. Clobbers nothing.
.macro load_constants register
    .if WordBytes == 4
        load_address {constants_256}, \register
    .else
        load_address {constants_512}, \register
    .endif
.endm

// d = sigma `name` of each word of x, whose last term is a rotation if `rotates`, else a shift. d must not be x. Reads
// what `use_words` sets. Clobbers T and U, which the including file names.
.macro sigma name, rotates, x, d
    .if Isa == Avx512
        words   pror, $\name\()_a, \x, \d
        words   pror, $\name\()_b, \x, T
        .if \rotates
            words pror, $\name\()_c, \x, U
        .else
            words psrl, $\name\()_c, \x, U
        .endif
        vxor3   T, U, \d
        .exitm
    .endif
    words   psrl, $\name\()_a, \x, \d
    words   psll, $WordBits-\name\()_a, \x, T
    words   psrl, $\name\()_c, \x, U
    vxor    T, \d, \d
    .if \name\()_b == 8
        vop     pshufb, RotateByte(%rip), \x, T
    .else
        words   psrl, $\name\()_b, \x, T
        vxor    T, U, U
        words   psll, $WordBits-\name\()_b, \x, T
    .endif
    vxor    T, \d, \d
    .if \rotates
        words   psll, $WordBits-\name\()_c, \x, T
        vxor    T, U, U
    .endif
    vxor    U, \d, \d
.endm
