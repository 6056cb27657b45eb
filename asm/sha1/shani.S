// SHA-1 with SHA-NI, on one message, or on two whose rounds fill each other's latency.
//
// The instructions want each first word in the highest element. So a state is abcd, and a vector e with zeros below it.
//
// Kernels: sse41-shani-1 and sse41-shani-2. Each also has the rounds of PBKDF2.

.include "include/vector.inc"

instruction_set Ssse3

.set States,   %rdi
.set Messages, %rsi
.set Blocks,   %rdx
.set T,        %xmm12
.set Reverse,  %xmm13

// In the frame, each lane has room for the four states of a chain. These are their numbers.
.set Inner, 0
.set Outer, 1
.set Last,  2
.set Total, 3
.set ChainBytes, 4*32

// Runs `body lane, message, abcd, e, w0, w1, w2, w3, argument` for each of the Lanes: its number, its message pointer,
// its state, and its sixteen schedule words. Clobbers what `body` does.
.macro each_lane body, argument=0
    \body   0, %r8, V0, V1, V2, V3, V4, V5, \argument
    .if Lanes == 2
        \body 1, %r9, V6, V7, V8, V9, V10, V11, \argument
    .endif
.endm

// Loads `abcd` and `e` with state number `at` of a lane at States. Reads Lanes. Clobbers nothing.
.macro load_state lane, abcd, e, at
    movd    4*((5*\at+3)*Lanes+\lane)(States), \abcd
    .irp word, 2, 1, 0
        pinsrd  $3-\word, 4*((5*\at+\word)*Lanes+\lane)(States), \abcd
    .endr
    pxor    \e, \e
    pinsrd  $3, 4*((5*\at+4)*Lanes+\lane)(States), \e
.endm

// The reverse of `load_state`. Reads Lanes. Clobbers nothing.
.macro store_state lane, abcd, e, at
    .irp word, 0, 1, 2, 3
        pextrd  $3-\word, \abcd, 4*((5*\at+\word)*Lanes+\lane)(States)
    .endr
    pextrd  $3, \e, 4*((5*\at+4)*Lanes+\lane)(States)
.endm

// Stores `abcd` and `e` as state number `at` of a lane in the frame. Clobbers nothing.
.macro keep_state lane, abcd, e, at
    movdqa  \abcd, ChainBytes*\lane+32*\at(%rsp)
    movdqa  \e, ChainBytes*\lane+32*\at+16(%rsp)
.endm

// Rounds 4 * step to 4 * step + 3, from the words in w0. After the first, `e` holds what abcd was four rounds before.
// If a later round needs them, w0 then becomes the words sixteen later, from w0 to w3. Clobbers T.
.macro rounds_from step, abcd, e, w0, w1, w2, w3
    movdqa  \e, T
    .if \step == 0
        paddd   \w0, T
    .else
        sha1nexte \w0, T
    .endif
    movdqa  \abcd, \e
    sha1rnds4 $\step/5, T, \abcd
    .if \step < 16
        sha1msg1 \w1, \w0
        pxor    \w2, \w0
        sha1msg2 \w3, \w0
    .endif
.endm

// `rounds_from` on one lane, with w0 to w3 taking turns as the oldest words. Clobbers T.
.macro four_rounds lane, message, abcd, e, w0, w1, w2, w3, step
    .if \step % 4 == 0
        rounds_from \step, \abcd, \e, \w0, \w1, \w2, \w3
    .elseif \step % 4 == 1
        rounds_from \step, \abcd, \e, \w1, \w2, \w3, \w0
    .elseif \step % 4 == 2
        rounds_from \step, \abcd, \e, \w2, \w3, \w0, \w1
    .else
        rounds_from \step, \abcd, \e, \w3, \w0, \w1, \w2
    .endif
.endm

// Adds state number `at` in the frame to the result of a lane's rounds, which makes a state again. Clobbers nothing.
.macro add_state lane, message, abcd, e, w0, w1, w2, w3, at
    paddd   ChainBytes*\lane+32*\at(%rsp), \abcd
    sha1nexte ChainBytes*\lane+32*\at+16(%rsp), \e
.endm

// Compresses the schedule words of every lane into its state, of which number `at` in the frame is a copy. Clobbers
// those words and T.
.macro compress at
    .irp step, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19
        each_lane four_rounds, \step
    .endr
    each_lane add_state, \at
.endm

// Loads a lane's message pointer from Messages, and its state from States. Reads Lanes. Clobbers nothing.
.macro start lane, message, abcd, e, w0, w1, w2, w3, unused
    mov     8*\lane(Messages), \message
    load_state \lane, \abcd, \e, 0
.endm

// Copies a lane's state to the frame, loads w0 to w3 with its next block, and moves `message` past that. Reads Reverse.
// Clobbers nothing.
.macro start_block lane, message, abcd, e, w0, w1, w2, w3, unused
    keep_state \lane, \abcd, \e, 0
    .set Index, 0
    .irp w, \w0, \w1, \w2, \w3
        movdqu  16*Index(\message), \w
        pshufb  Reverse, \w
        .set Index, Index+1
    .endr
    add     $64, \message
.endm

// Stores a lane's state at States. Reads Lanes. Clobbers nothing.
.macro finish lane, message, abcd, e, w0, w1, w2, w3, unused
    store_state \lane, \abcd, \e, 0
.endm

// Sets Lanes, and defines this, which compresses at least one block of each message:
//   void name(u32 states[5][lanes] %rdi, const u8 *const messages[lanes] %rsi, size_t blocks %rdx)
.macro kernel name, lanes
    .set Lanes, \lanes
    function \name, frame=ChainBytes*(Lanes-1)+32
    movdqa  ReverseBytes(%rip), Reverse
    each_lane start
.Lblock\@:
    each_lane start_block
    compress 0
    dec     Blocks
    jnz     .Lblock\@
    each_lane finish
    return
    end_function \name
.endm

.set Rounds, %rsi

// Copies a lane's chain from States to the frame, but for its last digest, which stays in `abcd` and `e`. Clobbers
// nothing.
.macro start_chain lane, message, abcd, e, w0, w1, w2, w3, unused
    .irp at, Inner, Outer, Total
        load_state \lane, \abcd, \e, \at
        keep_state \lane, \abcd, \e, \at
    .endr
    load_state \lane, \abcd, \e, Last
.endm

// Pads a lane's state into its schedule words, and replaces it by state number `key` in the frame. Clobbers nothing.
.macro start_digest lane, message, abcd, e, w0, w1, w2, w3, key
    movdqa  \abcd, \w0
    vor     EndMark(%rip), \e, \w1
    pxor    \w2, \w2
    movdqa  Length(%rip), \w3
    movdqa  ChainBytes*\lane+32*\key(%rsp), \abcd
    movdqa  ChainBytes*\lane+32*\key+16(%rsp), \e
.endm

// Adds a lane's state to its total in the frame, and leaves that in w0 and w1 too. Clobbers nothing.
.macro add_to_total lane, message, abcd, e, w0, w1, w2, w3, unused
    vxor    ChainBytes*\lane+32*Total(%rsp), \abcd, \w0
    vxor    ChainBytes*\lane+32*Total+16(%rsp), \e, \w1
    keep_state \lane, \w0, \w1, Total
.endm

// Stores a lane's last digest and its total at States, as `add_to_total` left them. Clobbers nothing.
.macro finish_chain lane, message, abcd, e, w0, w1, w2, w3, unused
    store_state \lane, \abcd, \e, Last
    store_state \lane, \w0, \w1, Total
.endm

// Sets Lanes, and defines this, which runs at least one round of PBKDF2 on each chain:
//   void name(u32 chains[4][5][lanes] %rdi, size_t rounds %rsi)
.macro pbkdf2 name, lanes
    .set Lanes, \lanes
    function \name, frame=ChainBytes*Lanes
    each_lane start_chain
.Lround\@:
    .irp key, Inner, Outer
        each_lane start_digest, \key
        compress \key
    .endr
    each_lane add_to_total
    dec     Rounds
    jnz     .Lround\@
    each_lane finish_chain
    return
    end_function \name
.endm

kernel sha1_sse41_shani_1, 1
kernel sha1_sse41_shani_2, 2
pbkdf2 sha1_sse41_shani_1_pbkdf2, 1
pbkdf2 sha1_sse41_shani_2_pbkdf2, 2

constants
ReverseBytes: .byte 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
// What follows a key block and a digest: a one bit, zeros, and their length in bits.
EndMark: .long 0, 0, 0x80000000, 0
Length:  .long 8*(64+20), 0, 0, 0
