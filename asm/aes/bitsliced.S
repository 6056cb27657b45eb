// Bit-sliced AES by the method of Käsper and Schwabe, for CPUs without AES-NI.
//
// Vi holds bit i of every byte of eight blocks (in each 128-bit lane). Bytes keep their places, so ShiftRows and
// the rotations of MixColumns are shuffles. Each call slices the round keys into the frame, with the S-box's
// constant added to them.
//
// Kernels: ssse3-bitsliced-8, avx-bitsliced-8 and avx2-bitsliced-16.

.include "include/vector.inc"
.include "aes/sbox.inc"

.set Schedule, %rdi
.set Output,   %rsi
.set Input,    %rdx
.set Blocks,   %rcx
.set Keys,     %r8
.set KeysEnd,  %r9
.set Rounds,   %r10

.set MaxRoundKeys, 15

// Runs `body i, x, spare, arguments` for each plane, where x is V<i> and `spare` is V<i+8>. A body with no arguments
// takes an `unused` one, for the comma. Clobbers what `body` does.
.macro each_plane body, arguments:vararg
    \body   0, V0, V8, \arguments
    \body   1, V1, V9, \arguments
    \body   2, V2, V10, \arguments
    \body   3, V3, V11, \arguments
    \body   4, V4, V12, \arguments
    \body   5, V5, V13, \arguments
    \body   6, V6, V14, \arguments
    \body   7, V7, V15, \arguments
.endm

// XORs the register `from` into each of `targets`. Clobbers nothing.
.macro add_planes from, targets:vararg
    .irp target, \targets
        vxor    \from, \target, \target
    .endr
.endm

// Exchanges the bits of `low` that are `distance` above the mask in V9 with those of `high` under it. Clobbers V8.
.macro swap_bits low, high, distance
    vop     psrlq, $\distance, \low, V8
    vxor    \high, V8, V8
    vand    V9, V8, V8
    vxor    V8, \high, \high
    vop     psllq, $\distance, V8, V8
    vxor    V8, \low, \low
.endm

// `swap_bits` on the pairs (a, b) to (g, h), under the constant `mask`. Clobbers V8 and V9.
.macro swap_pairs mask, distance, a, b, c, d, e, f, g, h
    vbroadcast128 \mask(%rip), V9
    swap_bits \a, \b, \distance
    swap_bits \c, \d, \distance
    swap_bits \e, \f, \distance
    swap_bits \g, \h, \distance
.endm

// Turns V0 to V7 from blocks into planes, or back. Clobbers V8 and V9.
.macro transpose_bits
    swap_pairs Every2, 1, V0, V1, V2, V3, V4, V5, V6, V7
    swap_pairs Every4, 2, V0, V2, V1, V3, V4, V6, V5, V7
    swap_pairs Every8, 4, V0, V4, V1, V5, V2, V6, V3, V7
.endm

// x = vector i at Input. Clobbers nothing.
.macro load i, x, spare, unused
    vload   \i*VectorBytes(Input), \x
.endm

// Stores x as vector i at Output. Clobbers nothing.
.macro store i, x, spare, unused
    vstore  \x, \i*VectorBytes(Output)
.endm

// x ^= plane i of the sliced round key at Keys. Clobbers nothing.
.macro add_key i, x, spare, unused
    vxor    \i*VectorBytes(Keys), \x, \x
.endm

// Shuffles the bytes of x by the constant `order`. Clobbers nothing.
.macro shuffle i, x, spare, order
    vop     pshufb, \order(%rip), \x, \x
.endm

// spare = x ^ x from further down its columns, by the constant `rows`: DownOne or DownTwo. Clobbers nothing.
.macro add_rotated i, x, spare, rows
    vop     pshufb, \rows(%rip), \x, \spare
    vxor    \x, \spare, \spare
.endm

// With the sum of neighbours n = x ^ down1(x) in `spare`: x becomes x ^ n ^ down2(n), which is down1(x) ^ down2(n).
// Clobbers `spare`.
.macro add_opposite i, x, spare, unused
    vxor    \spare, \x, \x
    vop     pshufb, DownTwo(%rip), \spare, \spare
    vxor    \spare, \x, \x
.endm

// MixColumns on the planes V0 to V7, or its `inverse`. Clobbers V8 to V15.
.macro mix_columns inverse
    .if \inverse
        // The inverse matrix is the forward one times {04}y^2 + {05}.
        each_plane add_rotated, DownTwo
        add_planes V8, V2
        add_planes V9, V3
        add_planes V10, V4
        add_planes V11, V5
        add_planes V12, V6
        add_planes V13, V7
        add_planes V14, V0, V1, V3, V4
        add_planes V15, V1, V2, V4, V5
    .endif
    each_plane add_rotated, DownOne
    add_planes V8, V1
    add_planes V9, V2
    add_planes V10, V3
    add_planes V11, V4
    add_planes V12, V5
    add_planes V13, V6
    add_planes V14, V7
    add_planes V15, V0, V1, V3, V4
    each_plane add_opposite
.endm

// d = a ^ b ^ c, where c is not d. Clobbers nothing.
.macro sum_of_three a, b, c, d
    vxor    \a, \b, \d
    vxor    \c, \d, \d
.endm

// x = spare. Clobbers nothing.
.macro take_spare i, x, spare, unused
    vmove   \spare, \x
.endm

// Undoes the linear part of the S-box's affine step, on the planes V0 to V7. The inverse S-box is the forward one
// between two of these. Clobbers V8 to V15.
.macro undo_affine
    sum_of_three V2, V5, V7, V8
    sum_of_three V3, V6, V0, V9
    sum_of_three V4, V7, V1, V10
    sum_of_three V5, V0, V2, V11
    sum_of_three V6, V1, V3, V12
    sum_of_three V7, V2, V4, V13
    sum_of_three V0, V3, V5, V14
    sum_of_three V1, V4, V6, V15
    each_plane take_spare
.endm

// Slices the round key at `offset` from Schedule, XOR the register `constant`, into eight vectors at Keys. Moves
// Schedule and Keys on to the next. V2 must be zero. Clobbers V0 and V1.
.macro slice_key offset, constant
    vbroadcast128 \offset(Schedule), V0
    vxor    \constant, V0, V0
    .irp bit, 7, 6, 5, 4, 3, 2, 1, 0
        vop     pcmpgtb, V0, V2, V1
        vmove   V1, \bit*VectorBytes(Keys)
        vop     paddb, V0, V0, V0
    .endr
    add     $16, Schedule
    add     $8*VectorBytes, Keys
.endm

// Defines this, to encrypt or to `decrypt` a count of blocks that is a multiple of Width and not zero:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx)
.macro direction name, decrypt
    .if \decrypt
        .set RoundKeysAt, {decrypt}
    .else
        .set RoundKeysAt, 0
    .endif
    function \name, frame=(SboxSpills+8*MaxRoundKeys)*VectorBytes
    mov     {rounds}(Schedule), Rounds
    lea     SboxSpills*VectorBytes(%rsp), Keys
    vxor    V2, V2, V2
    vbroadcast128 SboxConstant(%rip), V3
    .if !\decrypt
        slice_key RoundKeysAt, V2
    .endif
.Lkey\@:
    slice_key RoundKeysAt, V3
    dec     Rounds
    jnz     .Lkey\@
    .if \decrypt
        slice_key RoundKeysAt, V2
    .endif
    lea     -8*VectorBytes(Keys), KeysEnd

.Lbatch\@:
    each_plane load
    transpose_bits
    lea     SboxSpills*VectorBytes(%rsp), Keys
    jmp     .Lround\@
.Lmix\@:
    mix_columns \decrypt
.Lround\@:
    each_plane add_key
    .if \decrypt
        each_plane shuffle, InverseShiftRows
        undo_affine
        sbox
        undo_affine
    .else
        each_plane shuffle, ShiftRows
        sbox
    .endif
    add     $8*VectorBytes, Keys
    cmp     KeysEnd, Keys
    jne     .Lmix\@
    each_plane add_key
    transpose_bits
    each_plane store
    add     $8*VectorBytes, Input
    add     $8*VectorBytes, Output
    sub     $Width, Blocks
    jnz     .Lbatch\@
    return
    end_function \name
.endm

// Selects `isa`, sets Width, and defines `<stem>_encrypt` and `<stem>_decrypt` by `direction`.
.macro kernel stem, isa
    instruction_set \isa
    .set Width, 8*VectorBytes/16
    direction \stem\()_encrypt, 0
    direction \stem\()_decrypt, 1
.endm

kernel aes_ssse3_bitsliced_8, Ssse3
kernel aes_avx_bitsliced_8,   Avx
kernel aes_avx2_bitsliced_16, Avx2

// Emits sixteen `bytes` of data twice, once for each lane.
.macro both_lanes bytes:vararg
    .byte   \bytes, \bytes
.endm

constants
ShiftRows:        both_lanes 0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11
InverseShiftRows: both_lanes 0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3
DownOne:          both_lanes 1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12
DownTwo:          both_lanes 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13
Every2:           .fill 16, 1, 0x55
Every4:           .fill 16, 1, 0x33
Every8:           .fill 16, 1, 0x0f
SboxConstant:     .fill 16, 1, 0x63
