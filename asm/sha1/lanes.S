// SHA-1 with one message in each lane. The schedule words take the place of the block, and the latest three are also in
// registers, so that the schedule never waits for a store.
//
// Kernels: ssse3-lanes-4, avx2-lanes-8, avx512-lanes-8 and avx512-lanes-16. Each also has the rounds of PBKDF2.

.include "include/hash_lanes.inc"

.set Constants, %r8

.set WordBytes,   4
.set IsBigEndian, 1
.set DigestWords, 5
.set StateWords,  5

// Truth tables for `vpternlog`.
.set Choose,   0xca
.set Parity,   0x96
.set Majority, 0xe8

// Adds Constant and schedule word Step to e. That word replaces the third before it, in w. Clobbers T.
.macro add_word w, e
    .if Step < 16
        vmove   Step*VectorBytes(Block), \w
    .else
        .irp age, 16, 14, 8
            vxor    ((Step-\age)%16)*VectorBytes(Block), \w, \w
        .endr
        vrol32  1, \w, T
        .if Step+8 < 80
            vmove   \w, (Step%16)*VectorBytes(Block)
        .endif
    .endif
    vop     paddd, Constant, \e, \e
    vop     paddd, \w, \e, \e
.endm

// T = the function of b, c and d that round t takes. Clobbers U.
.macro logic t, b, c, d
    .if Isa == Avx512
        vmove   \b, T
        .if \t < 20
            vpternlogd $Choose, \d, \c, T
        .elseif (\t)/20 == 2
            vpternlogd $Majority, \d, \c, T
        .else
            vpternlogd $Parity, \d, \c, T
        .endif
        .exitm
    .endif
    vxor    \d, \c, T
    .if \t < 20
        vand    \b, T, T
        vxor    \d, T, T
    .elseif (\t)/20 == 2
        vand    \b, T, T
        vand    \d, \c, U
        vxor    U, T, T
    .else
        vxor    \b, T, T
    .endif
.endm

// Round Step on a to e, of which b and e change, and moves Step on. V10 to V12 take turns at the schedule. Reads
// Constants, and sets Constant for each twenty rounds. Clobbers T and U.
.macro round a, b, c, d, e
    .if Step % 20 == 0
        vbroadcast32 4*(Step/20)(Constants), Constant
    .endif
    .if Step % 3 == 0
        add_word V10, \e
    .elseif Step % 3 == 1
        add_word V11, \e
    .else
        add_word V12, \e
    .endif
    logic   Step, \b, \c, \d
    vop     paddd, T, \e, \e
    .if Isa == Avx512
        vprold  $5, \a, T
    .else
        vop     pslld, $5, \a, T
        vop     psrld, $27, \a, U
        vor     U, T, T
    .endif
    vop     paddd, T, \e, \e
    vrol32  30, \b, T
    .set Step, Step+1
.endm

// As include/hash_lanes.inc asks. Clobbers the block, Constants, and V5 to V12.
.macro compress
    load_address {constants}, Constants
    .set Step, 0
    .rept 16
        round   V0, V1, V2, V3, V4
        round   V4, V0, V1, V2, V3
        round   V3, V4, V0, V1, V2
        round   V2, V3, V4, V0, V1
        round   V1, V2, V3, V4, V0
    .endr
    .irp n, 0, 1, 2, 3, 4
        vload   \n*VectorBytes(State), T
        vop     paddd, T, V\n, V\n
    .endr
.endm

// Selects `isa`, and defines the functions of `lanes_kernel`.
.macro kernel name, isa, vector_bytes=0
    instruction_set \isa, \vector_bytes
    .set T,        V5
    .set U,        V6
    .set Constant, V7
    lanes_kernel \name
.endm

kernel sha1_ssse3_lanes_4,   Ssse3
kernel sha1_avx2_lanes_8,    Avx2
kernel sha1_avx512_lanes_8,  Avx512, 32
kernel sha1_avx512_lanes_16, Avx512
