// CAST in constant time, with lookups by `pshufb`.
//
// Kernels, of CAST-128 and of CAST-256: ssse3-pshufb-16 and avx2-pshufb-32.

.include "cast/word_sliced.inc"
.include "include/pshufb_lookups.inc"

// Calls this instruction set's function from `lookup_function`. Clobbers what that does.
.macro call_lookup
    .if Isa == Avx2
        call_function cast128_avx2_pshufb_32_lookup
    .else
        call_function cast128_ssse3_pshufb_16_lookup
    .endif
.endm

// V10, and with AVX2 V11, = what `rotate` needs for the count in %ecx. Clobbers %eax and %ecx.
.macro prepare_rotation
    .if Isa == Avx2
        vmovd   %ecx, %xmm10
        neg     %ecx
        add     $32, %ecx
        vmovd   %ecx, %xmm11
        vpbroadcastd %xmm10, V10
        vpbroadcastd %xmm11, V11
    .else
        mov     $1, %eax
        shl     %cl, %eax
        movd    %eax, V10
        pshufd  $0, V10, V10
    .endif
.endm

// d = V9 rotated left. SSSE3 multiplies, since valgrind cannot tell its shift by a secret count from a leak. Reads V10
// and V11. Clobbers V9 and V12.
.macro rotate d
    .if Isa == Avx2
        vpsllvd V10, V9, \d
        vpsrlvd V11, V9, V9
    .else
        pshufd  $0xfa, V9, V12
        pshufd  $0x50, V9, V9
        pmuludq V10, V12
        pmuludq V10, V9
        vshuffle shufps, 0x88, V12, V9, \d
        shufps  $0xdd, V12, V9
    .endif
    vor     V9, \d, \d
.endm

// target ^= f(source), in every set. Reads Tables, and the subkey at `key` from Schedule. In CAST-128 the source is in
// V0 to V3, where the target is left. Clobbers %ecx and what `add_lookups` does.
.macro add_f source, target, key, op0, op1, op2, op3
    .if Words == 4
        fetch_word \source
    .endif
    vbroadcast32 \key(Schedule), V8
    movzbl  \key+RotationAt(Schedule), %ecx
    prepare_rotation
    .irp x, V0, V1, V2, V3
        word_op \op0, \x, V8, V9
        rotate  \x
    .endr
    add_lookups \target, \op1, \op2, \op3
.endm

// Encrypts every set under Schedule, or decrypts it if Decrypt is set.
// Clobbers %r9 to %r11, the frame at LoopAt, and what `add_f` does.
.macro rounds
    .if Words == 2
        fetch_word 1
    .endif
    cast_rounds {differences}, %r10
.endm

lookup_function cast128_ssse3_pshufb_16_lookup, Ssse3
lookup_function cast128_avx2_pshufb_32_lookup, Avx2

pshufb_kernel cast128_ssse3_pshufb_16, Ssse3, 2, BigEndian
pshufb_kernel cast256_ssse3_pshufb_16, Ssse3, 4, BigEndian
pshufb_kernel cast128_avx2_pshufb_32,  Avx2,  2, BigEndian
pshufb_kernel cast256_avx2_pshufb_32,  Avx2,  4, BigEndian
