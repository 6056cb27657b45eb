// GCM for the kernels of instructions.inc, on a whole message or on whole batches of a longer one.
//
// A packet is bound by how many instructions the CPU can keep in flight, so its path comes first and is nearly straight.

.include "aes/gcm_ends.inc"

// Defines this, to encrypt or with `opens` to decrypt. `GcmFn` has its contract.
//   void name(const Schedule *schedule %rdi, u8 *output %rsi, const u8 *input %rdx, size_t bytes %rcx,
//             GcmRun *run %r8, u8 table[4096] %r9)
.macro gcm_function name, opens
    .set Opens, \opens
    .set Decrypt, 0
    function \name, saves="rbx, r12, r13, r14", frame=FrameVectors*VectorBytes
    mov     {gcm_powers}(State), Powers
    cmpb    $0, {gcm_is_whole}(State)
    je      .Lpart\@
    take_header .Lunusual\@, .Llast\@, .Ltaken\@
    load_keys
    plan_message
    load_counter_places Waiting
    first_keystream
    start_front
    cmpq    $FrontOnlyBytes, {gcm_text_bytes}(State)
    jbe     .Lfront_only\@
    crypt_front 3, 2, 1
    pass_first_batch
    crypt_after_front
    test    Left, Left
    jnz     .Lbatches\@
    .if TailPlace == 0
        vmove   V1, V0
    .else
        vmove   V2, V0
    .endif
.Ltail\@:
    crypt_tail .Llast_block\@
.Llengths\@:
    add_lengths
.Lhash\@:
    hash_places 0
    .irp place, 2, 4, 6
        hash_places \place, .Lhashed\@
    .endr
.Lhashed\@:
    recall  MaskPlace, A
    end_batch Kept
    test    Left, Left
    jnz     .Lstore\@
    vop     pshufb, Reflection(%rip), Hash, Hash
.Lstore\@:
    mov     {gcm_hash}(State), %r11
    vstore  Hash, (%r11)
    return

.Lfront_only\@:
    keep_zero 1
    .if Lanes == 4
        crypt_front 1
        pass_first_batch
        cmp     $2*16, Waiting
        ja      .Llast_block\@
    .endif
    keep_reversed B, TailPlace
    jmp     .Llengths\@

.Lunusual\@:
    unusual_header .Llast\@, .Ltaken\@

.Lpart\@:
    load_keys
    load_counter_places
    keep_zero MaskPlace
    mov     {gcm_hash}(State), %r11
    vload   (%r11), Hash
    xor     Waiting, Waiting
    // So that no batch is taken for the end of a message.
    inc     Left
.Lbatches\@:
    start_caching
    whole_batches .Ltail\@
    jmp     .Lhash\@
    end_function \name
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines <stem>_gcm_encrypt and <stem>_gcm_decrypt.
.macro gcm_functions stem, isa, bytes
    name_gcm_vectors \isa, \bytes
    gcm_function \stem\()_gcm_encrypt, 0
    gcm_function \stem\()_gcm_decrypt, 1
.endm

gcm_functions aes_ssse3_aesni_8,  Ssse3,  16
gcm_functions aes_avx_aesni_8,    Avx,    16
gcm_functions aes_avx2_vaes_16,   Avx2,   32
gcm_functions aes_avx512_vaes_32, Avx512, 64
