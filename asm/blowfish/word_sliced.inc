// Blowfish in general registers, in AVX with lookups through them, with AVX2 gathers (Kivilinna; Götzfried and Müller),
// and in constant time with byte planes. Only the lookups differ.

.include "include/word_sets.inc"
.include "include/word_lookup.inc"
.include "include/byte_planes.inc"

// The low bytes of the words in general registers.
.macro name_bytes set, first, second
    .set Byte0_\set, %r\first\()b
    .set Byte1_\set, %r\second\()b
.endm

name_bytes 0, 8, 9
name_bytes 1, 10, 11
name_bytes 2, 12, 13
name_bytes 3, 14, 15

// target ^= F(source)
.macro add_f set, source, target
    .if HasBmi2
        // These leave the word intact, which saves a copy. %ecx is 24.
        shrx    %ecx, Word\source\()_\set, %edx
        rorx    $8, Word\source\()_\set, %eax
        movzbl  Byte\source\()_\set, %esi
        movzbl  %ah, %ebx
        movzbl  %al, %eax
        mov     (Tables,%rdx,4), %edx
        add     1024(Tables,%rbx,4), %edx
        xor     2048(Tables,%rax,4), %edx
        add     3072(Tables,%rsi,4), %edx
        xor_word \set, \target, %edx
    .elseif Isa == Scalar
        mov     Word\source\()_\set, %eax
        lookup_word add, xor, add
        xor_word \set, \target, %edx
    .else
        lookup_vector Word\source\()_\set, X1, add, xor, add
        xor_word \set, \target, X1
    .endif
.endm

// With byte planes, "set" n of a word is its byte n.
.macro add_subkey_byte byte, offset, word
    vpbroadcastb \offset+\byte(Schedule), X0
    xor_word \byte, \word, X0
.endm

.macro subkey index, word
    .set SubkeyAt, {subkeys}+4*(\index)
    .if Decrypt
        .set SubkeyAt, {subkeys}+4*(17-(\index))
    .endif
    .if Isa == Avx512
        each_set add_subkey_byte, SubkeyAt, \word
    .else
        add_subkey SubkeyAt(Schedule), \word
    .endif
.endm

// The subkey goes in before F's result arrives, which keeps it off the chain of dependent instructions.
.macro round index, source, target
    subkey  \index, \target
    .if Isa == Avx512
        lookup_planes Word\source\()_0, Word\source\()_1, Word\source\()_2, Word\source\()_3, add, xor, add
        xor_word 0, \target, V24
        xor_word 1, \target, V25
        xor_word 2, \target, V26
        xor_word 3, \target, V27
    .else
        each_set add_f, \source, \target
    .endif
.endm

.macro to_planes word
    words_to_planes Word\word\()_0, Word\word\()_1, Word\word\()_2, Word\word\()_3
.endm

.macro to_words a, b, c, d
    planes_to_words \a, \b, \c, \d, \a, \b, \c, \d
.endm

.macro rounds
    .if Isa == Scalar
        .set Tables, %rdi
        .if HasBmi2
            mov     $24, %ecx
        .endif
        subkey  0, 0
        .irp index, 1, 3, 5, 7, 9, 11, 13, 15
            round   \index, 0, 1
            round   \index+1, 1, 0
        .endr
        subkey  17, 1
    .else
        vector_rounds
    .endif
    swap_halves
.endm

// A loop, in which Schedule walks the subkeys.
.macro vector_rounds
    .set Tables, %r10
    lea     {planes}*(Isa/Avx512)(Schedule), Tables
    .if Isa == Avx512
        to_planes 0
        to_planes 1
    .endif
    subkey  0, 0
    mov     $8, %r11d
.Lpair\@:
    round   1, 0, 1
    round   2, 1, 0
    add     $8-16*Decrypt, Schedule
    dec     %r11d
    jnz     .Lpair\@
    sub     $64-128*Decrypt, Schedule
    subkey  17, 1
    .if Isa == Avx512
        to_words Word0_0, Word0_1, Word0_2, Word0_3
        to_words Word1_0, Word1_1, Word1_2, Word1_3
    .endif
.endm
