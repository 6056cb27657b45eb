// GCM-SIV's decryption of whole batches, for the kernels of instructions.inc. The rounds of each batch have POLYVAL of
// the batch before between them, which is read back from the output.
//
// Encryption cannot do that, since its counter comes from the hash of all the text.

.include "aes/instructions.inc"
.include "ghash/powers.inc"

.set Reflects, 0
.set Decrypt,  0

.set Text,   %rsi // It is Output.
.set Sum,    %r9
.set Powers, %rsp

// Adds a `pair` of the batch before Output to the sums, if `hashes` is set. Clobbers what `hash_pair` does.
.macro hash_earlier_pair pair, hashes
    .if \hashes
        hash_pair \pair, -8*VectorBytes
    .endif
.endm

// V<n> = the counter blocks in A, moved on by n vectors, XOR the first round key in B. Clobbers nothing.
.macro start_counting n, unused
    vop     paddd, Steps+\n*VectorBytes(%rip), A, V\n
    vxor    B, V\n, V\n
.endm

// Decrypts a batch, and moves the counter at CounterAt in the frame, Input, Output and Blocks past it. With `hashes` it
// also adds the batch before to Hash. Reads what `load_keys` sets. Clobbers V0 to V8 and V10 to V17.
.macro decrypt_batch hashes
    vmove   CounterAt(%rsp), A
    vbroadcast128 (Schedule), B
    each_vector 8, start_counting
    vbroadcast128 Steps+16*8*Lanes(%rip), B
    vop     paddd, B, A, A
    vmove   A, CounterAt(%rsp)
    hash_earlier_pair 0, \hashes
    rounds_of_longer_keys 8, 0
    rounds_before_last 8, 9, 8, 7
    hash_earlier_pair 1, \hashes
    rounds_before_last 8, 6, 5
    hash_earlier_pair 2, \hashes
    rounds_before_last 8, 4, 3
    hash_earlier_pair 3, \hashes
    rounds_before_last 8, 2, 1
    .if \hashes
        end_batch
    .endif
    conclude ctr, 8
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines <stem>_gcm_siv_decrypt. `GcmSivFn` has its contract.
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t blocks %rcx,
//             const u8 counter_and_key[2][16] %r8, u8 sum[16] %r9)
.macro gcm_siv_function stem, isa, bytes
    use_vectors \isa, \bytes
    name_hash_vectors
    .set CounterAt, 12*VectorBytes
    function \stem\()_gcm_siv_decrypt, frame=CounterAt+VectorBytes
    load_keys
    vbroadcast128 (State), A
    vmove   A, CounterAt(%rsp)
    vload   16(State), %xmm7
    first_powers
    make_powers
    vload   (Sum), Hash
    decrypt_batch 0
    .p2align 4
.Lbatch\@:
    decrypt_batch 1
    test    Blocks, Blocks
    jnz     .Lbatch\@
    .irp pair, 0, 1, 2, 3
        hash_earlier_pair \pair, 1
    .endr
    end_batch
    vstore  Hash, (Sum)
    return
    end_function \stem\()_gcm_siv_decrypt
.endm

gcm_siv_function aes_ssse3_aesni_8,  Ssse3,  16
gcm_siv_function aes_avx_aesni_8,    Avx,    16
gcm_siv_function aes_avx2_vaes_16,   Avx2,   32
gcm_siv_function aes_avx512_vaes_32, Avx512, 64
