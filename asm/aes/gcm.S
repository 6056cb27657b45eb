// GCM for the kernels of instructions.inc: CTR, with the steps of GHASH between its rounds.
//
// One function serves both directions, since it hashes whatever text it is pointed at. That is the input when
// decrypting, and the batch before the output when encrypting.
//
// It caches the first two rounds as counter.inc describes, but from any counter. One batch in 256 blocks then spans
// two groups, and that one always runs every round. A secret counter must steer no branch, so there every batch does.
//
// The order of GHASH's steps hardly matters on a Zen 3, where `vpclmulqdq` overlaps little with other work.

.include "aes/instructions.inc"
.include "ghash/products.inc"

.set Table,  %r9
.set Text,   %rbx
.set Powers, %r12
.set Slot,   %r13
.set Filled, %r14

// GHASH needs every register that the blocks leave, so these wait in the frame.
.set CountersAt,   0
.set GroupStateAt, 64

// Selects `isa` with vectors of `bytes` bytes, and defines this for whole batches, at least one:
//   void <stem>_gcm(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//                   GcmRun *run %r8, u8 table[4096] %r9)
// The counter wraps in 32 bits. It reads each batch of text before it writes that batch of output. `table` is aligned
// to 64, and is written only for more than 256 blocks.
.macro gcm_function stem, isa, bytes
    use_vectors \isa, \bytes
    function \stem\()_gcm, saves="rbx, r12, r13, r14", frame=2*64
    load_counter
    name_hash_vectors
    .set BatchIncrement, V10
    .set GroupState,     V10
    vop     paddd, Steps(%rip), Counters, Counters
    vmove   Counters, CountersAt(%rsp)
    vload   {gcm_hash}(State), Hash
    mov     {gcm_text}(State), Text
    mov     {gcm_powers}(State), Powers
    lea     -GroupBlocks(Blocks), Filled
    // A load waits for any recent store to the same offset in a page, so the table keeps a distance from the output.
    lea     TableBytes/4(Output), Slot
    sub     Table, Slot
    test    Filled, Filled
    jle     .Lbatch\@
.Lgroup\@:
    vbroadcast128 LowByteMask(%rip), V0
    vandn   CountersAt(%rsp), V0, V0
    vop     pshufb, Reflection(%rip), V0, V0
    vbroadcast128 (Schedule), Key
    vxor    Key, V0, V0
    first_rounds 1
    vmove   V0, GroupStateAt(%rsp)
.Lbatch\@:
    or      {gcm_secrecy}(State), LowByte
    and     $TableBytes-8*VectorBytes, Slot
    vmove   CountersAt(%rsp), Counters
    vbroadcast128 Steps+16*8*Lanes(%rip), BatchIncrement
    cmp     Filled, Blocks
    jg      .Lcount\@
    cmp     $GroupBlocks-8*Lanes, LowByte
    jb      .Lcached\@
.Lcount\@:
    vbroadcast128 (Schedule), FirstKey
    vbroadcast128 ReverseBytes(%rip), Reverse
    vbroadcast128 Steps+16*Lanes(%rip), Increment
    ctr_start_batch
    first_rounds 8
    cmp     $GroupBlocks, Blocks
    jbe     .Lrounds\@
    vmove   GroupStateAt(%rsp), GroupState
    each_vector 8, to_table, Table
    jmp     .Lrounds\@
.Lcached\@:
    add     $8*Lanes, LowByte
    vop     paddd, BatchIncrement, Counters, Counters
    vmove   GroupStateAt(%rsp), GroupState
    each_vector 8, from_table, Table
.Lrounds\@:
    vmove   Counters, CountersAt(%rsp)
    hash_step 0
    hash_step 1
    rounds_of_longer_keys 8, 2
    .irp distance, 7, 6, 5, 4, 3
        rounds_before_last 8, \distance
        hash_step (16-2*\distance)
        hash_step (17-2*\distance)
    .endr
    rounds_before_last 8, 2, 1
    hash_step 12
    conclude ctr, 8
    hash_step 13
    add     $8*VectorBytes, Text
    add     $8*VectorBytes, Slot
    test    Blocks, Blocks
    jz      .Ldone\@
    cmp     $8*Lanes, LowByte
    jae     .Lbatch\@
    jmp     .Lgroup\@
.Ldone\@:
    vstore  Hash, {gcm_hash}(State)
    return
    end_function \stem\()_gcm
.endm

gcm_function aes_ssse3_aesni_8,  Ssse3,  16
gcm_function aes_avx_aesni_8,    Avx,    16
gcm_function aes_avx2_vaes_16,   Avx2,   32
gcm_function aes_avx512_vaes_32, Avx512, 64
