// SHA-256 with SHA-NI, on one message, or on two whose rounds fill each other's latency.
//
// Kernels: sse41-shani-1 and sse41-shani-2.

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

// Loads a lane's message pointer from Messages, and its state from States. Reads Lanes. Clobbers T.
.macro start lane, message, abef, cdgh, w0, w1, w2, w3, unused
    mov     8*\lane(Messages), \message
    .if Lanes == 1
        // A fresh state was written in pieces, and a wider load would wait for them.
        movq    (States), T
        movhps  8(States), T
        movq    16(States), \abef
        movhps  24(States), \abef
        movdqa  \abef, \cdgh
        shufps  $0x11, T, \abef
        shufps  $0xbb, T, \cdgh
    .else
        move_words load, \abef, \lane, 5, 4, 1, 0
        move_words load, \cdgh, \lane, 7, 6, 3, 2
    .endif
.endm

// Stores a lane's state at States. Reads Lanes. Clobbers `abef` and T.
.macro finish lane, message, abef, cdgh, w0, w1, w2, w3, unused
    .if Lanes == 1
        movdqa  \abef, T
        shufps  $0xbb, \cdgh, T
        shufps  $0x11, \cdgh, \abef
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
    .irp step, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        each_lane four_rounds, \step
    .endr
    each_lane finish_block
    dec     Blocks
    jnz     .Lblock\@
    each_lane finish
    return
    end_function \name
.endm

kernel sha256_sse41_shani_1, 1
kernel sha256_sse41_shani_2, 2

constants
SwapBytes: .byte 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12
