// One of 256 words, in constant time, for the key set-up and single blocks of Blowfish and CAST. It defines no
// kernel, only these, which read the whole table and return table[index], for an index below 256:
//   u32 scan_avx512(const u32 table[256] %rdi, u32 index %esi)
//   u32 scan_avx2(const u32 table[256] %rdi, u32 index %esi)

.include "include/function.inc"

instruction_set Avx512

// For each pair of registers in the list: `lower` becomes `upper` where the mask %k<bit> is set. Clobbers nothing.
.macro choose bit, lower, upper, rest:vararg
    vpblendmd \upper, \lower, \lower{%k\bit}
    .ifnb \rest
        choose  \bit, \rest
    .endif
.endm

function scan_avx512
    vpbroadcastd %esi, V8
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vmovdqu32 128*\n(%rdi), V\n
        vpermt2d 128*\n+64(%rdi), V8, V\n
    .endr
    .irp bit, 5, 6, 7
        vpslld  $31-\bit, V8, V9
        vpmovd2m V9, %k\bit
    .endr
    choose  5, V0, V1, V2, V3, V4, V5, V6, V7
    choose  6, V0, V2, V4, V6
    choose  7, V0, V4
    vmovd   %xmm0, %eax
    return
end_function scan_avx512

instruction_set Avx2

// V<into> = the vector that the index names among the 1 << `levels` at `offset` from %rdi, by a tree of blends. Reads
// bits 3 and up of the index, as the signs of V11 and up. Clobbers the `levels` vectors after V<into>.
.macro blend_tree levels, offset, into, next, rest:vararg
    .if \levels == 1
        vmovdqu \offset(%rdi), V\into
        vblendvps V11, \offset+32(%rdi), V\into, V\into
    .else
        blend_tree (\levels-1), \offset, \into, \next, \rest
        blend_tree (\levels-1), (\offset+(16<<\levels)), \next, \rest
        .irp sign, 12, 13, 14, 15
            .if \sign == 10+\levels
                vblendvps V\sign, V\next, V\into, V\into
            .endif
        .endr
    .endif
.endm

function scan_avx2
    vmovd   %esi, %xmm10
    vpbroadcastd %xmm10, V10
    .irp sign, 11, 12, 13, 14, 15
        vpslld  $39-\sign, V10, V\sign
    .endr
    blend_tree 5, 0, 0, 1, 2, 3, 4, 5
    vpslld  $29, V10, V9
    vpermilps V10, V0, V0
    vextracti128 $1, V0, %xmm1
    vblendvps %xmm9, %xmm1, %xmm0, %xmm0
    vmovd   %xmm0, %eax
    return
end_function scan_avx2
