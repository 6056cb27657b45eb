// Serpent with one word of a block in each 32-bit lane (Kivilinna; Götzfried and Müller). A set of four registers
// holds 4, 8 or 16 blocks, and two sets take turns to hide each other's latency.

.include "include/vector.inc"
.include "serpent/binary_circuits.inc"
.include "serpent/ternary_circuits.inc"

.set Schedule, %rdi
.set Output,   %rsi
.set Input,    %rdx
.set Blocks,   %rcx
.set Keys,     %r8
.set LastKeys, %r9

// Runs `body a, b, c, d, arguments` for each set.
.macro each_set body, arguments:vararg
    .set SetAt, 0
    \body   V0, V1, V2, V3, \arguments
    .if Sets == 2
        .set SetAt, 4*VectorBytes
        \body V4, V5, V6, V7, \arguments
    .endif
.endm

.macro load a, b, c, d, unused
    vload   SetAt(Input), \a
    vload   SetAt+VectorBytes(Input), \b
    vload   SetAt+2*VectorBytes(Input), \c
    vload   SetAt+3*VectorBytes(Input), \d
    transpose_4x4 \a, \b, \c, \d, T0, T1
.endm

.macro store a, b, c, d, unused
    transpose_4x4 \a, \b, \c, \d, T0, T1
    vstore  \a, SetAt(Output)
    vstore  \b, SetAt+VectorBytes(Output)
    vstore  \c, SetAt+2*VectorBytes(Output)
    vstore  \d, SetAt+3*VectorBytes(Output)
.endm

.macro load_key round
    .irp word, 0, 1, 2, 3
        vbroadcast32 16*(\round)+4*\word(Keys), Key\word
    .endr
.endm

.macro add_key a, b, c, d, unused
    vxor    Key0, \a, \a
    vxor    Key1, \b, \b
    vxor    Key2, \c, \c
    vxor    Key3, \d, \d
.endm

.macro substitute a, b, c, d, circuit
    .if Isa == Avx512
        ternary_\circuit \a, \b, \c, \d
    .else
        binary_\circuit \a, \b, \c, \d
    .endif
.endm

.macro linear a, b, c, d, unused
    vrol32  13, \a, T0
    vrol32  3, \c, T1
    vop     pslld, $3, \a, T2
    vxor3   \a, \c, \b
    vxor3   \c, T2, \d
    vrol32  1, \b, T0
    vrol32  7, \d, T1
    vop     pslld, $7, \b, T2
    vxor3   \b, \d, \a
    vxor3   T2, \d, \c
    vrol32  5, \a, T0
    vrol32  22, \c, T1
.endm

.macro inverse_linear a, b, c, d, unused
    vop     pslld, $7, \b, T2
    vrol32  32-5, \a, T0
    vrol32  32-22, \c, T1
    vxor3   \b, \d, \a
    vxor3   T2, \d, \c
    vrol32  32-1, \b, T0
    vrol32  32-7, \d, T1
    vop     pslld, $3, \a, T2
    vxor3   \a, \c, \b
    vxor3   \c, T2, \d
    vrol32  32-13, \a, T0
    vrol32  32-3, \c, T1
.endm

// A whole round for each set in turn mixes one's shifts with the other's logic, which suits the ports better than
// keeping the two in step. The linear layer between groups of eight rounds is left to the loop.
.macro encrypt_round a, b, c, d, round
    add_key \a, \b, \c, \d
    substitute \a, \b, \c, \d, sbox_\round
    .if \round < 7
        linear  \a, \b, \c, \d
    .endif
.endm

.macro decrypt_round a, b, c, d, round
    substitute \a, \b, \c, \d, inverse_sbox_\round
    add_key \a, \b, \c, \d
    .if \round > 0
        inverse_linear \a, \b, \c, \d
    .endif
.endm

.macro encrypt_rounds
    mov     Schedule, Keys
    lea     24*16(Schedule), LastKeys
    jmp     .Lgroup\@
.Lnext\@:
    each_set linear
    add     $8*16, Keys
.Lgroup\@:
    .irp round, 0, 1, 2, 3, 4, 5, 6, 7
        load_key \round
        each_set encrypt_round, \round
    .endr
    cmp     LastKeys, Keys
    jne     .Lnext\@
    load_key 8
    each_set add_key
.endm

.macro decrypt_rounds
    lea     24*16(Schedule), Keys
    load_key 8
    each_set add_key
    jmp     .Lgroup\@
.Lnext\@:
    each_set inverse_linear
    sub     $8*16, Keys
.Lgroup\@:
    .irp round, 7, 6, 5, 4, 3, 2, 1, 0
        load_key \round
        each_set decrypt_round, \round
    .endr
    cmp     Schedule, Keys
    jne     .Lnext\@
.endm

.macro direction name, rounds
    function \name
.Lbatch\@:
    each_set load
    \rounds
    each_set store
    add     $4*Sets*VectorBytes, Input
    add     $4*Sets*VectorBytes, Output
    sub     $Sets*VectorBytes/4, Blocks
    jnz     .Lbatch\@
    return
    end_function \name
.endm

.macro kernel stem, isa, bytes, sets
    instruction_set \isa, \bytes
    .set Sets, \sets
    .set T0, V8
    .set T1, V9
    .set T2, V10
    .set T3, V11
    .set Key0, V12
    .set Key1, V13
    .set Key2, V14
    .set Key3, V15
    direction \stem\()_encrypt, encrypt_rounds
    direction \stem\()_decrypt, decrypt_rounds
.endm
