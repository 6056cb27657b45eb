// SHA-256 and SHA-512 of one message, with the rounds in general registers and the schedule in vectors.
//
// The schedule is extended between the rounds, for two blocks at once: one in each 128-bit lane. The frame collects
// the sums of its words and the round constants, so the second block only reads those. PBKDF2 has one block at a time,
// and takes vectors of one lane.
//
// The including file supplies `mix sum, a, b, c, d, e, f, g, h, ab, bc`: a round, given its sum in memory.

.include "sha2/single.inc"

.set Words, %rdi // The sums for the current sixteen rounds, in the current block's lane.

.set SecondLaneAt, 16
.set MaxGroups,    80/16 // Of sixteen rounds.

// Round t of sixteen, as single.inc asks for it. If it `extends`, it also does its share of the next sixteen sums. Reads
// Words, PerLane and what `use_words` sets. Clobbers what `mix` and `extend` do.
.macro round t, extends, registers:vararg
    .set SumAt, ((\t) / PerLane)*VectorBytes + ((\t) % PerLane)*WordBytes
    mix     SumAt(Words), \registers
    .if \extends
        extend_between_rounds \t
    .endif
.endm

// Stores x plus chunk `index` at Constants as vector `index` of the sums that start `ahead` bytes on from Words.
// Reads WordBytes. Clobbers T.
.macro store_sums x, index, ahead
    vbroadcast128 16*(\index)(Constants), T
    words   padd, \x, T, T
    vmove   T, \ahead+VectorBytes*(\index)(Words)
.endm

// The oldest vector of words, w0, becomes the newest, in two calls with a `half` of 0 and 1. The second stores its sums
// as vector `index` of the next sixteen rounds. w1 follows w0, `middle` and `after` hold the words nine on, and `last`
// is the newest so far. Reads Constants, Words, GroupBytes and what `use_words` sets. Clobbers X, Sum, T and U.
.macro extend half, index, w0, w1, middle, after, last
    .if \half == 0
        vpalignr $WordBytes, \w0, \w1, X
        sigma   Small0, 0, X, Sum
        vpalignr $WordBytes, \middle, \after, X
        words   padd, X, \w0, \w0
        words   padd, Sum, \w0, \w0
        .exitm
    .elseif WordBytes == 8
        sigma   Small1, 0, \last, Sum
    .else
        // The upper two words depend on the lower two.
        vpsrldq $8, \last, X
        sigma   Small1, 0, X, Sum
        vpaddd  Sum, \w0, \w0
        vpslldq $8, \w0, X
        sigma   Small1, 0, X, Sum
    .endif
    words   padd, Sum, \w0, \w0
    store_sums \w0, \index, GroupBytes
.endm

// The half of `extend` for vector `index` that is due after round t, if either is. Reads PerLane, and reads and
// clobbers what `extend` does.
.macro extend_if t, index, registers:vararg
    .if (\t) == \index*PerLane
        extend  0, \index, \registers
    .elseif (\t) == \index*PerLane+PerLane/2
        extend  1, \index, \registers
    .endif
.endm

// Round t's share of extending the sixteen words in V0 to V3, or in V0 to V7 for SHA-512. Reads WordBytes, and reads
// and clobbers what `extend_if` does.
.macro extend_between_rounds t
    .if WordBytes == 4
        extend_if \t, 0, V0, V1, V2, V3, V3
        extend_if \t, 1, V1, V2, V3, V0, V0
        extend_if \t, 2, V2, V3, V0, V1, V1
        extend_if \t, 3, V3, V0, V1, V2, V2
    .else
        extend_if \t, 0, V0, V1, V4, V5, V7
        extend_if \t, 1, V1, V2, V5, V6, V0
        extend_if \t, 2, V2, V3, V6, V7, V1
        extend_if \t, 3, V3, V4, V7, V0, V2
        extend_if \t, 4, V4, V5, V0, V1, V3
        extend_if \t, 5, V5, V6, V1, V2, V4
        extend_if \t, 6, V6, V7, V2, V3, V5
        extend_if \t, 7, V7, V0, V3, V4, V6
    .endif
.endm

// Selects `isa` with vectors of `bytes`, and names them. Sets PerLane, the words in a 128-bit lane, and GroupBytes, the
// size of every lane's sums for sixteen rounds. Reads what `use_words` sets, and emits no code.
.macro use_vectors isa, bytes
    instruction_set \isa, \bytes
    .set T,   V8
    .set U,   V9
    .set X,   V10
    .set Sum, V11
    .set PerLane, 16/WordBytes
    .set GroupBytes, BlockBytes*VectorBytes/16
.endm

// A block's rounds, from its words in the first vectors and its first sums at Words. A second block's rounds can start
// at the label `plain`, with Constants at the end of its sums. Clobbers Words, Constants, and what `round` does.
.macro all_rounds plain
    add     $16*WordBytes, Constants
    .p2align 5
.Lextending\@:
    sixteen_rounds 1
    add     $GroupBytes, Words
    add     $16*WordBytes, Constants
    cmp     EndAt(%rsp), Constants
    jne     .Lextending\@
    lea     GroupBytes(Words), Constants
    .p2align 5
\plain:
    sixteen_rounds 0
    add     $GroupBytes, Words
    cmp     Constants, Words
    jne     \plain
.endm

// Defines this, which compresses at least one block:
//   void name(Word state[8] %rdi, const u8 *const messages[1] %rsi, size_t blocks %rdx)
.macro blocks name
    begin   \name, MaxGroups*GroupBytes
.Ltwo_blocks\@:
    // A lone block goes in both lanes.
    mov     MessageAt(%rsp), %rax
    lea     BlockBytes(%rax), %rbx
    cmpq    $1, BlocksAt(%rsp)
    cmove   %rax, %rbx
    load_constants Constants
    lea     WordsAt(%rsp), Words
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if \n < Chunks
            vmovdqu 16*\n(%rax), %xmm\n
            vinserti128 $1, 16*\n(%rbx), V\n, V\n
            swap_bytes V\n
            store_sums V\n, \n, 0
        .endif
    .endr
    all_rounds .Lplain\@
    chain   add
    addq    $BlockBytes, MessageAt(%rsp)
    decq    BlocksAt(%rsp)
    jz      .Ldone\@
    // The sums are aligned, so the address says whether that was the second block.
    test    $SecondLaneAt, Words
    jnz     .Ltwo_blocks\@
    lea     WordsAt+SecondLaneAt(%rsp), Words
    add     $SecondLaneAt, Constants
    jmp     .Lplain\@
.Ldone\@:
    return
    end_function \name
.endm

.set ChainAt,  MessageAt
.set RoundsAt, BlocksAt

// Word Index of the block is x: puts it in the first vectors, and its sum at Words. Moves Index on. Clobbers x.
.macro take_word x
    .irp n, 0, 1, 2, 3
        .if \n == Index/PerLane
            .if Index%PerLane == 0 && WordBytes == 4
                vmovd   \x, V\n
            .elseif Index%PerLane == 0
                vmovq   \x, V\n
            .elseif WordBytes == 4
                vpinsrd $Index%PerLane, \x, V\n, V\n
            .else
                vpinsrq $1, \x, V\n, V\n
            .endif
        .endif
    .endr
    add     Index*WordBytes(Constants), \x
    mov     \x, Index*WordBytes(Words)
    .set Index, Index+1
.endm

// Defines this, which runs at least one round of PBKDF2. Each digest stays in A to H until it is the next message.
//   void name(Word chain[4][8] %rdi, size_t rounds %rsi)
.macro pbkdf2 name
    open    \name, MaxGroups*GroupBytes
    mov     %rdi, ChainAt(%rsp)
    mov     %rsi, RoundsAt(%rsp)
    mov     %rdi, %rax
    from_words mov, 2*8*WordBytes, %rax
.Ldigest\@:
    mov     %rax, StateAt(%rsp)
    load_constants Constants
    lea     WordsAt(%rsp), Words
    .set Index, 0
    .irp x, A, B, C, D, E, F, G, H
        take_word \x
    .endr
    .irp n, 2, 3, 4, 5, 6, 7
        .if \n >= Chunks/2 && \n < Chunks
            vmovdqa DigestPadding+16*(\n-Chunks/2)+8*(WordBytes-4)(%rip), V\n
            store_sums V\n, \n, 0
        .endif
    .endr
    chain   mov
    all_rounds .Lplain\@
    with_state add
    cmp     ChainAt(%rsp), %rax
    lea     8*WordBytes(%rax), %rax
    je      .Ldigest\@
    mov     ChainAt(%rsp), %rax
    to_words xor, 3*8*WordBytes, %rax
    decq    RoundsAt(%rsp)
    jnz     .Ldigest\@
    to_words mov, 2*8*WordBytes, %rax
    return
    end_function \name
.endm

// Selects `isa` and the hash with words of `word_bytes`, and defines `name` and `name_pbkdf2`.
.macro kernel name, word_bytes, isa
    use_words \word_bytes
    use_vectors \isa, 32
    blocks  \name
    use_vectors \isa, 16
    pbkdf2  \name\()_pbkdf2
.endm

constants
// What follows a key block and a digest, in SHA-256 and then in SHA-512: a one bit, zeros, and their length in bits.
DigestPadding:
    .long 1<<31, 0, 0, 0, 0, 0, 0, 8*(64+32)
    .quad 1<<63, 0, 0, 0, 0, 0, 0, 8*(128+64)
