// CTR on sets of words, with the first round cached: two words in general registers or with AVX2, and two or four with
// AVX-512. It suits a cipher whose first round looks up only fixed words of the counter block, and treats the last
// linearly.
//
// The including file supplies `pass_counter x`, which turns the counters in x, as numbers, into what they add to the
// last word after that round. Its `rounds` reads Part.

.include "include/word_sets.inc"

// In the frame: the words after the first round if the last was zero, and the next block's counter.
.set CachedAt,  32
.set CounterAt, 48

// Fills a word of a set, if a block has it, with that of its counter blocks after the first round. With AVX2,
// it clobbers X0.
.macro load_counter_word set, word
    .if \word < Words-1 && Isa == Scalar
        mov     CachedAt+4*\word(%rsp), Word\word\()_\set
    .elseif \word < Words-1
        vpbroadcastd CachedAt+4*\word(%rsp), Word\word\()_\set
    .elseif \word < Words && Isa == Scalar
        mov     CounterAt(%rsp), Word\word\()_\set
        add     $\set, Word\word\()_\set
        pass_counter Word\word\()_\set
        xor     CachedAt+4*\word(%rsp), Word\word\()_\set
    .elseif \word < Words && Isa == Avx2
        vpbroadcastd CounterAt(%rsp), Word\word\()_\set
        vpaddd  BlocksOfYmmSets+\set*VectorBytes(%rip), Word\word\()_\set, Word\word\()_\set
        pass_counter Word\word\()_\set
        vpbroadcastd CachedAt+4*\word(%rsp), X0
        vpxor   X0, Word\word\()_\set, Word\word\()_\set
    .elseif \word < Words
        vpbroadcastd CounterAt(%rsp), Word\word\()_\set
        vpaddd  BlocksOfSets+(4*Words-8+\set)*VectorBytes(%rip), Word\word\()_\set, Word\word\()_\set
        pass_counter Word\word\()_\set
        vpxord  CachedAt+4*\word(%rsp){1to16}, Word\word\()_\set, Word\word\()_\set
    .endif
.endm

// Fills a word of a set, if a block has it, with that of the block at %r8, or with zero if it is the last. In scalar
// code, word 0 takes the place of %r8. Clobbers %eax, and X0 with AVX2.
.macro load_fixed_word set, word
    .if \word < Words-1
        mov     4*\word(%r8), %eax
        .if ByteOrder == BigEndian
            bswap   %eax
        .endif
    .else
        xor     %eax, %eax
    .endif
    .if \word < Words && Isa == Scalar
        mov     %eax, Word\word\()_\set
    .elseif \word < Words && Isa == Avx2
        vmovd   %eax, %xmm8 // The low lane of X0.
        vpbroadcastd %xmm8, Word\word\()_\set
    .elseif \word < Words
        vpbroadcastd %eax, Word\word\()_\set
    .endif
.endm

// Runs `body set, word` for four words of a set, and parks it if it lives in the frame. Clobbers what `body` does.
.macro each_word set, body
    .irp word, 0, 1, 2, 3
        \body   \set, \word
    .endr
    park_set \set
.endm

// XORs `batches` batches of keystream into the input, moves the counter and the arguments past them, and jumps to
// `label` if any blocks are left. Sets Batches and Part, and clobbers %rcx, %rdx and what `rounds` does.
.macro run_counters batches, label
    .set Batches, \batches
    .set Part, LaterRounds
    .set StoresSwapHalves, 0
    each_set each_word, load_counter_word
    addl    $Batches*Width, CounterAt(%rsp)
    rounds
    mov     InputAt(%rsp), %rcx
    mov     OutputAt(%rsp), %rdx
    .set StoresAddInput, 1
    store_blocks
    .set StoresAddInput, 0
    .set Part, AllRounds
    next_batch Batches*Width, 4*Words, \label
.endm

// Defines this for the kernel that was defined last, with the other arguments as in `block_functions`:
//   void <stem>_ctr(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//                   const u8 *counter %r8)
// The last four bytes of the block `counter` count up, big-endian, without a carry.
.macro ctr_function stem, saves, locals=0, pairs=0, batches=1
    .set Decrypt, 0
    function \stem\()_ctr, saves="\saves", frame=Locals+\locals
    park_arguments
    mov     4*(Words-1)(%r8), %eax
    bswap   %eax
    mov     %eax, CounterAt(%rsp)
    .set Batches, 1
    .set Part, FirstRound
    .if Isa == Scalar
        .set Sets, 1
        each_word 0, load_fixed_word
        rounds
        mov     Word0_0, CachedAt(%rsp)
        mov     Word1_0, CachedAt+4(%rsp)
        .set Sets, Width
    .else
        each_set each_word, load_fixed_word
        rounds
        park_set 0, back=1
        .irp word, 0, 1, 2, 3
            vmovd   %xmm\word, CachedAt+4*\word(%rsp) // The low lanes of the first set.
        .endr
    .endif
    .if \pairs
    .Lpair\@:
        cmpq    $2*Width, BlocksAt(%rsp)
        jb      .Lbatch\@
        run_counters 2, .Lpair\@
        jmp     .Ldone\@
    .endif
.Lbatch\@:
    run_counters \batches, .Lbatch\@
.Ldone\@:
    return
    end_function \stem\()_ctr
.endm

constants
// The block in each lane of zmm registers, as `load_set` orders them: for eight sets of two words, then four of four.
BlocksOfSets:
    .irp set, 0, 1, 2, 3, 4, 5, 6, 7
        .irp first, 0, 2, 4, 6
            .long 16*\set+\first, 16*\set+\first+1, 16*\set+\first+8, 16*\set+\first+9
        .endr
    .endr
    .irp set, 0, 1, 2, 3
        .irp first, 0, 1, 2, 3
            .long 16*\set+\first, 16*\set+\first+4, 16*\set+\first+8, 16*\set+\first+12
        .endr
    .endr
// The same in ymm registers, for eight sets of two words.
BlocksOfYmmSets:
    .irp set, 0, 1, 2, 3, 4, 5, 6, 7
        .irp block, 0, 1, 4, 5, 2, 3, 6, 7
            .long 8*\set+\block
        .endr
    .endr
