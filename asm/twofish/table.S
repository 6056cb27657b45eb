// Twofish with a load for each lookup: in general registers, or in AVX with the lookups going through them (Kivilinna;
// Götzfried and Müller). It leaks through the cache.
//
// Kernels: x64-table-1, x64-table-2, x64-table-3 and avx-table-8.

.include "twofish/word_sliced.inc"
.include "include/word_lookup.inc"

// first = (first ^ x) >>> 1 and second = (second <<< 1) ^ y, for two words of a scalar set. Reads SetsInRegisters.
// For a set in the frame, it clobbers x and %edx.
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

// `round` on one scalar set. Reads Tables, Keys, Width and Decrypt. Clobbers %eax, %ebx, %ecx, %edx and %esi.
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

// A round on every set, from words a and b into c and d. Reads the subkeys at `key` from Keys, Tables and Decrypt.
// Clobbers %rax to %rdx and %rsi, and with AVX also %r8 and X0 to X2.
.macro round a, b, c, d, key
    .if Isa == Scalar
        each_set scalar_round, \a, \b, \c, \d, \key
    .else
        each_set vector_round, \a, \b, \c, \d, \key
    .endif
.endm

word_kernel twofish_x64_table_1, Scalar, 4, 1, LittleEndian, saves="rbx, rbp"
word_kernel twofish_x64_table_2, Scalar, 4, 2, LittleEndian, saves="rbx, rbp"
word_kernel twofish_x64_table_3, Scalar, 4, 3, LittleEndian, saves="rbx, rbp"
word_kernel twofish_avx_table_8, Avx,    4, 2, LittleEndian, saves="rbx"
