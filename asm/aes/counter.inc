// CTR with AES-NI or VAES, as a mode of instructions.inc. The counter is big-endian, and its low four bytes must not
// wrap. If LittleEndian is set, it is the first four bytes and may wrap.
//
// Long input uses counter-mode caching (Kivilinna), here in vectors. The first round takes the counter's low byte to
// column 0 and its other three bytes to the other columns, so the state after the second round is the XOR of two
// parts: one that depends on the low byte alone, and one that is the same for a group of 256 blocks. The first 256
// blocks leave the former in a table, and later ones skip two rounds. The table is read in order, whatever the key.

.set Next,    %r9
.set LowByte, %r11b // Of the counter.
.set Wanted,  %r8   // The blocks of keystream that are still to be made.
.set Slot,    %r9   // The next batch's offset in the table.
.set Filled,  %r8   // The count in Blocks at which the table is full.

.set LittleEndian, 0

.set GroupBlocks, 256
.set TableBytes,  16*GroupBlocks

// Names the vectors of CTR, and sets LowByteStepsAt, where this length's part of LowByteSteps starts. Emits no code.
.macro name_counter_vectors
    // The next vector's counters, little-endian, and what a vector and a batch add to them.
    .set Counters,       V12
    .set Reverse,        V13
    .set Increment,      V14
    .set BatchIncrement, U
    // With caching, Counters is the group's first in every lane. These are that block XOR the first round key, its
    // state after two rounds, and the next vector's low bytes in their place in a block.
    .set GroupStart, W
    .set GroupState, U
    .set LowBytes,   V14
    .set LowByteStepsAt, 8*(VectorBytes-16)
.endm

// V<n> = Counters as blocks ^ FirstKey, and Counters moves on by Increment. Reads Reverse and LittleEndian.
// Clobbers nothing.
.macro ctr_start n, unused
    .if LittleEndian
        vxor    FirstKey, Counters, V\n
    .else
        vop     pshufb, Reverse, Counters, V\n
        vxor    FirstKey, V\n, V\n
    .endif
    vop     paddd, Increment, Counters, Counters
.endm

// V<n> = (`blocks` with the low byte moved on by n vectors) ^ `addend`. Reads LowByteStepsAt. Clobbers nothing.
.macro start_near n, blocks, addend
    vop     paddb, LowByteSteps+LowByteStepsAt+\n*VectorBytes(%rip), \blocks, V\n
    vxor    \addend, V\n, V\n
.endm

// `ctr_start` for V0 to V7. Until the counter's low byte wraps, the blocks are the first vector plus constants. That
// saves the shuffles, which would take turns from the AES units. Moves Counters and LowByte on by a batch. Reads
// Reverse, Increment, BatchIncrement, FirstKey, Lanes and LittleEndian. Clobbers W.
.macro ctr_start_batch
    .if LittleEndian
        each_vector 8, ctr_start
    .else
        add     $8*Lanes, LowByte
        jnc     .Lnear\@
        each_vector 8, ctr_start
        jmp     .Lstarted\@
    .Lnear\@:
        vop     pshufb, Reverse, Counters, W
        each_vector 8, start_near, W, FirstKey
        vop     paddd, BatchIncrement, Counters, Counters
    .Lstarted\@:
    .endif
.endm

// T = vector n at Input ^ Key. Clobbers nothing.
.macro ctr_mask n
    xor_memory \n*VectorBytes(Input), Key, T
.endm

// CTR has moved its counters on already. Emits no code.
.macro ctr_advance vectors
.endm

// Turns the first `vectors` registers, as `ctr_start` leaves them, into keystream. Reads and clobbers what
// `middle_rounds` does.
.macro keystream vectors
    middle_rounds \vectors
    vbroadcast128 (LastKey), Key
    each_vector \vectors, last_round, ecb
.endm

// XORs V<from> into vector n from Input to Output. Clobbers T.
.macro add_and_store n, from
    xor_memory \n*VectorBytes(Input), V\from, T
    vstore  T, \n*VectorBytes(Output)
.endm

// If Blocks reaches past vector n, XORs V0 into that from Input to Output, and moves V<later> to V0. If not, jumps to
// `rest`. Clobbers T.
.macro apply_vector n, later, rest
    cmp     $(\n+1)*Lanes, Blocks
    jb      \rest
    add_and_store \n, 0
    vmove   V\later, V0
.endm

// If Blocks has the bit `blocks`, XORs `low`, which holds that many, into their place from Input to Output, and moves
// the half of `whole` above it there by the instruction `extract`. Clobbers Wanted and `spare`, a register as wide.
.macro apply_half blocks, low, whole, spare, extract
    test    $\blocks, Blocks
    jz      .Lskip\@
    imul    $16, Blocks, Wanted
    and     $-32*\blocks, Wanted
    vpxor   (Input,Wanted), \low, \spare
    vmovdqu \spare, (Output,Wanted)
    \extract $1, \whole, \low
.Lskip\@:
.endm

// Loads Reverse, and Counters with the block at State in every lane. Sets LowByte, and clears Decrypt. Reads and
// clobbers what `load_keys` does.
.macro load_counter
    .set Decrypt, 0
    name_counter_vectors
    load_keys
    vbroadcast128 (State), Counters
    .if !LittleEndian
        vbroadcast128 ReverseBytes(%rip), Reverse
        movzbl  15(State), %r11d
        vop     pshufb, Reverse, Counters, Counters
    .endif
.endm

// Defines this, for any count of blocks or none:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//             const u8 counter[16] %r8, u8 next[16] %r9)
// Unless `next` is null, it gets one more block of keystream. The end of the input and that block share one pass
// through the rounds, on one to four vectors or on eight, so that no message costs much more than a longer one.
.macro ctr_any_function name, little_endian=0
    .set LittleEndian, \little_endian
    function \name
    load_counter
    vbroadcast128 Steps+16*Lanes(%rip), Increment
    vop     paddd, Steps(%rip), Counters, Counters
    vbroadcast128 Steps+16*8*Lanes(%rip), BatchIncrement
    cmp     $8*Lanes, Blocks
    jb      .Ltail\@
    .p2align 4
.Lbatch\@:
    ctr_start_batch
    finish  ctr, 8
    cmp     $8*Lanes, Blocks
    jae     .Lbatch\@
.Ltail\@:
    mov     Blocks, Wanted
    cmp     $1, Next
    sbb     $-1, Wanted
    jz      .Ldone\@
    cmp     $4*Lanes, Wanted
    jbe     .Lend\@
    cmp     $6*Lanes, Wanted
    jbe     .Lfour\@
    ctr_start_batch
    keystream 8
    .irp n, 0, 1, 2, 3, 4, 5
        add_and_store \n, \n
    .endr
    add     $6*VectorBytes, Input
    add     $6*VectorBytes, Output
    sub     $6*Lanes, Blocks
    vmove   V6, V0
    vmove   V7, V1
    jmp     .Lapply\@
.Lfour\@:
    step    ctr, 4
    sub     $4*Lanes, Wanted
.Lend\@:
    cmp     $2*Lanes, Wanted
    jbe     .Ltwo\@
    cmp     $3*Lanes, Wanted
    jbe     .Lthree\@
    each_vector 4, ctr_start
    keystream 4
    jmp     .Lapply\@
.Lthree\@:
    each_vector 3, ctr_start
    keystream 3
    jmp     .Lapply\@
.Ltwo\@:
    cmp     $Lanes, Wanted
    jbe     .Lone\@
    each_vector 2, ctr_start
    keystream 2
    jmp     .Lapply\@
.Lone\@:
    ctr_start 0
    keystream 1
.Lapply\@:
    apply_vector 0, 1, .Lrest\@
    apply_vector 1, 2, .Lrest\@
    apply_vector 2, 3, .Lrest\@
    apply_vector 3, 4, .Lrest\@
.Lrest\@:
    .if Lanes == 4
        apply_half 2, %ymm0, %zmm0, %ymm1, vextracti64x4
    .endif
    .if Lanes > 1
        apply_half 1, %xmm0, %ymm0, %xmm1, vextracti128
    .endif
    test    Next, Next
    jz      .Ldone\@
    vsame   movdqu, %xmm0, (Next)
.Ldone\@:
    return
    end_function \name
    .set LittleEndian, 0
.endm

// Runs the first two rounds on the first `vectors` registers. Clobbers Key.
.macro first_rounds vectors
    .irp round, 1, 2
        vbroadcast128 16*\round(Schedule), Key
        with_key aesenc, \vectors
    .endr
.endm

// Stores V<n> ^ GroupState as vector n at Slot in `table`. Clobbers T.
.macro to_table n, table
    vxor    GroupState, V\n, T
    vmove   T, \n*VectorBytes(\table,Slot)
.endm

// V<n> = GroupState ^ vector n at Slot in `table`. Clobbers nothing.
.macro from_table n, table
    vxor    \n*VectorBytes(\table,Slot), GroupState, V\n
.endm

// Defines this, for whole batches, at least one, from a counter that is a multiple of their width:
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//             const u8 counter[16] %r8)
.macro ctr_long_function name
    function \name, frame=TableBytes
    load_counter
    vbroadcast128 LowByteMask(%rip), T
    vand    Counters, T, T
    vxor    T, Counters, Counters
    vop     paddd, Steps(%rip), T, LowBytes
    vop     pshufb, Reverse, LowBytes, LowBytes
    lea     -GroupBlocks(Blocks), Filled
    // A load waits for any recent store to the same offset in a page, so the table keeps a distance from the output.
    lea     TableBytes/4(Output), Slot
    sub     %rsp, Slot
.Lgroup\@:
    vop     pshufb, Reverse, Counters, GroupStart
    vxor    FirstKey, GroupStart, GroupStart
    vbroadcast128 16(Schedule), Key
    vop     aesenc, Key, GroupStart, GroupState
    vbroadcast128 32(Schedule), Key
    vop     aesenc, Key, GroupState, GroupState
    vbroadcast128 GroupStep(%rip), T
    vop     paddd, T, Counters, Counters
.Lbatch\@:
    and     $TableBytes-8*VectorBytes, Slot
    cmp     Filled, Blocks
    jg      .Lfill\@
    each_vector 8, from_table, %rsp
.Lrounds\@:
    finish  ctr, 8, 2
    test    Blocks, Blocks
    jz      .Ldone\@
    add     $8*VectorBytes, Slot
    add     $8*Lanes, LowByte
    jnc     .Lbatch\@
    jmp     .Lgroup\@
.Lfill\@:
    each_vector 8, start_near, LowBytes, GroupStart
    .rept 2
        vop     paddb, LowByteSteps+LowByteStepsAt+4*VectorBytes(%rip), LowBytes, LowBytes
    .endr
    first_rounds 8
    each_vector 8, to_table, %rsp
    jmp     .Lrounds\@
.Ldone\@:
    return
    end_function \name
.endm

constants
// For each vector length and each of eight vectors: its distance from the first, in the last byte of every lane.
LowByteSteps:
    .irp lanes, 1, 2, 4
        .irp vector, 0, 1, 2, 3, 4, 5, 6, 7
            .rept \lanes
                .zero 15
                .byte \vector*\lanes
            .endr
        .endr
    .endr
// The numbers 0 to 32, in 16 bytes each.
Steps:
    .set Index, 0
    .rept 33
        .quad Index, 0
        .set Index, Index+1
    .endr
GroupStep:    .quad GroupBlocks, 0
LowByteMask:  .quad 0xff, 0
ReverseBytes: .byte 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
