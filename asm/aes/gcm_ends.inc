// The two ends of a whole message of GCM, between which gcm_batches.inc does any whole batches.
//
// The message is hashed as one row of blocks: the last of the header, the text, and the lengths. Its batches are counted
// from the end, so that only the first is short, and every vector meets the powers that it would in a whole batch. The
// first vector of all is the front. There the header's block has the lane whose counter makes the tag's mask. With four
// lanes and 64 bytes of text:
//
//     hashed     0       0       header  text 1  |  text 2  text 3  text 4  lengths
//     counter    -       -       1       2       |  3       4       5       -

.include "aes/gcm_batches.inc"
.include "ghash/runs.inc"

// For the header.
.set Text,        %r13
.set HeaderBytes, %r14
.set Power,       %r11
// Before and after the whole batches.
.set Unused,    %r13 // The bytes of the front that come before the header's block.
.set TailBytes, %r14

// Selects `isa` with vectors of `bytes` bytes, and names the vectors. Emits no code.
.macro name_gcm_vectors isa, bytes
    use_vectors \isa, \bytes
    name_hash_vectors
    // The place of the vector in which the text ends, and the most text that leaves no more to encrypt than the front.
    .set TailPlace,      1/Lanes
    .set FrontOnlyBytes, Lanes/4*2*16
    .set FrameVectors,   Places
    .if Isa == Avx512
        .set FrameVectors, 0
    .endif
.endm

// Sets Hash to the header's block for the front: its last, XOR the hash of any before that. Unless the header is one
// block, it jumps to `unusual`, where `unusual_header` must be. Clobbers %rax, Text, HeaderBytes, k1, V2, V3 and A.
.macro take_header unusual, last, taken
    mov     {gcm_header}(State), Text
    mov     {gcm_header_bytes}(State), HeaderBytes
    vxor    Hash, Hash, Hash
    lea     -1(HeaderBytes), %rax
    cmp     $16, %rax
    jae     \unusual
\last:
    .set FullBytes, VectorBytes
    name_gcm_vectors Isa, 16
    load_partial Text, HeaderBytes, 12
    vxor    A, Hash, Hash
    name_gcm_vectors Isa, FullBytes
\taken:
.endm

// Goes back to the labels of `take_header`: to `taken` for an empty header, and otherwise to `last` with all but the last
// block in Hash. Clobbers Waiting and what `hash_bytes` does.
.macro unusual_header last, taken
    test    HeaderBytes, HeaderBytes
    jz      \taken
    and     $-16, %rax
    sub     %rax, HeaderBytes
    mov     %rax, Waiting
    hash_bytes Waiting
    mov     {gcm_header}(State), Text
    add     {gcm_header_bytes}(State), Text
    sub     HeaderBytes, Text
    vop     pshufb, Reflection(%rip), Hash, Hash
    jmp     \last
.endm

// Divides a whole message with Left bytes of text: sets Waiting to the first batch's part of the row, Left to the rest,
// and Unused.
.macro plan_message
    add     $2*16+15, Left
    and     $-16, Left
    lea     -1(Left), Waiting
    and     $8*VectorBytes-1, Waiting
    inc     Waiting
    sub     Waiting, Left
    imul    $-1, Waiting, Unused
    and     $VectorBytes-1, Unused
.endm

// `start_counters` for the vector that is n before that batch. V0 is left to the front. Clobbers nothing.
.macro start_behind n, unused
    .if \n > 0
        start_counters \n, EndOfStepsBack-\n*VectorBytes(%rip)
    .endif
.endm

// Puts the keystream of the first batch in registers: the front's in V0, and the others' in V1 on, from the last one
// back. Reads Waiting, Unused, Rounds and LastKey. Clobbers LowByte, Key, A, B and U.
.macro first_keystream
    prepare_counting
    lea     EndOfStepsBack(%rip), %r11
    sub     Unused, %r11
    sub     Waiting, %r11
    start_counters 0, (%r11)
    .irp vectors, 2, 3, 4, 6, 8
        .if \vectors < 8
            cmp     $\vectors*VectorBytes, Waiting
            ja      .Lover\@_\vectors
        .endif
        each_vector \vectors, start_behind
        keystream \vectors
        .if \vectors < 8
            jmp     .Lmade\@
        .Lover\@_\vectors:
        .endif
    .endr
.Lmade\@:
.endm

// Takes the tag's mask from the front's keystream in V0, and sets B to Hash in the same lane. Reads Unused.
// Clobbers LowByte and U.
.macro start_front
    spread_first 9
    .if Lanes == 1
        keep_reversed V0, MaskPlace
    .else
        lea     OneLane(%rip), %r11
        sub     Unused, %r11
        vload   (%r11), U
        vand    U, B, B
        vand    V0, U, U
        keep_reversed U, MaskPlace
    .endif
.endm

// Copies a lane of V<n> to the register `block`. With `insert` it copies the other way, and `block` may be memory.
// Clobbers nothing.
.macro move_lane lane, n, block, insert=0
    .if \insert && Lanes == 4
        vinserti32x4 $\lane, \block, V\n, V\n
    .elseif \insert
        vinserti128 $\lane, \block, V\n, V\n
    .elseif Lanes == 4
        vextracti32x4 $\lane, V\n, \block
    .else
        vextracti128 $\lane, V\n, \block
    .endif
.endm

// XORs V0 into each of the front's `lanes`, from the last back, until it meets the header's. Puts their ciphertext in B.
// Input and Output are still the text's own. A masked vector would start before those, which takes hundreds of cycles if
// that page is not mapped. Reads Unused and Opens. Clobbers LowByte and T.
.macro crypt_front lanes:vararg
    imul    $-1, Unused, %r11
    .irp lane, \lanes
        .if \lane < Lanes
            cmp     $16*\lane, Unused
            jae     .Ldone\@
            move_lane \lane, 0, %xmm14
            vpxor   16*\lane-16(Input,%r11), %xmm14, %xmm14
            .if Opens
                move_lane \lane, 13, 16*\lane-16(Input,%r11), 1
            .else
                move_lane \lane, 13, %xmm14, 1
            .endif
            vmovdqu %xmm14, 16*\lane-16(Output,%r11)
        .endif
    .endr
.Ldone\@:
.endm

// Moves Input and Output from the start of the text to the end of the first batch. Reads Waiting.
.macro pass_first_batch
    lea     -16(Input,Waiting), Input
    lea     -16(Output,Waiting), Output
.endm

// XORs V1 to V7 into the vectors after the front, and gives each its place, and the front in B too. If no batch follows,
// it leaves out those from TailPlace on. Reads Waiting and Left. Clobbers V1 to V7, A, B and T.
.macro crypt_after_front
    .irp n, 1, 2, 3, 4, 5, 6, 7
        cmp     $\n*VectorBytes, Waiting
        jbe     .Lfront\@_\n
        .if \n-1 <= TailPlace
            test    Left, Left
            jz      .Lleft_out\@_\n
        .endif
        crypt_vector V\n, -\n*VectorBytes, (\n-1)
    .Lleft_out\@_\n:
    .endr
    .irp n, 8, 7, 6, 5, 4, 3, 1, 2
    .Lfront\@_\n:
        keep_reversed B, (\n-1)
        .if \n % 2
            keep_zero \n
        .endif
        .if \n != 2
            jmp     .Ldone\@
        .endif
    .endr
.Ldone\@:
.endm

// XORs xmm0 into the text's last block, which has 1 to 16 bytes, and sets A to its ciphertext. Input and Output point past
// the lengths. Reads Opens. Clobbers LastKey, TailBytes, Input, Output, k1, V0, V2 and V3.
.macro crypt_last_block
    .set FullBytes, VectorBytes
    name_gcm_vectors Isa, 16
    mov     {gcm_text_bytes}(State), TailBytes
    dec     TailBytes
    and     $15, TailBytes
    inc     TailBytes
    sub     $2*16, Input
    sub     $2*16, Output
    load_partial Input, TailBytes, 12
    .if Opens
        vxor    A, V0, V0
        store_partial 0, Output, TailBytes
    .else
        keep_partial 0, TailBytes
        vxor    V0, A, A
        store_partial 12, Output, TailBytes
    .endif
    name_gcm_vectors Isa, FullBytes
.endm

// XORs V0 into the vector in which the text ends, and keeps the ciphertext in TailPlace. With four lanes, one that is also
// the front comes in at `front`, with its first two lanes in B. Reads and clobbers what `crypt_last_block` does, and B.
.macro crypt_tail front
    .if Lanes == 4
        .if Opens
            vmovdqu -VectorBytes(Input), %ymm13
            vpxor   %ymm13, %ymm0, %ymm12
            vmovdqu %ymm12, -VectorBytes(Output)
        .else
            vpxor   -VectorBytes(Input), %ymm0, %ymm13
            vmovdqu %ymm13, -VectorBytes(Output)
        .endif
    \front:
        move_lane 2, 0, %xmm0
        crypt_last_block
        move_lane 2, 13, %xmm12, 1
        keep_reversed B, TailPlace
    .else
        crypt_last_block
        keep_reversed A, TailPlace
    .endif
.endm

// Puts the lengths in the last lane of the last waiting vector. Clobbers A and T.
.macro add_lengths
    broadcast_halves {gcm_text_bytes}, {gcm_header_bytes}, A
    vop     psllq, $3, A, A
    .if Lanes == 1
        locate  0, A
        keep    0
    .else
        vand    OneLane+16-VectorBytes(%rip), A, A
        add_to_place A, 0
    .endif
.endm

constants
// The numbers -32 to -1, in 16 bytes each.
    .set Index, -32
    .rept 32
        .long Index, 0, 0, 0
        .set Index, Index+1
    .endr
EndOfStepsBack:
// Read from an offset, this selects one lane.
    .zero 48
OneLane:
    .fill 16, 1, 0xff
    .zero 48
