// A hash with one message in each lane (Matsui): its loops over blocks, and over the rounds of PBKDF2.
//
// The including file sets WordBytes, IsBigEndian, DigestWords (at most eight) and StateWords. It supplies `compress`,
// which compresses the sixteen words at Block into V0 and the next. On entry they hold the chaining value, which is
// also at State. That macro may clobber the block, a spare word after it, the other vectors, %rax, %r8 and %r9.
//
// A state with more words than the digest has counters, and its messages are padded with zeros alone. The including
// file then also supplies `count_block`, which moves the counters at States past a block, and may clobber V8 to V15.

.include "include/hash_words.inc"

.set States,   %rdi
.set Messages, %rsi
.set Blocks,   %rdx
.set Offset,   %rcx
.set Block,    %r10
.set State,    %r11

// V<n> = chunk `chunk` of the block at Offset, as words: of message `row` in its first 128-bit lane, and of
// every `Rows`th message after it in the others. Reads Messages, WordBytes and IsBigEndian. Clobbers %rax.
.macro load_row row, chunk, n
    mov     8*\row(Messages), %rax
    vsame   movdqu, 16*\chunk(%rax,Offset), %xmm\n
    .if VectorBytes == 32
        mov     8*(\row+Rows)(Messages), %rax
        vinserti128 $1, 16*\chunk(%rax,Offset), V\n, V\n
    .elseif VectorBytes == 64
        .irp lane, 1, 2, 3
            mov     8*(\row+\lane*Rows)(Messages), %rax
            vinserti32x4 $\lane, 16*\chunk(%rax,Offset), V\n, V\n
        .endr
    .endif
    .if IsBigEndian
        swap_bytes V\n
    .endif
.endm

// Stores the words in chunk `chunk` of every message's block in the frame. Clobbers %rax and V8 to V13, and
// reads what `load_row` does.
.macro load_chunk chunk
    load_row 0, \chunk, 8
    load_row 1, \chunk, 9
    .if WordBytes == 4
        load_row 2, \chunk, 10
        load_row 3, \chunk, 11
        transpose_4x4 V8, V9, V10, V11, V12, V13
        .irp n, 8, 9, 10, 11
            vmove   V\n, (4*\chunk+\n-8)*VectorBytes(%rsp)
        .endr
    .else
        vop     punpckhqdq, V9, V8, V10
        vop     punpcklqdq, V9, V8, V8
        vmove   V8, 2*\chunk*VectorBytes(%rsp)
        vmove   V10, (2*\chunk+1)*VectorBytes(%rsp)
    .endif
.endm

// Moves the chaining value in V0 and the next from or to `offset` from the register `base`. `op` is load or store.
// Clobbers nothing.
.macro move_digest op, offset, base
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if \n < DigestWords
            .ifc \op, load
                vload   \offset+\n*VectorBytes(\base), V\n
            .else
                vstore  V\n, \offset+\n*VectorBytes(\base)
            .endif
        .endif
    .endr
.endm

// Defines this, which compresses at least one block of each message:
//   void name(Word states[StateWords][lanes] %rdi, const u8 *const messages[lanes] %rsi, size_t blocks %rdx)
.macro blocks name
    function \name, frame=17*VectorBytes
    move_digest load, 0, States
    mov     %rsp, Block
    mov     States, State
    xor     %ecx, %ecx
.Lblock\@:
    .irp chunk, 0, 1, 2, 3, 4, 5, 6, 7
        .if \chunk < WordBytes
            load_chunk \chunk
        .endif
    .endr
    call_function \name\()_rounds
    move_digest store, 0, States
    .if StateWords > DigestWords
        count_block
    .endif
    add     $16*WordBytes, Offset
    dec     Blocks
    jnz     .Lblock\@
    return
    end_function \name
.endm

.set Rounds, %rsi

// Sets Padding to word n of a block that has a digest and follows a key block: a one bit, zeros, and the length in
// bits. Emits no code.
.macro pad_word n
    .if StateWords > DigestWords
        .set Padding, 0
    .elseif \n == DigestWords
        .set Padding, 0x80 << (IsBigEndian*8*(WordBytes-1))
    .elseif \n == 14+IsBigEndian
        .set Padding, 8*WordBytes*(16+DigestWords)
    .else
        .set Padding, 0
    .endif
.endm

// Defines this, which runs at least one round of PBKDF2 on each chain. A digest needs no transpose to be a message.
//   void name_pbkdf2(Word chains[4][StateWords][lanes] %rdi, size_t rounds %rsi)
.macro pbkdf2 name
    .set StateBytes, StateWords*VectorBytes
    function \name\()_pbkdf2, frame=17*VectorBytes
    move_digest load, 2*StateBytes, States
    mov     %rsp, Block
.Lround\@:
    mov     States, State
.Ldigest\@:
    move_digest store, 0, %rsp
    .set Index, DigestWords
    .rept 16-DigestWords
        pad_word Index
        .if Padding
            broadcast_word .Lpadding\@+WordBytes*Index(%rip), V8
        .else
            vxor    V8, V8, V8
        .endif
        vmove   V8, Index*VectorBytes(%rsp)
        .set Index, Index+1
    .endr
    move_digest load, 0, State
    call_function \name\()_rounds
    cmp     States, State
    lea     StateBytes(State), State
    je      .Ldigest\@
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if \n < DigestWords
            vload   3*StateBytes+\n*VectorBytes(States), V8
            vxor    V\n, V8, V8
            vstore  V8, 3*StateBytes+\n*VectorBytes(States)
        .endif
    .endr
    dec     Rounds
    jnz     .Lround\@
    move_digest store, 2*StateBytes, States
    return
    end_function \name\()_pbkdf2

    constants
.Lpadding\@:
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        pad_word \n
        .if WordBytes == 4
            .long Padding
        .else
            .quad Padding
        .endif
    .endr
.endm

// Defines `name` and `name_pbkdf2` for the current instruction set, and `name_rounds`, which only they call. There are
// as many lanes as a vector has words. Sets Rows, the words in a 128-bit lane.
.macro lanes_kernel name
    .set Rows, 16/WordBytes
    open_symbol \name\()_rounds
    compress
    ret
    end_function \name\()_rounds
    blocks  \name
    pbkdf2  \name
.endm
