// Lookups that read whole tables of 256 words, for the constant-time key set-up and single blocks of Blowfish and CAST.
// It defines no kernel.

.include "include/word_permutes.inc"

.set Tables, %rdi

instruction_set Avx512

// Writes each table's entries for the four bytes of `word`, from the most significant.
//   void scan_avx512(const u32 tables[4][256] %rdi, u32 word %esi, u32 entries[4][4] %rdx)
function scan_avx512
    bswap   %esi
    vmovd   %esi, %xmm0
    vpmovzxbd %xmm0, %xmm0
    load_index_bits
    test_index_bits V0
    .irp table, 0, 1, 2, 3
        permute_table \table, V0, V1
        vmovdqu %xmm1, 16*\table(%rdx)
    .endr
    return
end_function scan_avx512

instruction_set Avx2

// V<into> = the vector that the index names among the 1 << `levels` at `offset` from Tables, by a tree of blends. Reads
// bits 3 and up of the index, as masks in V11 and up. Clobbers the `levels` vectors after V<into>.
.macro blend_tree levels, offset, into, next, rest:vararg
    .if \levels == 1
        vmovdqu \offset(Tables), V\into
        vpblendvb V11, \offset+32(Tables), V\into, V\into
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
    vmove   V10, V15
    blend_tree 5, 0, 0, 1, 2, 3, 4, 5
    vpermd  V0, V10, V0
    vmovd   %xmm0, %eax
    return
end_function scan_avx2
