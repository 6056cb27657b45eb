// Blocks of two or four 32-bit words, held one word to a register, in general registers or in vectors.
//
// A set is one block in general registers, or as many as a vector has words. Word w of set s is named `Word<w>_<s>`.
// This file gives `block_functions` its loads and stores. The including file supplies `rounds`, and uses `word_kernel`.
//
// The layout of a kernel is in four names that `use_sets` sets: Words in a block, Sets in a batch, SetsInRegisters,
// and the ByteOrder of a word in memory.

.include "include/blocks.inc"
.include "include/vector.inc"

// Values of ByteOrder.
.set LittleEndian, 0
.set BigEndian,    1

// Values of Part, which says how much of the cipher `rounds` runs. The first round includes any key before it.
.set AllRounds,   0
.set FirstRound,  1
.set LaterRounds, 2
.set Part, AllRounds

// Whether a store XORs in the input, as in CTR.
.set StoresAddInput, 0

// A scalar kernel's part of the frame. Sets that are not in registers lie at its start, 16 bytes each.
.set ScalarLocalBytes, 48

// The part of the frame for a second batch of four words in zmm registers, which has no room in them.
.set ParkedBatchBytes, 16*64

// Runs `body set, arguments` for each of the Sets of each of the Batches. A body with no arguments takes an `unused`
// one, for the comma. Clobbers what `body` does.
.macro each_set body, arguments:vararg
    .irp set, 0, 1, 2, 3, 4, 5, 6, 7
        .if \set < Batches*Sets
            \body   \set, \arguments
        .endif
    .endr
.endm

// Runs `body a, b, c, d, arguments` for each of the Batches, whose four sets are a to d. Clobbers what `body` does.
.macro each_batch body, arguments:vararg
    \body   0, 1, 2, 3, \arguments
    .if Batches == 2
        \body   4, 5, 6, 7, \arguments
    .endif
.endm

// Names the registers of the two or four words of a set. Emits no code.
.macro name_set set, w0, w1, w2, w3
    .set Word0_\set, \w0
    .set Word1_\set, \w1
    .ifnb \w2
        .set Word2_\set, \w2
        .set Word3_\set, \w3
    .endif
.endm

// Selects the instruction set and the layout, and names the registers of the sets and the scratch vectors X0 to X4.
// General registers run out after eight words, so sets from SetsInRegisters on live in the frame. Below AVX-512, the
// scratch vectors leave room for only eight words too, and with it for sixteen. Emits no code.
.macro use_sets isa, words, sets, byte_order
    instruction_set \isa
    .set Words, \words
    .set Sets, \sets
    .set ByteOrder, \byte_order
    .set SetsInRegisters, 4
    .if Isa == Scalar && Words == 2
        name_set 0, %r8d, %r9d
        name_set 1, %r10d, %r11d
        name_set 2, %r12d, %r13d
        name_set 3, %r14d, %r15d
    .elseif Isa == Scalar
        .set SetsInRegisters, 2
        name_set 0, %r8d, %r9d, %r10d, %r11d
        name_set 1, %r12d, %r13d, %r14d, %r15d
    .elseif Words == 2
        .set SetsInRegisters, 8
        name_set 0, V0, V1
        name_set 1, V2, V3
        name_set 2, V4, V5
        name_set 3, V6, V7
        name_set 4, V8, V9
        name_set 5, V10, V11
        name_set 6, V12, V13
        name_set 7, V14, V15
    .else
        name_set 0, V0, V1, V2, V3
        name_set 1, V4, V5, V6, V7
        name_set 2, V8, V9, V10, V11
        name_set 3, V12, V13, V14, V15
        .irp set, 4, 5, 6, 7
            name_set \set, V20, V21, V22, V23 // Only on the way to and from the frame.
        .endr
    .endif
    .if Isa == Avx512
        name_scratch V16, V17, V18, V19, V20
    .else
        name_scratch V8, V9, V10, V11, V12
    .endif
.endm

// `use_sets` for batches of four sets of vectors that all live in the frame, and pass through V0 to V3. Emits no code.
.macro use_parked_sets isa, words, byte_order
    use_sets \isa, \words, 4, \byte_order
    .set SetsInRegisters, 0
    .irp set, 0, 1, 2, 3, 4, 5, 6, 7
        name_set \set, V0, V1, V2, V3
    .endr
.endm

// Names the scratch vectors X0 to X4. Emits no code.
.macro name_scratch x0, x1, x2, x3, x4
    .set X0, \x0
    .set X1, \x1
    .set X2, \x2
    .set X3, \x3
    .set X4, \x4
.endm

// `op word, register`, for a word of a scalar set, in a register or in the frame. Reads SetsInRegisters.
// Clobbers nothing.
.macro from_word op, word, set, register
    .if \set < SetsInRegisters
        \op     Word\word\()_\set, \register
    .else
        \op     Locals+16*(\set-SetsInRegisters)+4*\word(%rsp), \register
    .endif
.endm

// `op register, word`, for a word of a scalar set, in a register or in the frame. Reads SetsInRegisters.
// Clobbers nothing.
.macro to_word op, register, word, set
    .if \set < SetsInRegisters
        \op     \register, Word\word\()_\set
    .else
        \op     \register, Locals+16*(\set-SetsInRegisters)+4*\word(%rsp)
    .endif
.endm

// Sets ParkedAt to the offset in the frame of a word of a vector set that is not in registers. Emits no code.
.macro find_parked set, word
    .set ParkedAt, Locals+VectorBytes*(Words*(\set-SetsInRegisters)+\word)
.endm

// Moves a word of a vector set to the frame, or `back` from it. Reads the layout. Clobbers nothing.
.macro park_word set, word, back
    find_parked \set, \word
    .if \back
        vmove   ParkedAt(%rsp), Word\word\()_\set
    .else
        vmove   Word\word\()_\set, ParkedAt(%rsp)
    .endif
.endm

// `park_word` for the words of a set, if it lives in the frame. Clobbers nothing.
.macro park_set set, back=0
    .if \set >= SetsInRegisters
        .irp word, 0, 1, 2, 3
            .if \word < Words
                park_word \set, \word, \back
            .endif
        .endr
    .endif
.endm

// If ByteOrder is BigEndian, reverses the bytes of the general register x, or of each word of the vector x.
// Clobbers nothing.
.macro swap_bytes x
    .if ByteOrder == BigEndian && Isa == Scalar
        bswap   \x
    .elseif ByteOrder == BigEndian
        vop     pshufb, SwapBytes(%rip), \x, \x
    .endif
.endm

// Loads a word of a set from the batch at (%rdx), if a block has that word. A vector is not yet transposed. `op` is
// mov, or xor to add to the word where Width is 1. Reads the layout and Width. Scalar code clobbers %eax.
.macro load_word set, word, op
    .if \word < Words && Isa == Scalar && Width > 1 && \set < SetsInRegisters
        mov     4*(Words*\set+\word)(%rdx), Word\word\()_\set
        swap_bytes Word\word\()_\set
    .elseif \word < Words && Isa == Scalar
        mov     4*(Words*\set+\word)(%rdx), %eax
        swap_bytes %eax
        to_word \op, %eax, \word, \set
    .elseif \word < Words
        vload   VectorBytes*(Words*\set+\word)(%rdx), Word\word\()_\set
        swap_bytes Word\word\()_\set
    .endif
.endm

// Stores a word of a set in the batch at (%rdx), if a block has that word. A vector must be transposed already. If
// StoresSwapHalves is set, a scalar word goes to the block's other half. If StoresAddInput is set, a word in a
// register is XORed with the batch at (%rcx). Reads the layout. Clobbers the word, and %eax in scalar code.
.macro store_word set, word
    .if StoresSwapHalves
        .set Place, (\word+Words/2) % Words
    .else
        .set Place, \word
    .endif
    .if \word < Words && Isa == Scalar && \set < SetsInRegisters
        swap_bytes Word\word\()_\set
        .if StoresAddInput
            xor     4*(Words*\set+Place)(%rcx), Word\word\()_\set
        .endif
        mov     Word\word\()_\set, 4*(Words*\set+Place)(%rdx)
    .elseif \word < Words && Isa == Scalar
        from_word mov, \word, \set, %eax
        swap_bytes %eax
        mov     %eax, 4*(Words*\set+Place)(%rdx)
    .elseif \word < Words
        swap_bytes Word\word\()_\set
        .if StoresAddInput
            vxor    VectorBytes*(Words*\set+\word)(%rcx), Word\word\()_\set, Word\word\()_\set
        .endif
        vstore  Word\word\()_\set, VectorBytes*(Words*\set+\word)(%rdx)
    .endif
.endm

// Loads a set from the batch at (%rdx), with `op` as in `load_word`. Reads the layout and Width.
// Clobbers %eax, or X0 and X1.
.macro load_set set, op
    .irp word, 0, 1, 2, 3
        load_word \set, \word, \op
    .endr
    .if Isa != Scalar && Words == 4
        transpose_4x4 Word0_\set, Word1_\set, Word2_\set, Word3_\set, X0, X1
        park_set \set
    .elseif Isa != Scalar
        vsame   pshufd, $0xd8, Word0_\set, Word0_\set
        vsame   pshufd, $0xd8, Word1_\set, X0
        vop     punpckhqdq, X0, Word0_\set, Word1_\set
        vop     punpcklqdq, X0, Word0_\set, Word0_\set
        park_set \set
    .endif
.endm

// Stores a set in the batch at (%rdx). Reads the layout and StoresSwapHalves. Clobbers the set, and %eax or X0 and X1.
.macro store_set set, unused
    .if Isa != Scalar && Words == 4
        park_set \set, back=1
        transpose_4x4 Word0_\set, Word1_\set, Word2_\set, Word3_\set, X0, X1
    .elseif Isa != Scalar
        park_set \set, back=1
        vop     punpckhdq, Word1_\set, Word0_\set, X0
        vop     punpckldq, Word1_\set, Word0_\set, Word0_\set
        vmove   X0, Word1_\set
    .endif
    .irp word, 0, 1, 2, 3
        store_word \set, \word
    .endr
.endm

// Moves a block between memory and the low lane of a vector. Reads Words. Clobbers nothing.
.macro move_block from, to
    .if Words == 2
        vmovq   \from, \to
    .else
        vmovdqu32 \from, \to
    .endif
.endm

// Moves or XORs a word of the block in X0 into the first word of its register, if a block has that word. Clobbers X1.
.macro take_lone_word word, op
    .if \word < Words
        .ifc \op, mov
            vpshufd $\word, X0, Word\word\()_0
        .else
            vpshufd $\word, X0, X1
            xor_word 0, \word, X1
        .endif
    .endif
.endm

// Loads the block at (%rdx) into the first word of each zmm register of set 0, with `op` as in `load_word`. Reads the
// layout. Clobbers X0 and X1.
.macro load_lone_block op
    move_block (%rdx), %xmm16 // The low lane of X0.
    swap_bytes X0
    .irp word, 0, 1, 2, 3
        take_lone_word \word, \op
    .endr
.endm

// Stores such a block at (%rdx), and keeps it. Reads the layout. Clobbers X0 and X1.
.macro store_lone_block
    vpunpckldq Word1_0, Word0_0, X0
    .if Words == 4
        vpunpckldq Word3_0, Word2_0, X1
        vpunpcklqdq X1, X0, X0
    .endif
    swap_bytes X0
    move_block %xmm16, (%rdx)
.endm

// Loads every set from the batch at (%rdx), with `op` as in `load_word`, and clears StoresSwapHalves. Reads the layout
// and Width. Clobbers %eax, or X0 and X1.
.macro load_blocks op
    .set StoresSwapHalves, 0
    .if Isa != Scalar && Width == 1
        load_lone_block \op
    .else
        each_set load_set, \op
    .endif
.endm

// `pair` = words `first` and `second` of scalar set 0, as they lie in memory. `low` names the low half of `pair`.
// Reads ByteOrder. Clobbers %rcx.
.macro join_words first, second, low, pair
    .if ByteOrder == BigEndian
        mov     Word\second\()_0, \low
        mov     Word\first\()_0, %ecx
    .else
        mov     Word\first\()_0, \low
        mov     Word\second\()_0, %ecx
    .endif
    shl     $32, %rcx
    or      %rcx, \pair
    swap_bytes \pair
.endm

// Stores every set at (%rdx). Reads the layout, Width and StoresSwapHalves. Where Width is 1 it keeps the block, and
// scalar code clobbers %rax and %rcx, and for four words %rbx, %xmm0 and %xmm1. Otherwise it clobbers what
// `store_set` does.
.macro store_blocks
    .if Width > 1
        each_set store_set
    .elseif Isa != Scalar
        store_lone_block
    .elseif Words == 2
        join_words 0, 1, %eax, %rax
        mov     %rax, (%rdx)
    .else
        join_words 0, 1, %eax, %rax
        join_words 2, 3, %ebx, %rbx
        store_as_vector
    .endif
.endm

// Exchanges words a and b of a set: of a scalar one in registers, or of any vector one. Clobbers %eax or X0.
.macro swap_words set, a, b
    .if Isa == Scalar
        mov     Word\a\()_\set, %eax
        mov     Word\b\()_\set, Word\a\()_\set
        mov     %eax, Word\b\()_\set
    .else
        park_set \set, back=1
        vmove   Word\a\()_\set, X0
        vmove   Word\b\()_\set, Word\a\()_\set
        vmove   X0, Word\b\()_\set
        park_set \set
    .endif
.endm

// Exchanges the halves of every block, as a Feistel cipher ends. Interleaved blocks in general registers leave that to
// their stores, by setting StoresSwapHalves. Reads the layout and Width. Clobbers %eax or X0.
.macro swap_halves
    .if Isa == Scalar && Width > 1
        .set StoresSwapHalves, 1
    .elseif Words == 2
        each_set swap_words, 0, 1
    .else
        each_set swap_words, 0, 2
        each_set swap_words, 1, 3
    .endif
.endm

// XORs the register x into a word of a set. Reads SetsInRegisters. Clobbers x if that is a vector and the set is in
// the frame.
.macro xor_word set, word, x
    .if Isa == Scalar
        to_word xor, \x, \word, \set
    .elseif \set < SetsInRegisters
        vxor    \x, Word\word\()_\set, Word\word\()_\set
    .else
        find_parked \set, \word
        vxor    ParkedAt(%rsp), \x, \x
        vmove   \x, ParkedAt(%rsp)
    .endif
.endm

// XORs the 32 bits at the address `subkey` into a word of a set in the frame. Reads the layout. Clobbers X0.
.macro add_parked_subkey set, subkey, word
    vbroadcast32 \subkey, X0
    xor_word \set, \word, X0
.endm

// XORs the 32 bits at the address `subkey` into one word of every set. Reads the layout. Clobbers %eax or X0.
.macro add_subkey subkey, word
    .if Isa == Scalar
        mov     \subkey, %eax
        each_set xor_word, \word, %eax
    .elseif SetsInRegisters == 0
        each_set add_parked_subkey, \subkey, \word
    .else
        vbroadcast32 \subkey, X0
        each_set xor_word, \word, X0
    .endif
.endm

// Defines `<stem>_encrypt` and `<stem>_decrypt` from the macro `rounds`, and `<stem>_cbc_encrypt` if a batch is one
// block; blocks.inc gives their prototypes. `saves` lists the callee-saved registers that the kernel clobbers, apart
// from those of the sets. Sets the layout, Width and Decrypt. Only AVX-512 has room for two batches, of two words.
.macro word_kernel stem, isa, words, sets, byte_order, saves
    use_sets \isa, \words, \sets, \byte_order
    .if Isa == Avx512 && Words == 2
        block_functions \stem, Sets*VectorBytes/4, 4*Words, saves="\saves", pairs=1
    .elseif Isa != Scalar
        block_functions \stem, Sets*VectorBytes/4, 4*Words, saves="\saves"
    .elseif Sets*Words > 4
        block_functions \stem, Sets, 4*Words, saves="\saves, r12, r13, r14, r15", locals=ScalarLocalBytes
    .else
        block_functions \stem, Sets, 4*Words, saves="\saves", locals=ScalarLocalBytes
    .endif
    .if Isa == Scalar && Sets == 1
        cbc_encrypt_function \stem, 4*Words, saves="\saves", locals=ScalarLocalBytes
    .endif
.endm

// `word_kernel` for one set in zmm registers, which holds `width` blocks: 16, or 1 with the other lanes idle.
.macro one_set_kernel stem, words, width, byte_order
    use_sets Avx512, \words, 1, \byte_order
    block_functions \stem, \width, 4*Words
    .if \width == 1
        cbc_encrypt_function \stem, 4*Words
    .endif
.endm

constants
SwapBytes:
    .rept 4
        .byte 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12
    .endr
