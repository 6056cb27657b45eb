// Camellia in constant time, with a block to each 128-bit lane. One instruction serves the eight S-boxes of a round.
//
// Each half is a 64-bit number, held twice. Between the FL layers it stays "filtered": its bytes have been through the
// linear part of the filter before their S-box. The filter after an S-box and the next one before are then one map, of
// which there are four. Shuffles of their results give the terms of the P-function, two for each byte, in either half.
//
// The including file supplies two macros, which read Maps. `convert x, maps` filters the two halves in x, or undoes
// that, and may clobber V1 to V7. `sum_terms` leaves the sum of those shuffles for the S-boxes of Source in V1. It may
// clobber Source and V2 to V7, and add a constant to Target. It also supplies `prepare`, which starts with `find_maps`.

.include "include/single_blocks.inc"

.set Keys,   %r9
.set Groups, %r10 // Eight for each group of six rounds that is left.
.set Maps,   %r11

// Selects the instruction set, and names the vectors. Emits no code.
.macro name_single_registers isa, bytes=0
    instruction_set \isa, \bytes
    .set Source,  V8  // With its subkey added.
    .set Target,  V9
    .set Key,     V10 // That subkey.
    .set KeyPair, V11
    .set Chain,   V12
    .set Before,  V13
.endm

// Points Maps at the constants. Clobbers nothing.
.macro find_maps
    load_address {maps}, Maps
.endm

// KeyPair = the two subkeys at `offset` from Keys, filtered with the filter's constant. Clobbers V1 to V7.
.macro load_key_pair offset
    vbroadcast128 \offset(Keys), KeyPair
    convert KeyPair, {filtering}
    vxor    FilterConstant(%rip), KeyPair, KeyPair
.endm

// Key = the first of KeyPair to be used, or the `second`. Reads Decrypt. Clobbers nothing.
.macro pick_key second
    vsame   pshufd, $0x44+0xaa*(\second^Decrypt), KeyPair, Key
.endm

// Target ^= F(Source), and the halves change places. The new Source gets the subkey that `pick_key next` names, off
// the chain of dependent instructions, or none if `next` is blank. Clobbers Key, Before and V1 to V7.
.macro single_round next
    vxor    Key, Source, Before
    .ifnb \next
        pick_key \next
        vxor    Key, Target, Target
    .endif
    sum_terms
    vsame   pshufd, $0x4e, V1, Source
    .if Isa == Avx512
        vxor3   Target, V1, Source
    .else
        vxor    Target, V1, V1
        vxor    V1, Source, Source
    .endif
    vmove   Before, Target
.endm

// Adds the first subkey of the pair at `offset` from Keys to Source. Reads Decrypt. Clobbers Key, KeyPair, V1 to V7.
.macro start_rounds offset
    load_key_pair \offset
    pick_key 0
    vxor    Key, Source, Source
.endm

// Key = the subkey at `offset` from Keys, in every half. Clobbers nothing.
.macro load_plain_key offset
    .if VectorBytes > 16
        vpbroadcastq \offset(Keys), Key
    .else
        vsame   movddup, \offset(Keys), Key
    .endif
.endm

// d ^= a & b. Clobbers `b`, except under AVX-512.
.macro xor_and a, b, d
    .if Isa == Avx512
        vpternlogd $0x78, \a, \b, \d
    .else
        vand    \a, \b, \b
        vxor    \b, \d, \d
    .endif
.endm

// d = the high word of the half x, rotated left by one bit, in its low word. Clobbers nothing.
.macro rotate_high_word x, d
    vsame   pshufd, $0xf5, \x, \d
    vop     psrlq, $31, \d, \d
.endm

// The low word of the half x ^= (its high word & that of Key) <<< 1. Key is moved by itself, off the chain of dependent
// instructions. Clobbers V1 and V2.
.macro single_fl_low x
    rotate_high_word Key, V2
    vand    LowWords(%rip), V2, V2
    rotate_high_word \x, V1
    xor_and V2, V1, \x
.endm

// The high word of the half x ^= its low word | that of Key. Clobbers V1 and V2.
.macro single_fl_high x
    .if Isa == Avx512
        vpsllq  $32, Key, V2
        vpsllq  $32, \x, V1
        vpternlogd $0x1e, V2, V1, \x // x ^ (V1 | V2)
    .else
        vor     Key, \x, V1
        vop     psllq, $32, V1, V1
        vxor    V1, \x, \x
    .endif
.endm

// Runs the steps `first` and `second` of FL on the filtered half x, with the subkey at `offset` from Keys.
// Clobbers Key and V1 to V7.
.macro single_fl x, offset, first, second
    load_plain_key \offset
    convert \x, {unfiltering}
    \first  \x
    \second \x
    convert \x, {filtering}
.endm

// d = the whitening keys at the start of Schedule, or at its end if `last` is set. Clobbers %rax.
.macro load_whitening last, d
    .if \last
        mov     {last}(Schedule), %rax
        lea     (Schedule,%rax,8), %rax
        vbroadcast128 (%rax), \d
    .else
        vbroadcast128 (Schedule), \d
    .endif
.endm

// V0 = the halves of each block at the register `base`, plus whitening keys as `load_whitening last` gives them.
// Clobbers %rax and V1.
.macro load_halves base, last
    vload   (\base), V0
    vop     pshufb, ReverseHalves(%rip), V0, V0
    load_whitening \last, V1
    vxor    V1, V0, V0
.endm

// Chain = the IV at Iv, as a block is before it loses its filters and gains its last whitening.
// Clobbers %rax and V0 to V7.
.macro start_chain
    load_halves Iv, 1
    convert V0, {filtering}
    vmove   V0, Chain
.endm

// V0 = the blocks at Input through the cipher, as single_blocks.inc describes. Reads Schedule and Maps.
// Clobbers %rax, Keys, Groups and V1 to V13.
.macro cipher_block
    mov     {last}(Schedule), Groups
    .if Decrypt
        .set KeyStep, -8
        .set FirstPairAt, -8 // A pair is loaded from its lower address.
        lea     -8(Schedule,Groups,8), Keys
    .else
        .set KeyStep, 8
        .set FirstPairAt, 0
        lea     16(Schedule), Keys
    .endif
    load_halves Input, Decrypt
    .if Chained
        load_whitening 1, V1
        vxor    V1, V0, V0
    .endif
    convert V0, {filtering}
    .if Chained
        vxor    Chain, V0, V0
    .endif
    vsame   pshufd, $0x44, V0, Source
    vsame   pshufd, $0xee, V0, Target
    jmp     .Lrounds\@
.Lfl\@:
    single_fl Target, 7*KeyStep, single_fl_high, single_fl_low
    single_fl Source, 6*KeyStep, single_fl_low, single_fl_high
    add     $8*KeyStep, Keys
.Lrounds\@:
    start_rounds FirstPairAt
    .irp pair, 2, 4
        single_round 1
        load_key_pair FirstPairAt+\pair*KeyStep
        single_round 0
    .endr
    single_round 1
    single_round
    sub     $8, Groups
    jnz     .Lfl\@
    vop     punpcklqdq, Source, Target, V0
    .if Chained
        vmove   V0, Chain
    .endif
    convert V0, {unfiltering}
    load_whitening 1-Decrypt, V1
    vxor    V1, V0, V0
    vop     pshufb, ReverseHalves(%rip), V0, V0
.endm

// Defines this, for key set-up. It runs two rounds on the left and the right half, in place.
//   void name(u64 halves[2] %rdi, const u64 subkeys[2] %rsi)
.macro two_rounds_function name
    .set Decrypt, 0
    function \name
    prepare
    mov     %rsi, Keys
    vsame   movddup, (%rdi), Source
    vsame   movddup, 8(%rdi), Target
    convert Source, {filtering}
    convert Target, {filtering}
    start_rounds 0
    single_round 1
    single_round
    vop     punpcklqdq, Target, Source, Source
    convert Source, {unfiltering}
    vstore  Source, (%rdi)
    return
    end_function \name
.endm

constants
ReverseHalves:
    .rept 4
        .byte 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8
    .endr
LowWords:
    .rept 8
        .long -1, 0
    .endr
FilterConstant: .fill 64, 1, {pre_constant}
// The bytes of each half that meet s4.
S4Bytes:
    .rept 8
        .quad 0xff0000ff00
    .endr
