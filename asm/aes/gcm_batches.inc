// GCM's whole batches. The rounds of each have the hash of the batch before between them, whose ciphertext waits in its
// places.
//
// Given a table, they cache the first two rounds as counter.inc describes, but from any counter. One batch in 256 blocks
// then spans two groups, and that one always runs every round. Without a table, nothing branches on the counter.
//
// The including file sets Opens, which asks for decryption, and TailPlace.

.include "aes/instructions.inc"
.include "aes/gcm_places.inc"

.set Left,    %rcx // The bytes to be hashed in the batches to come.
.set Table,   %r9
.set Powers,  %rbx
.set Waiting, %r12 // The bytes that are in places, and not yet hashed.
.set Slot,    %r13
.set Filled,  %r14 // The count in Left at which the table is full.

// Fills every lane of d with the 8 bytes at `low` and at `high` in the run. One load of both would wait for Rust's two
// stores to reach the cache. Clobbers T.
.macro broadcast_halves low, high, d
    .if Isa >= Avx2
        vpbroadcastq \low(State), \d
        vpbroadcastq \high(State), T
    .else
        vsame   movq, \low(State), \d
        vsame   movq, \high(State), T
    .endif
    vop     punpcklqdq, T, \d, \d
.endm

// Sets the places of the nonce and the count from the run, the latter moved on by the blocks in `bytes`, a register, if
// that is given. Clobbers LowByte, A and T.
.macro load_counter_places bytes
    locate  NoncePlace, A
    broadcast_halves {gcm_nonce}, {gcm_nonce}+8, Kept
    vbroadcast128 (Schedule), T
    vxor    T, Kept, Kept
    keep    NoncePlace
    locate  CountPlace, A
    vbroadcast32 {gcm_count}(State), Kept
    .ifnb \bytes
        lea     Steps(%rip), %r11
        vbroadcast128 (%r11,\bytes), T
        vop     paddd, T, Kept, Kept
    .endif
    keep    CountPlace
.endm

// Names Count and Nonce, with the values of their places, and loads B with CountToEnd. Clobbers A and U.
.macro prepare_counting
    vbroadcast128 CountToEnd(%rip), B
    recall  NoncePlace, A
    .set Nonce, Kept
    recall  CountPlace, U
    .set Count, Kept
.endm

// V<n> = the counter blocks of Count plus the vector `steps`, with the first round key. Reads what `prepare_counting`
// sets. Clobbers nothing.
.macro start_counters n, steps
    vop     paddd, \steps, Count, V\n
    vop     pshufb, B, V\n, V\n
    vxor    Nonce, V\n, V\n
.endm

// `start_counters` for vector n of the next whole batch. Clobbers nothing.
.macro start_ahead n, unused
    start_counters \n, Steps+\n*VectorBytes(%rip)
.endm

// Sets the place of GroupState for the next batch's counters. Clobbers V0, Key, A, B and U.
.macro start_group
    prepare_counting
    vbroadcast128 LowByteMask(%rip), V0
    vandn   Count, V0, V0
    vop     pshufb, B, V0, V0
    vxor    Nonce, V0, V0
    first_rounds 1
    locate  GroupStatePlace, V0
    vmove   V0, Kept
    keep    GroupStatePlace
.endm

// Gives `start_batch` its first Slot, LowByte and group, and sets Filled. Clobbers what `start_group` does.
.macro start_caching
    test    Table, Table
    jz      .Ldone\@
    lea     -TableBytes(Left), Filled
    // A load waits for any recent store to the same offset in a page, so the table keeps a distance from the output.
    lea     TableBytes/4(Output), Slot
    sub     Table, Slot
    mov     Waiting, %r11
    shr     $4, %r11
    add     {gcm_count}(State), LowByte
    start_group
.Ldone\@:
.endm

// Puts the next batch after two rounds in V0 to V7, and moves the counters, Slot and LowByte on. Reads Table, Filled and
// Left. Clobbers Key, A, B, T and U.
.macro start_batch
    test    Table, Table
    jz      .Lcount\@
    add     $8*VectorBytes, Slot
    and     $TableBytes-8*VectorBytes, Slot
    cmp     $8*Lanes, LowByte
    jae     .Lin_group\@
    start_group
.Lin_group\@:
    add     $8*Lanes, LowByte
    jc      .Lcount\@
    cmp     Filled, Left
    jg      .Lcount\@
    recall  GroupStatePlace, U
    .set GroupState, Kept
    each_vector 8, from_table, Table
    jmp     .Lstarted\@
.Lcount\@:
    prepare_counting
    each_vector 8, start_ahead
    first_rounds 8
    test    Table, Table
    jz      .Lstarted\@
    cmp     $TableBytes, Left
    jbe     .Lstarted\@
    recall  GroupStatePlace, U
    each_vector 8, to_table, Table
.Lstarted\@:
    recall  CountPlace, U
    vbroadcast128 Steps+16*8*Lanes(%rip), T
    vop     paddd, T, Kept, Kept
    keep    CountPlace
.endm

// XORs `keystream` into the vector at `at` from Input to Output, and keeps the ciphertext in `place`. Reads Opens.
// Clobbers `keystream` and A.
.macro crypt_vector keystream, at, place
    .if Opens
        vload   \at(Input), A
        vxor    A, \keystream, \keystream
        vstore  \keystream, \at(Output)
    .else
        xor_memory \at(Input), \keystream, A
        vstore  A, \at(Output)
    .endif
    keep_reversed A, \place
.endm

// Adds the waiting vectors in `place` and the next to the sums, which those from place 0 start. If no vector waits
// there, it jumps to any `none`. Clobbers A, B and what `add_pair` does.
.macro hash_places place, none
    .ifnb \none
        cmp     $\place*VectorBytes, Waiting
        jbe     \none
    .endif
    recall  \place+1, A
    .set Earlier, Kept
    recall  \place, B
    add_pair (3-\place/2), Earlier, Kept, (\place==0)
.endm

// The same, going on in either case. Clobbers what that does.
.macro hash_any_places place
    hash_places \place, .Lnone\@
.Lnone\@:
.endm

// Encrypts batches while Left has one, each beside the hash of what waits, and moves Input and Output past them. If one
// leaves Left at exactly zero, it jumps to `tail` with the keystream for `crypt_tail` in V0. Reads what `start_caching`
// sets. Clobbers V0 to V17.
.macro whole_batches tail
    .p2align 4
.Lbatch\@:
    start_batch
    hash_any_places 0
    rounds_of_longer_keys 8, 2
    rounds_before_last 8, 7, 6
    hash_any_places 2
    rounds_before_last 8, 5, 4, 3
    hash_any_places 4
    rounds_before_last 8, 2, 1
    hash_any_places 6
    test    Waiting, Waiting
    jz      .Lreduced\@
    end_batch
.Lreduced\@:
    vbroadcast128 (LastKey), Key
    each_vector 8, last_round, ecb
    mov     $8*VectorBytes, Waiting
    add     Waiting, Input
    add     Waiting, Output
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        .if 7-\n == TailPlace
            add_to_place High, 7
            vmove   V\n, V0
            sub     Waiting, Left
            jz      \tail
        .endif
        crypt_vector V\n, (\n-8)*VectorBytes, (7-\n)
    .endr
    cmp     Waiting, Left
    jae     .Lbatch\@
.endm

constants
// Takes the low word to the end of a block, big-endian.
CountToEnd:
    .fill 12, 1, 0x80
    .byte 3, 2, 1, 0
