// One of 256 words, in constant time, for the key set-up of Blowfish and CAST. It defines no kernel, only `scan_table`.

.include "include/function.inc"

instruction_set Avx512

// For each pair of registers in the list: `lower` becomes `upper` where the mask %k<bit> is set. Clobbers nothing.
.macro choose bit, lower, upper, rest:vararg
    vpblendmd \upper, \lower, \lower{%k\bit}
    .ifnb \rest
        choose  \bit, \rest
    .endif
.endm

// Returns table[index], for an index below 256, having read the whole table. Needs AVX-512.
//   u32 scan_table(const u32 table[256] %rdi, u32 index %esi)
function scan_table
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
end_function scan_table
