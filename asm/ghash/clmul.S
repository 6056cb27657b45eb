// GHASH and POLYVAL with PCLMULQDQ or VPCLMULQDQ. products.inc has the method, and the layout of the powers.
//
// GCM's key lasts, so its powers are made once. The other functions take a bare key, and make the powers that the call
// repays in their frame. For a few blocks that is none.
//
// Kernels: ssse3-clmul-8, avx-clmul-8, avx2-clmul-16 and avx512-clmul-32.

.include "ghash/powers.inc"
.include "ghash/singly.inc"

.set Powers, %rdi
.set State,  %rsi
.set Text,   %rdx
.set Bytes,  %rcx
.set Power,  %r11

// Up to this many bytes are quicker one block at a time.
.set SinglyBytes, 7*16

// Defines this, which fills `powers` from the key:
//   void name(u8 powers[][16] %rdi, u64 key_low %rsi, u64 key_high %rdx)
.macro expand_function name
    function \name
    vsame   movq, %rsi, %xmm7
    vsame   movq, %rdx, %xmm6
    vop     punpcklqdq, %xmm6, %xmm7, %xmm7
    first_powers
    make_powers
    vxor    T, T, T
    .set ZeroAt, 12*VectorBytes
    .rept ({powers_bytes}-ZeroAt)/VectorBytes
        vstore  T, ZeroAt(Powers)
        .set ZeroAt, ZeroAt+VectorBytes
    .endr
    return
    end_function \name
.endm

// Defines this, which adds any count of blocks to `hash`:
//   void name(const u8 powers[][16] %rdi, u8 hash[16] %rsi, const u8 *text %rdx, size_t blocks %rcx)
.macro update_function name
    function \name
    vload   (State), Hash
    shl     $4, Bytes
    hash_bytes Bytes
    vstore  Hash, (State)
    return
    end_function \name
.endm

// Adds to Hash the Bytes bytes of header at Text, the %r9 bytes of text at %r8, and the lengths in %r10 and %r9.
// Clobbers what `hash_bytes` does.
.macro hash_message
    hash_bytes Bytes
    mov     %r8, Text
    mov     %r9, Bytes
    hash_bytes Bytes, 8*VectorBytes-16
    start_last_run Bytes, %r10, %r9
    finish_run Bytes
.endm

// Defines this, which writes the hash of a whole message and its lengths:
//   void name(const u8 powers[][16] %rdi, u8 hash[16] %rsi, const u8 *header %rdx, size_t header_bytes %rcx,
//             const u8 *text %r8, size_t text_bytes %r9)
.macro message_function name
    function \name
    vxor    High, High, High
    mov     Bytes, %r10
    hash_message
    vstore  Hash, (State)
    return
    end_function \name
.endm

// Defines this, which adds any count of blocks to `hash`:
//   void name(const u8 key[16] %rdi, u8 hash[16] %rsi, const u8 *text %rdx, size_t blocks %rcx)
.macro bare_update_function name
    function \name, frame=12*VectorBytes
    vload   (%rdi), %xmm7
    shl     $4, Bytes
    cmp     $SinglyBytes, Bytes
    ja      .Llong\@
    .if Lanes > 1
        // Four blocks fill their vectors, so no load of powers has to wait for two stores.
        cmp     $4*16, Bytes
        je      .Llong\@
    .endif
    hash_in_vectors_of 16
    vload   (State), Hash
    start_singly
    hash_blocks_singly Bytes
    hash_in_vectors_of KernelBytes
.Lstore\@:
    vstore  Hash, (State)
    return
.Llong\@:
    first_powers
    .if Lanes == 4
        cmp     $VectorBytes, Bytes
        ja      .Lseveral\@
        start_singly
        vload   (Text), A
        reflect A
        vload   (State), Hash
        hash_block
        join_lanes
        jmp     .Lstore\@
    .Lseveral\@:
    .endif
    mov     %rsp, Powers
    make_powers Bytes
    vload   (State), Hash
    hash_bytes Bytes
    jmp     .Lstore\@
    end_function \name
.endm

// Defines `message_function` for POLYVAL, with `const u8 key[16]` in place of the powers.
.macro bare_message_function name
    function \name, frame=12*VectorBytes
    vload   (%rdi), %xmm7
    vxor    High, High, High
    mov     Bytes, %r10
    cmp     $SinglyBytes, Bytes
    ja      .Llong\@
    hash_in_vectors_of 16
    start_singly
    hash_bytes_singly Bytes
    cmp     $SinglyBytes, %r9
    ja      .Llong\@
    mov     %r8, Text
    mov     %r9, Bytes
    hash_bytes_singly Bytes
    load_lengths %r10, %r9
    hash_block
    hash_in_vectors_of KernelBytes
.Lstore\@:
    vstore  Hash, (State)
    return
.Llong\@:
    vmove   High, V8
    lea     16(%r9), %rax
    cmp     Bytes, %rax
    cmovb   Bytes, %rax
    mov     %rsp, Powers
    first_powers
    make_powers %rax
    vmove   V8, High
    hash_message
    jmp     .Lstore\@
    end_function \name
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines the functions of a kernel.
.macro kernel stem, isa, bytes
    instruction_set \isa, \bytes
    .set KernelBytes, \bytes
    name_hash_vectors
    .set Reflects, 1
    expand_function \stem\()_expand
    update_function \stem\()_update
    message_function \stem\()_message
    bare_update_function \stem\()_bare_update
    .set Reflects, 0
    bare_update_function \stem\()_polyval_update
    bare_message_function \stem\()_polyval_message
.endm

kernel ghash_ssse3_clmul_8,   Ssse3,  16
kernel ghash_avx_clmul_8,     Avx,    16
kernel ghash_avx2_clmul_16,   Avx2,   32
kernel ghash_avx512_clmul_32, Avx512, 64
