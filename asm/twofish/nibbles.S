// One block of Twofish in constant time, by the 4-bit layers that pshufb.S describes.
//
// Each S-box has a 128-bit lane, and so its own tables. There each of its two bytes stands four times, once for each
// row of the MDS matrix: in the lower half for S-boxes 0 and 1, and in the upper for 2 and 3. So a lower and an upper
// S-box can share a lane where they share a table. A group is the lanes of a vector: two, or with SSSE3 one.
//
// Kernels: ssse3-nibbles-1 and avx2-nibbles-1.

.include "twofish/single.inc"

.set Fixed, %r10

.set StageBytes, 3*64

// Points Fixed at the tables that no key changes. Clobbers nothing.
.macro prepare
    load_address {fixed}, Fixed
.endm

// Runs `body offset, a, b, c, d, arguments` for each group. Its tables are at `offset` from the first group's. The
// nibbles of its lower S-boxes are in a and b, and those of its upper ones in c and d. Clobbers what `body` does.
.macro each_group body, arguments:vararg
    \body   0, V3, V4, V5, V6, \arguments
    .if VectorBytes == 16
        \body   16, V7, V8, V9, V10, \arguments
    .endif
.endm

// d = the table at `offset` from `base`, indexed by x. Clobbers nothing.
.macro look_up offset, base, x, d
    vmove   \offset(\base), \d
    vop     pshufb, \x, \d, \d
.endm

// Takes the bytes of Source to their lanes, and splits and mixes them into a and b. Reads Fixed. Clobbers V11 to V13.
.macro enter offset, a, b, c, d, unused
    vop     pshufb, Lanes+\offset(%rip), Source, V12
    vop     psrlw, $4, V12, V11
    vand    LowNibbles(%rip), V12, V12
    vand    LowNibbles(%rip), V11, V11
    vbroadcast128 {mixing}(Fixed), V13
    vop     pshufb, V11, V13, V13
    vxor    V12, V11, \a
    vxor    V12, V13, \b
.endm

// Gives the upper S-boxes the vectors that the lower ones have. Clobbers nothing.
.macro fork offset, a, b, c, d, unused
    vmove   \a, \c
    vmove   \b, \d
.endm

// The layer at `offset` from `base`, from the nibbles `twice` and `once` into a and b. Clobbers V11 to V13.
.macro substitute offset, base, twice, once, a, b
    look_up \offset+128, \base, \once, V11
    look_up \offset, \base, \twice, V12
    look_up \offset+64, \base, \twice, V13
    vxor    V11, V12, \a
    vxor    V11, V13, \b
.endm

// The first layer of stage `number`. Reads Fixed. Clobbers V11 to V13.
.macro first_layer offset, a, b, c, d, number
    substitute {first_layers}+StageBytes*\number+\offset, Fixed, \a, \b, \a, \b
    substitute {first_layers}+StageBytes*\number+\offset+32, Fixed, \c, \d, \c, \d
.endm

// That layer on a and b alone, in a stage where the lower and upper S-boxes have the same q. Clobbers V11 to V13.
.macro shared_layer offset, a, b, c, d, number
    substitute {first_layers}+StageBytes*\number+\offset, Fixed, \a, \b, \a, \b
.endm

// Its second, with the key bytes that follow it. Reads Schedule. Clobbers V11 to V13.
.macro keyed_layer offset, a, b, c, d, number
    substitute {layers}+StageBytes*\number+\offset, Schedule, \b, \a, \a, \b
    substitute {layers}+StageBytes*\number+\offset+32, Schedule, \d, \c, \c, \d
.endm

// Both layers of a stage, in every group. Reads Fixed and Schedule. Clobbers V11 to V13.
.macro stage number
    each_group first_layer, \number
    each_group keyed_layer, \number
.endm

// The upper half of each lane of `lower` becomes that of `upper`. Clobbers `upper`.
.macro join upper, lower
    .if Isa >= Avx2
        vpblendd $0xcc, \upper, \lower, \lower
    .else
        punpckhqdq \upper, \upper
        punpcklqdq \upper, \lower
    .endif
.endm

// Joins the upper S-boxes to the lower ones, in a and b. Clobbers c and d.
.macro join_sboxes offset, a, b, c, d, unused
    join    \c, \a
    join    \d, \b
.endm

// d = the results of the S-boxes whose nibbles are a and b, times the factor of this `number`, in the rows that have it.
// Reads Fixed. Clobbers V11.
.macro product offset, number, a, b, d
    look_up {last_layer}+64*\number+\offset, Fixed, \a, \d
    look_up {last_layer}+64*\number+\offset+32, Fixed, \b, V11
    vxor    V11, \d, \d
    vand    {factors}+32*\number+\offset(Fixed), \d, \d
.endm

// a = each S-box's result times its column of the MDS matrix. Reads Fixed. Clobbers c, d, V11 and V12.
.macro columns offset, a, b, c, d, unused
    product \offset, 0, \a, \b, \c
    product \offset, 1, \a, \b, \d
    product \offset, 2, \a, \b, V12
    vxor    \d, \c, \c
    vxor    V12, \c, \a
.endm

// As single.inc describes. Reads Fixed and Schedule, whose key length says how many stages there are.
.macro both_g
    each_group enter
    cmpl    $3, {key_words}(Schedule)
    jb      .Ltwo\@
    each_group fork
    je      .Lthree\@
    stage   0
.Lthree\@:
    stage   1
    each_group join_sboxes
.Ltwo\@:
    each_group shared_layer, 2
    each_group fork
    each_group keyed_layer, 2
    stage   3
    each_group join_sboxes
    each_group shared_layer, 4
    each_group columns
    .if VectorBytes == 32
        vperm2i128 $1, V3, V3, V7
    .endif
    vxor    V7, V3, V3
    vsame   pshufd, $0xfa, V3, V4
    vsame   pshufd, $0x50, V3, V3
    vxor    V4, V3, G
.endm

name_registers Ssse3, 16
single_functions twofish_ssse3_nibbles_1

name_registers Avx2, 32
single_functions twofish_avx2_nibbles_1

constants
LowNibbles: .fill 32, 1, 0x0f
// The bytes of Source for S-boxes 0 and 2, then for 1 and 3. The second word is rotated, so it gives the byte below.
Lanes:
    .irp byte, 0, 11, 2, 9, 1, 8, 3, 10
        .fill 4, 1, \byte
    .endr
