// Byte-sliced Camellia (Kivilinna): sixteen planes, each with one byte of 16, 32 or 64 blocks.
//
// This file takes batches into and out of the planes, and walks the keys. One body serves both directions, since the
// keys are slots that decryption reads backwards. The rounds are in aes_rounds.inc or gfni_rounds.inc, which supply:
//
//   name_registers        names the vectors, and sets CellsEnd to the size of their part of the frame
//   enter_rounds          takes a batch from the planes to where the rounds want it, and `leave_rounds` takes it back
//   two_rounds, fl_layer  read their slots from Keys on, and move Keys past them
//   substitute_last_two   applies the S-boxes to V6 and V7, the last bytes of Right, for the second round
//
// They also set SlotsPerFlLayer, SboxesShiftRows and PlanesAreFiltered. Rounds that can take a pair of batches read
// Batches, and supply `set_batch_aside`, `exchange_batches` and `take_batch_back`.
//
// CTR caches two rounds. The first sees only fixed bytes, and in the second only two S-boxes see the counter.

.include "include/plane_modes.inc"

.set Schedule,   %rdi
.set Output,     %rsi
.set Input,      %rdx
.set Blocks,     %rcx
.set Filters,    %r8
.set Keys,       %r9
.set Step,       %r10
.set Rounds,     %eax // Left in this group.
.set FirstKeys,  %rbx
.set Direction,  %r12 // 0 or 16: where the whitening key for the input is, among the two.
.set Groups,     %r14 // Eight for each group of six rounds that is left.
.set Counter,    %r15d
.set State,      %r11

.set SlotBytes, 32

// The first plane of each half, whose bytes count from the most significant.
.set Left_plane,  0
.set Right_plane, 8

// `op plane, operands`, for the plane of byte `byte` of `half`. Clobbers nothing.
.macro with_byte op, half, byte, operands:vararg
    with_plane \op, \half\()_plane+\byte, \operands
.endm

// Copies x to the plane of byte `byte` of `half`. Clobbers nothing.
.macro to_byte x, half, byte
    to_plane \x, \half\()_plane+\byte
.endm

// Fills V6 with the whitening key for the input or the `output`. If the planes are filtered, fills V7 with the matrix
// that does or undoes that. Clobbers %rax.
.macro load_whitening_key output=0
    mov     Direction, %rax
    .if \output
        xor     $16, %eax
    .endif
    add     Schedule, %rax
    vbroadcast128 {whitening}(%rax), V6
    .if PlanesAreFiltered
        vpbroadcastq {filter}+8*\output(Filters), V7
    .endif
.endm

// Permutes the blocks of Right by the constant `order`, if the S-boxes need that. Clobbers V0 and V1.
.macro permute_right order
    .if SboxesShiftRows
        vbroadcast128 \order(%rip), V1
        .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
            with_byte vmove, Right, \byte, V0
            vop     pshufb, V1, V0, V0
            to_byte V0, Right, \byte
        .endr
    .endif
.endm

// Runs `body byte, addend` for each byte of Left, where `addend` is what the second round adds to it for the last two
// bytes of Right, which are in V6 and V7. Clobbers V5 to V7, and what `substitute_last_two` and `body` do.
.macro counter_share body
    substitute_last_two
    vxor    V6, V7, V5
    \body   0, V5
    \body   1, V5
    \body   2, V7
    \body   3, V6
    \body   4, V5
    \body   5, V5
    \body   6, V7
    \body   7, V6
.endm

// Stores a byte of Left XOR `addend`, and the same byte of Right, at CacheAt. Clobbers V0.
.macro to_cache byte, addend
    with_byte vxor, Left, \byte, \addend, V0
    vmove   V0, CacheAt+(Left_plane+\byte)*VectorBytes(%rsp)
    with_byte vmove, Right, \byte, V0
    vmove   V0, CacheAt+(Right_plane+\byte)*VectorBytes(%rsp)
.endm

// A byte of Left = that byte at CacheAt XOR `addend`. Clobbers V0.
.macro from_cache byte, addend
    vxor    CacheAt+(Left_plane+\byte)*VectorBytes(%rsp), \addend, V0
    to_byte V0, Left, \byte
.endm

// Keeps the planes after two rounds at CacheAt, less the share of the last two bytes, and puts the numbers at NumbersAt
// in the order of Right. Clobbers V0, V1 and what `counter_share` does.
.macro fill_cache
    with_byte vmove, Right, 6, V6
    with_byte vmove, Right, 7, V7
    counter_share to_cache
    .if SboxesShiftRows
        vbroadcast128 ShiftRows(%rip), V1
        vmove   NumbersAt(%rsp), V0
        vpshufb V1, V0, V0
        vmove   V0, NumbersAt(%rsp)
    .endif
.endm

// Fills the planes with the next batch of counter blocks after two rounds. Clobbers V0, and what `counter_planes` and
// `counter_share` do.
.macro counters_after_two_rounds
    counter_planes
    .if PlanesAreFiltered
        vpbroadcastq {filter}(Filters), V0
        vgf2p8affineqb $0, V0, V6, V6
        vgf2p8affineqb $0, V0, V7, V7
    .endif
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7
        .if \byte < 6
            vmove   CacheAt+(Right_plane+\byte)*VectorBytes(%rsp), V0
            to_byte V0, Right, \byte
        .else
            vxor    CacheAt+(Right_plane+\byte)*VectorBytes(%rsp), V\byte, V\byte
            to_byte V\byte, Right, \byte
        .endif
    .endr
    counter_share from_cache
.endm

// Takes `batches` batches through as many Rounds and Groups as are left, from the planes and back. Sets Batches.
// Clobbers Keys, Rounds, Groups and every vector.
.macro run_rounds batches
    .set Batches, \batches
    enter_rounds
    jmp     .Lrounds\@
.Lfl\@:
    fl_layer
    mov     $6, Rounds
.Lrounds\@:
    two_rounds
    sub     $2, Rounds
    jnz     .Lrounds\@
    sub     $8, Groups
    jnz     .Lfl\@
    leave_rounds
.endm

// Sets Step, FirstKeys and Direction from the mode in %eax. Clobbers Groups.
.macro find_keys
    mov     $SlotBytes, Step
    lea     {slots}(Schedule), FirstKeys
    mov     $0, Direction
    test    $Inverse, %eax
    jz      .Lforward\@
    neg     Step
    mov     $16, Direction
    imul    $(6+SlotsPerFlLayer)*SlotBytes/8, {last}(Schedule), Groups
    // The last group has no FL layer.
    lea     -(SlotsPerFlLayer+1)*SlotBytes(FirstKeys,Groups), FirstKeys
.Lforward\@:
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the functions of `entries` and their body, `stem`. With
// `pairs`, long input goes two batches at a time, so that neither waits on its own latency.
.macro kernel stem, isa, bytes=0, pairs=0
    instruction_set \isa, \bytes
    name_registers
    place_mode_frame CellsEnd
    .set IsAsideAt, FrameEnd // Whether a batch is set aside.
    entries \stem, \stem, \stem

    function \stem, saves="rbx, r12, r13, r14, r15", frame=FrameEnd+4*\pairs
    find_keys
    keep_mode
    load_address {filters}, Filters
    .if \pairs
        movl    $0, IsAsideAt(%rsp)
    .endif
    .if Isa >= Avx2
        cmp     $CtrSetUp, %eax
        jne     .Lblocks\@
        load_whitening_key
        fixed_bytes_to_planes
        mov     FirstKeys, Keys
        mov     $2, Rounds
        mov     $8, Groups
        jmp     .Lone\@
    .Lset_up\@:
        fill_cache
        movl    $Ctr, ModeAt(%rsp)
    .Lcounters\@:
        counters_after_two_rounds
        lea     2*SlotBytes(FirstKeys), Keys
        mov     $4, Rounds
        jmp     .Lloaded\@
    .endif

.Lbatch\@:
    .if \pairs
        cmpl    $0, IsAsideAt(%rsp)
        je      .Lload\@
        movl    $0, IsAsideAt(%rsp)
        take_batch_back
        jmp     .Lstore\@
    .endif
.Lload\@:
    in_mode Ctr, .Lcounters\@
.Lblocks\@:
    load_whitening_key
    load_batch
    permute_right ShiftRows
    mov     FirstKeys, Keys
    mov     $6, Rounds
.Lloaded\@:
    mov     {last}(Schedule), Groups
    .if \pairs
        cmp     $VectorBytes, Blocks
        je      .Lone\@
        cmpl    $0, IsAsideAt(%rsp)
        jne     .Ltwo\@
        movl    $1, IsAsideAt(%rsp)
        set_batch_aside
        move_input 1
        jmp     .Lload\@
    .Ltwo\@:
        move_input -1
        run_rounds 2
        exchange_batches
        jmp     .Lstore\@
    .endif
.Lone\@:
    run_rounds 1
    in_mode CtrSetUp, .Lset_up\@
.Lstore\@:
    permute_right InverseShiftRows
    load_whitening_key output=1
    store_batch .Lbatch\@
    return
    end_function \stem
.endm
