// One of 256 words, in constant time, for the key set-up and single blocks of Blowfish and CAST. It defines no kernel.

.include "include/function.inc"

.set Table, %rdi

instruction_set Avx2

// V<into> = the vector that the index names among the 1 << `levels` at `offset` from Table, by a tree of blends. Reads
// bits 3 and up of the index, as masks in V11 and up. Clobbers the `levels` vectors after V<into>.
.macro blend_tree levels, offset, into, next, rest:vararg
    .if \levels == 1
        vmovdqu \offset(Table), V\into
        vpblendvb V11, \offset+32(Table), V\into, V\into
    .else
        blend_tree (\levels-1), \offset, \into, \next, \rest
        blend_tree (\levels-1), (\offset+(16<<\levels)), \next, \rest
        .irp sign, 12, 13, 14, 15
            .if \sign == 10+\levels
                vpblendvb V\sign, V\next, V\into, V\into
            .endif
        .endr
    .endif
.endm

// Returns table[index], for an index below 256.
//   u32 scan_avx2(const u32 table[256] %rdi, u32 index %esi)
function scan_avx2
    vmovd   %esi, %xmm10
    vpbroadcastb %xmm10, V10
    .irp sign, 11, 12, 13, 14
        vpsllw  $15-\sign, V10, V\sign
    .endr
    vmovdqa V10, V15
    blend_tree 5, 0, 0, 1, 2, 3, 4, 5
    vpermd  V0, V10, V0
    vmovd   %xmm0, %eax
    return
end_function scan_avx2
