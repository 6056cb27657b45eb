// RIPEMD-160 with one message in each lane. The steps of its two lines alternate, and fill each other's latency.
//
// Kernels: ssse3-lanes-4, avx2-lanes-8, avx512-lanes-8 and avx512-lanes-16. Each also has the rounds of PBKDF2.

.include "include/hash_lanes.inc"

.set Constants, %r8

.set WordBytes,   4
.set IsBigEndian, 0
.set DigestWords, 5
.set StateWords,  5

// These have a hexadecimal digit for each of sixteen entries, from the highest.
.set Rho,        {rho}
.set Rotations0, {rotations_0}
.set Rotations1, {rotations_1}
.set Rotations2, {rotations_2}
.set Rotations3, {rotations_3}
.set Rotations4, {rotations_4}

// The five functions as truth tables for `vpternlog`, a byte each, from the lowest.
.set TruthTables, 0x2de459ca96

// a += function number `f` of b, c and d. Below AVX-512, numbers 2 and 4 subtract their complements, which adds one too
// many. The newest word, b, comes in as late as it can. Clobbers T.
.macro add_logic f, a, b, c, d
    .if Isa == Avx512
        vmove   \b, T
        vpternlogd $(TruthTables>>(8*(\f)))&255, \d, \c, T
    .elseif \f == 0
        vxor    \d, \c, T
        vxor    \b, T, T
    .elseif \f == 1
        vxor    \d, \c, T
        vand    \b, T, T
        vxor    \d, T, T
    .elseif \f == 2
        vandn   \c, \b, T
        vxor    \d, T, T
    .elseif \f == 3
        vandn   \c, \d, T
        vop     paddd, T, \a, \a
        vand    \d, \b, T
    .else
        vandn   \d, \c, T
        vxor    \b, T, T
    .endif
    .if Isa != Avx512 && (\f == 2 || \f == 4)
        vop     psubd, T, \a, \a
    .else
        vop     paddd, T, \a, \a
    .endif
.endm

// Step number Step of round Round, with function `f`, on a line's words a to e, of which a and c change. `first` is the
// message's word for this step in the first round. Sets `constant`, from `offset` in Constants, for each round.
// Clobbers T.
.macro line_step f, first, constant, offset, a, b, c, d, e
    .if Step == 0
        vbroadcast32 \offset+4*Round(Constants), \constant
        .if Isa != Avx512 && (\f == 2 || \f == 4)
            vop     pcmpeqd, T, T, T
            vop     paddd, T, \constant, \constant
        .endif
    .endif
    .set Word, (\first)%16
    .rept Round
        .set Word, (Rho>>(60-4*Word))&15
    .endr
    vop     paddd, Word*VectorBytes(Block), \a, \a
    // The constant of each line's function 0 is zero.
    .if \f != 0
        vop     paddd, \constant, \a, \a
    .endif
    add_logic \f, \a, \b, \c, \d
    vrol32  (Rotations>>(60-4*Word))&15, \a, T
    vop     paddd, \e, \a, \a
    vrol32  10, \c, T
.endm

// The next step of both lines, on the words whose numbers are a to e. Moves Step and Round on.
// Clobbers T, LeftConstant and RightConstant.
.macro step a, b, c, d, e
    .irp n, 0, 1, 2, 3, 4
        .if Round == \n
            .set Rotations, Rotations\n
        .endif
    .endr
    line_step Round, Step, LeftConstant, 0, V\a, V\b, V\c, V\d, V\e
    line_step (4-Round), 9*Step+5, RightConstant, 20, Right\a, Right\b, Right\c, Right\d, Right\e
    .set Round, Round+Step/15
    .set Step, (Step+1)%16
.endm

// right += left + word `n` of the chaining value at State. Clobbers T.
.macro combine n, left, right
    vload   \n*VectorBytes(State), T
    vop     paddd, T, \right, \right
    vop     paddd, \left, \right, \right
.endm

// As include/hash_lanes.inc asks. The left line is in V0 to V4. Clobbers Constants, and V5 to V12.
.macro compress
    load_address {constants}, Constants
    .irp n, 0, 1, 2, 3, 4
        vmove   V\n, Right\n
    .endr
    .set Round, 0
    .set Step, 0
    .rept 16
        step    0, 1, 2, 3, 4
        step    4, 0, 1, 2, 3
        step    3, 4, 0, 1, 2
        step    2, 3, 4, 0, 1
        step    1, 2, 3, 4, 0
    .endr
    combine 1, V2, Right3
    combine 2, V3, Right4
    combine 3, V4, Right0
    combine 4, V0, Right1
    combine 0, V1, Right2
    vmove   Right3, V0
    vmove   Right4, V1
    vmove   Right0, V2
    vmove   Right1, V3
    vmove   Right2, V4
.endm

// Selects `isa`, and defines the functions of `lanes_kernel`.
.macro kernel name, isa, vector_bytes=0
    instruction_set \isa, \vector_bytes
    .set T,             V5
    .set LeftConstant,  V6
    .set RightConstant, V7
    .set Right0,        V8
    .set Right1,        V9
    .set Right2,        V10
    .set Right3,        V11
    .set Right4,        V12
    lanes_kernel \name
.endm

kernel ripemd160_ssse3_lanes_4,   Ssse3
kernel ripemd160_avx2_lanes_8,    Avx2
kernel ripemd160_avx512_lanes_8,  Avx512, 32
kernel ripemd160_avx512_lanes_16, Avx512
