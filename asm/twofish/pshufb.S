// Twofish without memory lookups: sixteen vectors, each with one byte of 16 or 32 blocks.
//
// A keyed S-box is a chain of the permutations q0 and q1, and each of those is two layers of 4-bit lookups, which
// `pshufb` does. A byte travels as two vectors of nibbles, already mixed for the next layer; src/twofish/nibbles.rs
// makes the tables. The last layer gives the multiples that the MDS matrix needs. The additions carry from plane
// to plane by comparison, which keeps them off the shuffle ports.

.include "include/byte_transpose.inc"

.set Schedule, %rdi
.set Output,   %rsi
.set Input,    %rdx
.set Blocks,   %rcx
.set Fixed,    %r8  // The tables that no key changes.
.set Keys,     %r9
.set Source,   %r10 // The planes of the half that feeds this round.
.set Target,   %r11
.set Rounds,   %eax

.set LayerBytes, 48

.macro name_registers
    .set SumsAt, 16*VectorBytes
    .set T, V14
    .set U, V15
    // g of the first word and of the second, and then F0 and F1.
    .set First0,  V0
    .set First1,  V1
    .set First2,  V13
    .set First3,  V14
    .set Second0, V2
    .set Second1, V3
    .set Second2, V4
    .set Second3, V5
.endm

// Splits a plane into nibbles and mixes them into a and b. V8 holds the mixing table and V9 the nibble mask.
.macro enter plane, a, b
    vandn   (\plane)*VectorBytes(Source), V9, T
    vand    (\plane)*VectorBytes(Source), V9, U
    vop     psrlw, $4, T, T
    vop     pshufb, T, V8, \b
    vxor    U, T, \a
    vxor    U, \b, \b
.endm

// One layer for one byte. The tables in V8 and V9 are indexed by `twice`, and the one in V10 by `once`.
.macro substitute twice, once, a, b
    vop     pshufb, \once, V10, T
    vop     pshufb, \twice, V8, U
    vop     pshufb, \twice, V9, V11
    vxor    T, U, \a
    vxor    T, V11, \b
.endm

.macro load_layer offset, base
    vbroadcast128 \offset(\base), V8
    vbroadcast128 \offset+16(\base), V9
    vbroadcast128 \offset+32(\base), V10
.endm

// The second layer, with the key byte that follows it. Its result has the nibbles the other way round.
.macro keyed_layer sbox, stage, a0, b0, a1, b1
    load_layer {layers}+LayerBytes*(4*\sbox+\stage), Schedule
    substitute \b0, \a0, \a0, \b0
    substitute \b1, \a1, \a1, \b1
.endm

// Bit `stage` of a mask below says which q an S-box uses at that stage; stage 4 is the last.
.set Order0, {order} & 31
.set Order1, {order} >> 8 & 31
.set Order2, {order} >> 16 & 31
.set Order3, {order} >> 24 & 31

// The first layer of each permutation has no key in it, so two S-boxes may share its tables.
.macro stage number, left, right
    load_layer LayerBytes*((Order\left>>\number)&1), Fixed
    substitute V0, V1, V0, V1
    substitute V2, V3, V2, V3
    .if ((Order\left^Order\right)>>\number)&1
        load_layer LayerBytes*((Order\right>>\number)&1), Fixed
    .endif
    substitute V4, V5, V4, V5
    substitute V6, V7, V6, V7
    .if \number < 4
        keyed_layer \left, \number, V0, V1, V2, V3
        keyed_layer \right, \number, V4, V5, V6, V7
    .endif
.endm

// Two S-boxes that end in the same q, for both words, up to their last layer. The second word is rotated by a byte.
// Then five of that layer's six tables go to V8 to V12.
.macro two_sboxes left, right
    vbroadcast128 {mixing}(Fixed), V8
    vbroadcast128 LowNibbles(%rip), V9
    enter   \left, V0, V1
    enter   4+(\left+3)%4, V2, V3
    enter   \right, V4, V5
    enter   4+(\right+3)%4, V6, V7
    cmpl    $3, {key_words}(Schedule)
    jae     .Llonger\@
.Ltwo\@:
    stage   2, \left, \right
    stage   3, \left, \right
    stage   4, \left, \right
    .set ProductsAt, {products}+112*(Order\left>>4)
    .irp n, 8, 9, 10, 11, 12
        vbroadcast128 ProductsAt+16*(\n-8)(Fixed), V\n
    .endr
    jmp     .Ldone\@
.Llonger\@:
    je      .Lthree\@
    stage   0, \left, \right
.Lthree\@:
    stage   1, \left, \right
    jmp     .Ltwo\@
.Ldone\@:
.endm

// d = the S-box's result times {5b} (tables V8 and V9) or {ef} (V10 and V11). Clobbers t.
.macro product low_table, high_table, a, b, d, t
    vop     pshufb, \a, \low_table, \d
    vop     pshufb, \b, \high_table, \t
    vxor    \t, \d, \d
.endm

// a = the S-box's result, with its top bit flipped if asked. Clobbers b and t.
.macro plain_result a, b, t, flip
    vbroadcast128 ProductsAt+80+16*\flip(Fixed), \t
    vop     pshufb, \b, \t, \t
    .if Isa >= Avx
        vpshufb \a, V12, \a
        vxor    \t, \a, \a
    .else
        vop     pshufb, \a, V12, \b
        vxor    \t, \b, \a
    .endif
.endm

// Columns 0 and 2 of the MDS matrix, (01 5b ef ef) and (5b ef 01 ef), into word `word` of the frame's sums.
// (a, b) and (c, d) are the two S-boxes' nibbles.
.macro even_columns word, a, b, c, d
    product V8, V9, \a, \b, V13, U
    product V10, V11, \a, \b, V14, U
    plain_result \a, \b, U, (1-\word)
    product V8, V9, \c, \d, \b, U
    vxor    \b, \a, \a
    vmove   \a, SumsAt+4*\word*VectorBytes(%rsp)
    product V10, V11, \c, \d, \b, U
    vxor    \b, V13, V13
    vxor    V14, \b, \b
    plain_result \c, \d, U, (1-\word)
    vxor    \c, V14, V14
    vmove   V13, SumsAt+(4*\word+1)*VectorBytes(%rsp)
    vmove   V14, SumsAt+(4*\word+2)*VectorBytes(%rsp)
    vmove   \b, SumsAt+(4*\word+3)*VectorBytes(%rsp)
.endm

// Adds columns 1 and 3, (ef ef 5b 01) and (5b 01 ef 5b), and leaves rows 0 to 3 in a, b, x and y.
.macro odd_columns word, a, b, c, d, x, y
    product V8, V9, \a, \b, \x, U
    product V10, V11, \a, \b, \y, U
    plain_result \a, \b, U, 0
    product V10, V11, \c, \d, \b, U
    vxor    SumsAt+(4*\word+2)*VectorBytes(%rsp), \x, \x
    vxor    \b, \x, \x
    product V8, V9, \c, \d, \b, U
    plain_result \c, \d, U, (1-\word)
    vxor    SumsAt+(4*\word+3)*VectorBytes(%rsp), \a, \d
    vxor    SumsAt+4*\word*VectorBytes(%rsp), \y, \a
    vxor    SumsAt+(4*\word+1)*VectorBytes(%rsp), \y, U
    vxor    \b, \a, \a
    vxor    \b, \d, \y
    vxor    \c, U, \b
.endm

// Below the top byte, the sums have their top bit flipped, so that a signed comparison finds a carry.
// d = x `op` addend, where op is paddb or, for negated carries, psubb. The carry is subtracted from `carries`, into
// `total`. Clobbers x.
.macro add_carrying op, addend, x, d, carries, total
    vop     \op, \addend, \x, \d
    vop     pcmpgtb, \d, \x, \x
    vop_commutative paddb, \x, \carries, \total
.endm

// One of the lower bytes of F0 = first + second + subkey 0 and F1 = first + 2 * second + subkey 1.
// The negated carries come in V8 and V9, and leave there. V12 is the top bit.
.macro pht byte
    vop     paddb, Second\byte, First\byte, V6
    vop     pcmpgtb, V6, First\byte, V10
    vop     paddb, V6, Second\byte, V7
    vop     pcmpgtb, V7, V6, V11
    vop     paddb, V10, V11, V11
    vbroadcast32 4*\byte(Keys), U
    .if \byte == 0
        add_carrying paddb, U, V6, First0, V10, V8
        vbroadcast32 16(Keys), U
        add_carrying paddb, U, V7, Second0, V11, V9
        vxor    V12, First0, First0
        vxor    V12, Second0, Second0
    .else
        add_carrying paddb, U, V6, First\byte, V10, V10
        vbroadcast32 16+4*\byte(Keys), U
        add_carrying paddb, U, V7, Second\byte, V11, V11
        add_carrying psubb, V8, First\byte, V6, V10, V8
        add_carrying psubb, V9, Second\byte, V7, V11, V9
        vxor    V12, V6, First\byte
        vxor    V12, V7, Second\byte
    .endif
.endm

.macro top_byte x, key, carries
    vbroadcast32 \key(Keys), U
    vop     paddb, U, \x, \x
    vop     psubb, \carries, \x, \x
.endm

// Word `word` of the target = (itself ^ f) >>> 1. Averaging with all ones halves a byte and sets its top bit.
.macro add_then_rotate word, f
    .irp byte, 0, 1, 2, 3
        vxor    (4*\word+\byte)*VectorBytes(Target), \f\byte, \f\byte
    .endr
    rotate_right_byte 4*\word, \f\()0, \f\()1
    rotate_right_byte 4*\word+1, \f\()1, \f\()2
    rotate_right_byte 4*\word+2, \f\()2, \f\()3
    rotate_right_byte 4*\word+3, \f\()3, \f\()0
.endm

.macro rotate_right_byte plane, x, above
    vop     psllw, $7, \above, V6
    vop     pavgb, AllOnes(%rip), \x, U
    vandn   V12, V6, V6
    vxor    V6, U, U
    vmove   U, (\plane)*VectorBytes(Target)
.endm

// Word `word` of the target = (itself <<< 1) ^ f.
.macro rotate_then_add word, f
    vxor    V7, V7, V7
    .irp n, 8, 9, 10, 11
        vmove   (4*\word+\n-8)*VectorBytes(Target), V\n
    .endr
    rotate_left_byte 4*\word, V8, V11, \f\()0
    rotate_left_byte 4*\word+1, V9, V8, \f\()1
    rotate_left_byte 4*\word+2, V10, V9, \f\()2
    rotate_left_byte 4*\word+3, V11, V10, \f\()3
.endm

.macro rotate_left_byte plane, x, below, f
    vop     pcmpgtb, \below, V7, V6
    vop     paddb, \x, \x, U
    vop     psubb, V6, U, U
    vxor    \f, U, U
    vmove   U, (\plane)*VectorBytes(Target)
.endm

.macro direction name, decrypt
    function \name, frame=24*VectorBytes
    load_address {fixed}, Fixed
    mov     %rsp, Source
    lea     8*VectorBytes(%rsp), Target
.Lbatch\@:
    vbroadcast128 {subkeys}+16*\decrypt(Schedule), V6
    blocks_to_planes Input
    lea     {spread}+16*30*\decrypt(Schedule), Keys
    mov     $16, Rounds
.Lround\@:
    two_sboxes 0, 2
    even_columns 0, V0, V1, V4, V5
    even_columns 1, V2, V3, V6, V7
    two_sboxes 1, 3
    odd_columns 0, V0, V1, V4, V5, First2, First3
    odd_columns 1, V2, V3, V6, V7, Second2, Second3
    vbroadcast128 TopBits(%rip), V12
    pht     0
    pht     1
    pht     2
    vop     paddb, Second3, First3, First3
    vop     paddb, First3, Second3, Second3
    top_byte First3, 12, V8
    top_byte Second3, 28, V9
    .if \decrypt
        rotate_then_add 0, First
        add_then_rotate 1, Second
    .else
        add_then_rotate 0, First
        rotate_then_add 1, Second
    .endif
    xchg    Source, Target
    add     $32-64*\decrypt, Keys
    dec     Rounds
    jnz     .Lround\@
    vbroadcast128 {subkeys}+16-16*\decrypt(Schedule), V6
    swapped_planes_to_blocks Output
    add     $16*VectorBytes, Input
    add     $16*VectorBytes, Output
    sub     $VectorBytes, Blocks
    jnz     .Lbatch\@
    return
    end_function \name
.endm

.macro kernel stem, isa
    instruction_set \isa
    name_registers
    direction \stem\()_encrypt, 0
    direction \stem\()_decrypt, 1
.endm

kernel twofish_ssse3_pshufb_16, Ssse3
kernel twofish_avx_pshufb_16,   Avx
kernel twofish_avx2_pshufb_32,  Avx2

constants
AllOnes:    .fill 32, 1, 0xff
LowNibbles: .fill 16, 1, 0x0f
TopBits:    .fill 16, 1, 0x80
