// SHA-256 and SHA-512 with one message in each lane (Matsui). The sixteen schedule words live in the frame.
//
// Kernels of SHA-256: ssse3-lanes-4, avx2-lanes-8 and avx512-lanes-16.
// Kernels of SHA-512: ssse3-lanes-2, avx2-lanes-4, avx512-lanes-4 and avx512-lanes-8.
// Each also has the rounds of PBKDF2.

.include "sha2/parameters.inc"
.include "sha2/rounds.inc"

.set States,    %rdi
.set Messages,  %rsi
.set Blocks,    %rdx
.set Offset,    %rcx
.set Constants, %r8
.set End,       %r9

// Truth tables for `vpternlog`.
.set Choose,   0xca
.set Majority, 0xe8

// V<n> = chunk `chunk` of the block at Offset, as big-endian words: of message `row` in its first 128-bit lane, and of
// every `Rows`th message after it in the others. Reads Messages and WordBytes. Clobbers %rax.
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
    swap_bytes V\n
.endm

// Stores the words in chunk `chunk` of every message's block in the frame, as schedule words. Reads Messages, Offset,
// Rows and WordBytes. Clobbers %rax and V8 to V13.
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

// Replaces schedule word t in the frame by the one sixteen later, and leaves it in Word. Reads what `use_words` sets.
// Clobbers X, Sum, T and U.
.macro schedule t
    vmove   ((\t+1)%16)*VectorBytes(%rsp), X
    sigma   Small0, 0, X, Word
    words   padd, (\t)*VectorBytes(%rsp), Word, Word
    words   padd, ((\t+9)%16)*VectorBytes(%rsp), Word, Word
    vmove   ((\t+14)%16)*VectorBytes(%rsp), X
    sigma   Small1, 0, X, Sum
    words   padd, Sum, Word, Word
    vmove   Word, (\t)*VectorBytes(%rsp)
.endm

// x = the word at `address`, in every lane. Reads WordBytes. Clobbers nothing.
.macro broadcast_word address, x
    .if WordBytes == 4
        vbroadcast32 \address, \x
    .elseif VectorBytes == 16
        movddup \address, \x
    .else
        vpbroadcastq \address, \x
    .endif
.endm

// Round t of the sixteen at Constants, on a to h: d and h change. If it `extends`, it also makes its schedule word.
// Below AVX-512, `bc` holds b ^ c, and `ab` gets a ^ b for the next round. Reads what `use_words` sets.
// Clobbers `bc`, Word, X, Sum, T and U.
.macro round t, extends, a, b, c, d, e, f, g, h, ab, bc
    broadcast_word WordBytes*(\t)(Constants), X
    words   padd, X, \h, \h
    .if Isa == Avx512
        vmove   \e, X
        vpternlogd $Choose, \g, \f, X
    .else
        vxor    \g, \f, X
        vand    \e, X, X
        vxor    \g, X, X
    .endif
    words   padd, X, \h, \h
    // Among the steps of the round, rather than before them, the schedule keeps the shift ports busier.
    .if \extends
        schedule \t
        words   padd, Word, \h, \h
    .else
        words   padd, (\t)*VectorBytes(%rsp), \h, \h
    .endif
    sigma   Big1, 1, \e, Sum
    words   padd, Sum, \h, \h
    words   padd, \h, \d, \d
    .if Isa == Avx512
        vmove   \a, \bc
        vpternlogd $Majority, \c, \b, \bc
    .else
        vxor    \b, \a, \ab
        vand    \ab, \bc, \bc
        vxor    \b, \bc, \bc
    .endif
    sigma   Big0, 1, \a, Sum
    words   padd, Sum, \bc, \bc
    words   padd, \bc, \h, \h
.endm

// Sixteen rounds on V0 to V7, which make their schedule words if `extends`. Moves Constants past them. Below AVX-512,
// V15 holds b ^ c before and after. Clobbers V14, and what `round` does.
.macro sixteen_rounds extends
    sixteen_rounds_on \extends, V0, V1, V2, V3, V4, V5, V6, V7, V14, V15
    add     $16*WordBytes, Constants
.endm

// Compresses the schedule words in the frame into V0 to V7, which equal the state at the register `state` before.
// Clobbers Constants, End, V8 to V15 and the frame.
.macro compress state
    load_constants Constants
    lea     RoundCount*WordBytes(Constants), End
    vxor    V2, V1, V15
    sixteen_rounds 0
.Lrounds\@:
    sixteen_rounds 1
    cmp     End, Constants
    jne     .Lrounds\@
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vload   \n*VectorBytes(\state), T
        words   padd, T, V\n, V\n
    .endr
.endm

// Moves V0 to V7 from or to the state at `offset` from the register `base`. `op` is load or store. Clobbers nothing.
.macro move_state op, offset, base
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .ifc \op, load
            vload   \offset+\n*VectorBytes(\base), V\n
        .else
            vstore  V\n, \offset+\n*VectorBytes(\base)
        .endif
    .endr
.endm

// Defines this, which compresses at least one block of each message:
//   void name(Word states[8][lanes] %rdi, const u8 *const messages[lanes] %rsi, size_t blocks %rdx)
.macro blocks name
    function \name, frame=16*VectorBytes
    move_state load, 0, States
    xor     %ecx, %ecx
.Lblock\@:
    .irp chunk, 0, 1, 2, 3, 4, 5, 6, 7
        .if \chunk < Chunks
            load_chunk \chunk
        .endif
    .endr
    compress States
    move_state store, 0, States
    add     $BlockBytes, Offset
    dec     Blocks
    jnz     .Lblock\@
    return
    end_function \name
.endm

.set Rounds, %rsi
.set Key,    %rdx // The inner or the outer state of the chains.

// Defines this, which runs at least one round of PBKDF2 on each chain. A digest needs no transpose to be a message.
//   void name(Word chains[4][8][lanes] %rdi, size_t rounds %rsi)
.macro pbkdf2 name
    .set StateBytes, 8*VectorBytes
    function \name, frame=16*VectorBytes
    move_state load, 2*StateBytes, States
.Lround\@:
    mov     States, Key
.Ldigest\@:
    move_state store, 0, %rsp
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if WordBytes == 4
            broadcast_word DigestPadding32+4*\n(%rip), T
        .else
            broadcast_word DigestPadding64+8*\n(%rip), T
        .endif
        vmove   T, StateBytes+\n*VectorBytes(%rsp)
    .endr
    move_state load, 0, Key
    compress Key
    cmp     States, Key
    lea     StateBytes(Key), Key
    je      .Ldigest\@
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vload   3*StateBytes+\n*VectorBytes(States), T
        vxor    V\n, T, T
        vstore  T, 3*StateBytes+\n*VectorBytes(States)
    .endr
    dec     Rounds
    jnz     .Lround\@
    move_state store, 2*StateBytes, States
    return
    end_function \name
.endm

// Selects `isa` and the hash with words of `word_bytes`, sets Rows, the words in a 128-bit lane, and defines `name` and
// `name_pbkdf2`. There are as many lanes as a vector has words.
.macro kernel name, word_bytes, isa, vector_bytes=0
    instruction_set \isa, \vector_bytes
    use_words \word_bytes
    .set Rows, 16/WordBytes
    .set T,    V8
    .set U,    V9
    .set X,    V10
    .set Sum,  V11
    .set Word, V12
    blocks  \name
    pbkdf2  \name\()_pbkdf2
.endm

kernel sha256_ssse3_lanes_4,   4, Ssse3
kernel sha256_avx2_lanes_8,    4, Avx2
kernel sha256_avx512_lanes_16, 4, Avx512
kernel sha512_ssse3_lanes_2,   8, Ssse3
kernel sha512_avx2_lanes_4,    8, Avx2
kernel sha512_avx512_lanes_4,  8, Avx512, 32
kernel sha512_avx512_lanes_8,  8, Avx512

constants
// What follows a key block and a digest: a one bit, zeros, and their length in bits.
DigestPadding64: .quad 1<<63, 0, 0, 0, 0, 0, 0, 8*(128+64)
DigestPadding32: .long 1<<31, 0, 0, 0, 0, 0, 0, 8*(64+32)
