// SHA-256 with SHA-NI, on one message, or on two whose rounds fill each other's latency.
//
// Kernels: sse41-shani-1 and sse41-shani-2. Each also has the rounds of PBKDF2.

.include "include/vector.inc"

instruction_set Ssse3

.set States,    %rdi
.set Messages,  %rsi
.set Blocks,    %rdx
.set Constants, %rcx
.set Sums,      %xmm0 // `sha256rnds2` reads it implicitly.
.set T,         %xmm13
.set Swap,      %xmm14

.set StateBytes, 32

// Runs `body lane, message, abef, cdgh, w0, w1, w2, w3, arguments` for each of the Lanes: its number, its message
// pointer, its state, and its sixteen schedule words. A body with no arguments takes an `unused` one, for the comma.
// Clobbers what `body` does.
.macro each_lane body, arguments:vararg
    \body   0, %r8, V1, V2, V3, V4, V5, V6, \arguments
    .if Lanes == 2
        \body 1, %r9, V7, V8, V9, V10, V11, V12, \arguments
    .endif
.endm

// Moves the elements of x, from the lowest, from or to these `words` of a lane's state at States. `op` is load or
// store. Reads Lanes. Clobbers nothing.
.macro move_words op, x, lane, words:vararg
    .set Element, 0
    .irp word, \words
        .ifc \op, load
            pinsrd  $Element, 4*(\word*Lanes+\lane)(States), \x
        .else
            pextrd  $Element, \x, 4*(\word*Lanes+\lane)(States)
        .endif
        .set Element, Element+1
    .endr
.endm

// Loads a lane's message pointer from Messages, and its state from States. Reads Lanes. Clobbers nothing.
.macro start lane, message, abef, cdgh, w0, w1, w2, w3, unused
    mov     8*\lane(Messages), \message
    .if Lanes == 1
        // A fresh state was written in pieces, and a wider load would wait for them.
        movq    16(States), \abef
        pinsrq  $1, (States), \abef
        movq    24(States), \cdgh
        pinsrq  $1, 8(States), \cdgh
        pshufd  $0xb1, \abef, \abef
        pshufd  $0xb1, \cdgh, \cdgh
    .else
        move_words load, \abef, \lane, 5, 4, 1, 0
        move_words load, \cdgh, \lane, 7, 6, 3, 2
    .endif
.endm

// abcd and efgh = the words of a state in order. `efgh` may be `abef`. Clobbers nothing.
.macro put_in_order abef, cdgh, abcd, efgh
    vop     punpckhqdq, \cdgh, \abef, \abcd
    vop     punpcklqdq, \cdgh, \abef, \efgh
    pshufd  $0xb1, \abcd, \abcd
    pshufd  $0xb1, \efgh, \efgh
.endm

// Stores a lane's state at States. Reads Lanes. Clobbers `abef` and T.
.macro finish lane, message, abef, cdgh, w0, w1, w2, w3, unused
    .if Lanes == 1
        put_in_order \abef, \cdgh, T, \abef
        movdqu  T, (States)
        movdqu  \abef, 16(States)
    .else
        move_words store, \abef, \lane, 5, 4, 1, 0
        move_words store, \cdgh, \lane, 7, 6, 3, 2
    .endif
.endm

// Saves a lane's state in the frame, loads w0 to w3 with its next block, and moves `message` past that. Reads Swap.
// Clobbers nothing.
.macro start_block lane, message, abef, cdgh, w0, w1, w2, w3, unused
    movdqa  \abef, StateBytes*\lane(%rsp)
    movdqa  \cdgh, StateBytes*\lane+16(%rsp)
    .set Index, 0
    .irp w, \w0, \w1, \w2, \w3
        movdqu  16*Index(\message), \w
        pshufb  Swap, \w
        .set Index, Index+1
    .endr
    add     $64, \message
.endm

// Adds the state that `start_block` saved to `abef` and `cdgh`. Clobbers nothing.
.macro finish_block lane, message, abef, cdgh, w0, w1, w2, w3, unused
    paddd   StateBytes*\lane(%rsp), \abef
    paddd   StateBytes*\lane+16(%rsp), \cdgh
.endm

// Rounds 4 * step to 4 * step + 3 on `abef` and `cdgh`, from the words in w0. If a later round needs them, w0 then
// becomes the words sixteen later, from w0 to w3. Reads Constants. Clobbers Sums and T.
.macro rounds_from step, abef, cdgh, w0, w1, w2, w3
    vop     paddd, 16*\step(Constants), \w0, Sums
    sha256rnds2 \abef, \cdgh
    pshufd  $0x0e, Sums, Sums
    sha256rnds2 \cdgh, \abef
    .if \step < 12
        sha256msg1 \w1, \w0
        movdqa  \w3, T
        palignr $4, \w2, T
        paddd   T, \w0
        sha256msg2 \w3, \w0
    .endif
.endm

// `rounds_from` on one lane, with w0 to w3 taking turns as the oldest words. Reads Constants. Clobbers Sums and T.
.macro four_rounds lane, message, abef, cdgh, w0, w1, w2, w3, step
    .if \step % 4 == 0
        rounds_from \step, \abef, \cdgh, \w0, \w1, \w2, \w3
    .elseif \step % 4 == 1
        rounds_from \step, \abef, \cdgh, \w1, \w2, \w3, \w0
    .elseif \step % 4 == 2
        rounds_from \step, \abef, \cdgh, \w2, \w3, \w0, \w1
    .else
        rounds_from \step, \abef, \cdgh, \w3, \w0, \w1, \w2
    .endif
.endm

// The 64 rounds of every lane. Reads Constants. Clobbers the schedule words, Sums and T.
.macro all_rounds
    .irp step, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        each_lane four_rounds, \step
    .endr
.endm

// Sets Lanes, and defines this, which compresses at least one block of each message:
//   void name(u32 states[8][lanes] %rdi, const u8 *const messages[lanes] %rsi, size_t blocks %rdx)
.macro kernel name, lanes
    .set Lanes, \lanes
    function \name, frame=StateBytes*Lanes
    load_address {constants_256}, Constants
    movdqa  SwapBytes(%rip), Swap
    each_lane start
.Lblock\@:
    each_lane start_block
    all_rounds
    each_lane finish_block
    dec     Blocks
    jnz     .Lblock\@
    each_lane finish
    return
    end_function \name
.endm

.set Rounds, %rsi

// The first words of a chain's four states. The frame holds a copy of all but Last, each word where its use needs it.
.set Inner, 0
.set Outer, 8
.set Last,  16
.set Total, 24
.set ChainBytes, 4*StateBytes

// Moves `first` and `second` from or to the state that starts at word `at` of a lane's chain, with its words in order.
// `op` is load or store. Reads States and Lanes. Clobbers nothing.
.macro move_digest op, first, second, lane, at
    move_words \op, \first, \lane, (\at+0), (\at+1), (\at+2), (\at+3)
    move_words \op, \second, \lane, (\at+4), (\at+5), (\at+6), (\at+7)
.endm

// Copies a lane's chain from States to the frame, and loads w0 and w1 with its last digest. Clobbers `abef` and `cdgh`.
.macro start_chain lane, message, abef, cdgh, w0, w1, w2, w3, unused
    .irp at, Inner, Outer, Total
        .if \at == Total
            move_digest load, \abef, \cdgh, \lane, \at
        .else
            move_words load, \abef, \lane, (\at+5), (\at+4), (\at+1), (\at+0)
            move_words load, \cdgh, \lane, (\at+7), (\at+6), (\at+3), (\at+2)
        .endif
        movdqa  \abef, ChainBytes*\lane+4*\at(%rsp)
        movdqa  \cdgh, ChainBytes*\lane+4*\at+16(%rsp)
    .endr
    move_digest load, \w0, \w1, \lane, Last
.endm

// Loads the state `key` from the frame, and pads the digest in w0 and w1 with w2 and w3. Clobbers nothing.
.macro start_digest lane, message, abef, cdgh, w0, w1, w2, w3, key
    movdqa  ChainBytes*\lane+4*\key(%rsp), \abef
    movdqa  ChainBytes*\lane+4*\key+16(%rsp), \cdgh
    movdqa  DigestPadding(%rip), \w2
    movdqa  DigestPadding+16(%rip), \w3
.endm

// w0 and w1 = the digest that `start_digest` began with the same `key`. The outer one is also added to the total in
// the frame. Clobbers `abef` and `cdgh`.
.macro finish_digest lane, message, abef, cdgh, w0, w1, w2, w3, key
    paddd   ChainBytes*\lane+4*\key(%rsp), \abef
    paddd   ChainBytes*\lane+4*\key+16(%rsp), \cdgh
    put_in_order \abef, \cdgh, \w0, \w1
    .if \key == Outer
        vxor    ChainBytes*\lane+4*Total(%rsp), \w0, \abef
        vxor    ChainBytes*\lane+4*Total+16(%rsp), \w1, \cdgh
        movdqa  \abef, ChainBytes*\lane+4*Total(%rsp)
        movdqa  \cdgh, ChainBytes*\lane+4*Total+16(%rsp)
    .endif
.endm

// Stores a lane's last digest and its total at States, as the outer `finish_digest` left them. Clobbers nothing.
.macro finish_chain lane, message, abef, cdgh, w0, w1, w2, w3, unused
    move_digest store, \w0, \w1, \lane, Last
    move_digest store, \abef, \cdgh, \lane, Total
.endm

// Sets Lanes, and defines this, which runs at least one round of PBKDF2 on each chain:
//   void name(u32 chains[4][8][lanes] %rdi, size_t rounds %rsi)
.macro pbkdf2 name, lanes
    .set Lanes, \lanes
    function \name, frame=ChainBytes*Lanes
    load_address {constants_256}, Constants
    each_lane start_chain
.Lround\@:
    .irp key, Inner, Outer
        each_lane start_digest, \key
        all_rounds
        each_lane finish_digest, \key
    .endr
    dec     Rounds
    jnz     .Lround\@
    each_lane finish_chain
    return
    end_function \name
.endm

kernel sha256_sse41_shani_1, 1
kernel sha256_sse41_shani_2, 2
pbkdf2 sha256_sse41_shani_1_pbkdf2, 1
pbkdf2 sha256_sse41_shani_2_pbkdf2, 2

constants
SwapBytes: .byte 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12
// What follows a key block and a digest: a one bit, zeros, and their length in bits.
DigestPadding: .long 0x80000000, 0, 0, 0, 0, 0, 0, 8*(64+32)
