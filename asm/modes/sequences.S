// The counters of CTR, and the masks of XTS, LRW and OCB, a vector at a time.
//
// It defines no kernel, only count_<isa> and spread_<isa> for sse2, avx2 and avx512, and double_<isa> for the last two.
// Counting and doubling may write up to 63 bytes past their end.

.include "include/vector.inc"
.include "include/powers_of_x.inc"

.set Output, %rdi
.set Bytes,  %rsi

.set Deltas, %rdx
.set Starts, %rcx

.set GroupBytes, 32*16

// Copies the low lane of V<n>, a vector of 32 or 64 bytes, to its other lanes. Clobbers nothing.
.macro fill_lanes n
    .if VectorBytes == 32
        vinserti128 $1, %xmm\n, V\n, V\n
    .else
        vshufi32x4 $0, V\n, V\n, V\n
    .endif
.endm

// Selects `isa`, and defines this:
//   void name(u8 *output %rdi, size_t bytes %rsi, u64 low %rdx, u64 high %rcx, const u8 step[16] %r8)
// It writes 16-byte units, at least one. The first has the halves `low` and `high`, and each other is the one before
// plus `step`, byte by byte. The bytes of `step` must be below 64.
.macro count_function name, isa
    instruction_set \isa
    function \name
    vsame   movq, %rdx, %xmm0
    vsame   movq, %rcx, %xmm1
    vop     punpcklqdq, %xmm1, %xmm0, %xmm0
    vbroadcast128 (%r8), V1
    .if VectorBytes > 16
        fill_lanes 0
        // Each lane starts its number of steps on, and the step then spans every lane.
        vand    OddLanes(%rip), V1, V2
        vpaddb  V2, V0, V0
        vpaddb  V1, V1, V1
    .endif
    .if VectorBytes == 64
        vand    HighLanes(%rip), V1, V2
        vpaddb  V2, V0, V0
        vpaddb  V1, V1, V1
    .endif
    add     Output, Bytes
.Lvector\@:
    vstore  V0, (Output)
    vop     paddb, V1, V0, V0
    add     $VectorBytes, Output
    cmp     Bytes, Output
    jb      .Lvector\@
    return
    end_function \name
.endm

// Each lane of V2 = the bits that left a mask, in its `half` (0 or 1), times the polynomial. There are at most 16,
// or 32 with AVX-512.
// Many CPUs with AVX2 lack VPCLMULQDQ, so that form shifts, and needs a low half to be alone in its lane.
// Reads the polynomial in V4 with AVX-512, and without it clobbers V4 and V5.
.macro reduce half
    .if Isa == Avx512
        vpclmulqdq $\half, V4, V2, V2
    .else
        .if \half
            vpsrldq $8, V2, V2
        .endif
        vpaddd  V2, V2, V4
        vpslld  $7, V2, V5
        vpxor   V4, V2, V2
        vpaddd  V4, V4, V4
        vpxor   V5, V2, V2
        vpxor   V4, V2, V2
    .endif
.endm

// Each lane of d = that of V0 times a power of x. The powers count up from lane to lane, from the one `powers` bytes
// into LeftShifts and RightShifts. Clobbers V2, V3 and what `reduce` does.
.macro times_powers powers, d
    vpsrlvq RightShifts+\powers(%rip), V0, V2
    vpsllvq LeftShifts+\powers(%rip), V0, \d
    vpslldq $8, V2, V3
    reduce  1
    vxor3   V3, V2, \d
.endm

// Stores `masks` at Output and moves that on. Jumps to `label` if it has reached the end, in Bytes. Clobbers nothing.
.macro append masks, label
    vstore  \masks, (Output)
    add     $VectorBytes, Output
    cmp     Bytes, Output
    jae     \label
.endm

// Selects `isa`, and defines this, which with AVX-512 also needs VPCLMULQDQ:
//   void name(u8 *output %rdi, size_t bytes %rsi, const u8 first[16] %rdx)
// It writes the mask `first`, then that times x, x^2 and so on.
.macro double_function name, isa
    instruction_set \isa
    function \name
    vbroadcast128 (%rdx), V0
    .if Isa == Avx512
        vbroadcast128 Polynomial(%rip), V4
    .endif
    add     Output, Bytes
    // Eight vectors come from the first mask. Each later one is the one eight before it, shifted by whole bytes.
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        times_powers (\n-8)*VectorBytes, V\n
        append  V\n, .Ldone_\name
    .endr
.Lvectors\@:
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        vpsrldq $16-VectorBytes/16, V\n, V2
        vpslldq $VectorBytes/16, V\n, V\n
        reduce  0
        vxor    V2, V\n, V\n
        append  V\n, .Ldone_\name
    .endr
    jmp     .Lvectors\@
.Ldone_\name:
    return
    end_function \name
.endm

// Replaces the last lane of V1 with the 16 bytes at `memory`. Clobbers nothing.
.macro set_last_lane memory
    .if VectorBytes == 64
        vinserti32x4 $3, \memory, V1, V1
    .elseif VectorBytes == 32
        vinserti128 $1, \memory, V1, V1
    .else
        vload   \memory, V1
    .endif
.endm

// Writes the eight vectors from `offset` on in every group at Output, whose deltas stay in registers meanwhile. Reads
// Bytes, Deltas and Starts. Clobbers %rax, %r8, V0, V1 and V8 to V15.
.macro spread_part offset
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        vload   \offset+(\n-8)*VectorBytes(Deltas), V\n
    .endr
    mov     Output, %rax
    mov     Starts, %r8
.Lgroup\@:
    vbroadcast128 (%r8), V0
    add     $16, %r8
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        vxor    V\n, V0, V1
        .if \offset+(\n-7)*VectorBytes == GroupBytes
            set_last_lane (%r8)
        .endif
        vstore  V1, \offset+(\n-8)*VectorBytes(%rax)
    .endr
    add     $GroupBytes, %rax
    cmp     Bytes, %rax
    jb      .Lgroup\@
.endm

// Selects `isa`, and defines this:
//   void name(u8 *output %rdi, size_t bytes %rsi, const u8 deltas[32][16] %rdx, const u8 starts[][16] %rcx)
// It writes whole groups of 32 masks, at least one. Each mask is its group's start XOR its own delta, but the last of a
// group is the next start.
.macro spread_function name, isa
    instruction_set \isa
    function \name
    add     Output, Bytes
    .irp part, 0, 1, 2, 3
        .if \part*8*VectorBytes < GroupBytes
            spread_part \part*8*VectorBytes
        .endif
    .endr
    return
    end_function \name
.endm

count_function count_sse2,   Sse2
count_function count_avx2,   Avx2
count_function count_avx512, Avx512
double_function double_avx2,   Avx2
double_function double_avx512, Avx512
spread_function spread_sse2,   Sse2
spread_function spread_avx2,   Avx2
spread_function spread_avx512, Avx512

constants
OddLanes:  .quad 0, 0, -1, -1, 0, 0, -1, -1
HighLanes: .quad 0, 0, 0, 0, -1, -1, -1, -1
