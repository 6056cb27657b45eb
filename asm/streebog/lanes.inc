// Streebog's loop over the blocks of each lane. The frame starts with each lane's chaining value.
//
// The including file sets Lanes, and supplies `load_tables` and `compress`. That compresses a block of each lane into
// its chaining value, with the help of `load_count` and `point_at_block`. It may clobber %rax, %r9 and every vector.

.include "include/vector.inc"

.set States,   %rdi
.set Messages, %rsi
.set Blocks,   %rdx
.set Tables,   %rcx
.set Offset,   %r8

// %rax = the address of a lane's next block. Reads Messages and Offset. Clobbers nothing.
.macro point_at_block lane
    mov     8*(\lane)(Messages), %rax
    add     Offset, %rax
.endm

// The low word of `xmm` = what a lane's next block adds to its key, and the rest is zero. Counts that block in the
// state at States. Clobbers %rax and %r9.
.macro load_count lane, xmm
    mov     8*({blocks}*Lanes+\lane)(States), %rax
    incq    8*({blocks}*Lanes+\lane)(States)
    cmp     8*({counted}*Lanes+\lane)(States), %rax
    sbb     %r9, %r9
    shl     $9, %rax
    and     %r9, %rax
    vsame   movq, %rax, \xmm
.endm

// Moves the chaining values from States to the frame, or back. `op` is load or store. Clobbers %rax.
.macro move_states op
    .set Index, 0
    .rept 8*Lanes
        .ifc \op, load
            mov     8*Index(States), %rax
            mov     %rax, 64*(Index%Lanes)+8*(Index/Lanes)(%rsp)
        .else
            mov     64*(Index%Lanes)+8*(Index/Lanes)(%rsp), %rax
            mov     %rax, 8*Index(States)
        .endif
        .set Index, Index+1
    .endr
.endm

// Defines this, which compresses at least one block of each message. The frame has `spare` bytes for each lane after
// the chaining values.
//   void name(u64 states[18][lanes] %rdi, const u8 *const messages[lanes] %rsi, size_t blocks %rdx)
.macro blocks name, spare
    function \name, frame=(64+\spare)*Lanes
    move_states load
    load_tables
    xor     %r8d, %r8d
.Lblock\@:
    compress
    add     $64, Offset
    dec     Blocks
    jnz     .Lblock\@
    move_states store
    xor     %eax, %eax // It held a word of the state.
    return
    end_function \name
.endm
