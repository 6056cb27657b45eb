// GHASH with PCLMULQDQ or VPCLMULQDQ. products.inc has the method, and the layout of the powers.
//
// Kernels: ssse3-clmul-8, avx-clmul-8, avx2-clmul-16 and avx512-clmul-32.

.include "ghash/runs.inc"

.set Powers, %rdi
.set State,  %rsi
.set Text,   %rdx
.set Bytes,  %rcx
.set Power,  %r11

// V<to> = V<from> times B, lane by lane. Clobbers the vectors of GHASH but B.
.macro multiply_powers from, to
    vmove   V\from, A
    add_product 1
    reduce
    vmove   High, V\to
.endm

// Doubles the powers in V7, from `bytes` bytes of them, with the instruction `insert`. Leaves vectors twice as long
// selected. Clobbers V6 and the vectors of GHASH.
.macro double_in_vector bytes, insert
    instruction_set Isa, \bytes
    name_hash_vectors
    spread_first 7
    multiply_powers 7, 6
    .set Known, V7
    instruction_set Isa, 2*\bytes
    name_hash_vectors
    \insert $1, Known, V6, V7
.endm

// Stores V<x> and V<y> as a pair of Powers, with their `add_halves`. Clobbers V<x> and T.
.macro store_pair x, y
    vstore  V\x, \x*VectorBytes(Powers)
    vstore  V\y, \y*VectorBytes(Powers)
    add_halves V\x, V\y
    vstore  V\x, (8+\x/2)*VectorBytes(Powers)
.endm

// Defines this, which fills `powers` from the key. Each step doubles their count, in V7 down to V0.
//   void name(u8 powers[][16] %rdi, u64 key_low %rsi, u64 key_high %rdx)
.macro expand_function name, bytes
    function \name
    name_hash_vectors
    vsame   movq, %rsi, %xmm7
    vsame   movq, %rdx, %xmm6
    vop     punpcklqdq, %xmm6, %xmm7, %xmm7
    .if \bytes >= 32
        double_in_vector 16, vinserti128
    .endif
    .if \bytes == 64
        double_in_vector 32, vinserti64x4
    .endif
    spread_first 7
    multiply_powers 7, 6
    spread_first 6
    multiply_powers 6, 4
    multiply_powers 7, 5
    spread_first 4
    multiply_powers 4, 0
    multiply_powers 5, 1
    multiply_powers 6, 2
    multiply_powers 7, 3
    store_pair 6, 7
    store_pair 4, 5
    store_pair 0, 1
    store_pair 2, 3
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

// Defines this, which writes the hash of a whole message and its lengths:
//   void name(const u8 powers[][16] %rdi, u8 hash[16] %rsi, const u8 *header %rdx, size_t header_bytes %rcx,
//             const u8 *text %r8, size_t text_bytes %r9)
.macro message_function name
    function \name
    vxor    High, High, High
    mov     Bytes, %r10
    hash_bytes Bytes
    mov     %r8, Text
    mov     %r9, Bytes
    hash_bytes Bytes, 8*VectorBytes-16
    start_last_run Bytes, %r10, %r9
    finish_run Bytes
    vstore  Hash, (State)
    return
    end_function \name
.endm

// Selects `isa` with vectors of `bytes` bytes, and defines <stem>_expand, <stem>_update and <stem>_message.
.macro kernel stem, isa, bytes
    instruction_set \isa, \bytes
    expand_function \stem\()_expand, \bytes
    update_function \stem\()_update
    message_function \stem\()_message
.endm

kernel ghash_ssse3_clmul_8,   Ssse3,  16
kernel ghash_avx_clmul_8,     Avx,    16
kernel ghash_avx2_clmul_16,   Avx2,   32
kernel ghash_avx512_clmul_32, Avx512, 64
