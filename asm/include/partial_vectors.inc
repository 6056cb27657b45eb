// Loads and stores of less than a vector, which touch no other byte. AVX-512 has masks for them. Elsewhere two pieces of
// equal size cover the bytes, one from each end.
//
// `bytes` is a register with a count from 1 to VectorBytes - 1, or to 16 in a vector of that length.
// It steers branches, so it must be public.

.include "include/vector.inc"

// Loads the `size` bytes at `memory` into xmm<n>, with zeros after them. Clobbers nothing.
.macro load_piece size, memory, n
    .if \size == 16
        vload   \memory, %xmm\n
    .elseif \size == 8
        vsame   movq, \memory, %xmm\n
    .elseif \size == 4
        vsame   movd, \memory, %xmm\n
    .else
        vxor    %xmm\n, %xmm\n, %xmm\n
        vshuffle pinsrw, 0, \memory, %xmm\n, %xmm\n
    .endif
.endm

// Stores the first `size` bytes of xmm<n>, which are 8, 4 or 2. Clobbers %rax.
.macro store_piece size, n, memory
    .if \size == 8
        vsame   movq, %xmm\n, \memory
    .elseif \size == 4
        vsame   movd, %xmm\n, \memory
    .else
        vsame   movd, %xmm\n, %eax
        mov     %ax, \memory
    .endif
.endm

// xmm<d> = xmm<n> with its bytes moved down by `distance` plus the offset of %rax from Slides, or up if that is negative.
// Clobbers xmm3.
.macro slide distance, n, d
    vload   16+\distance(%rax), %xmm3
    vop     pshufb, %xmm3, %xmm\n, %xmm\d
.endm

// Loads V<n> from `bytes` bytes at `pointer`, with zeros after them. Under AVX-512 it sets k1 to their mask.
// Clobbers %rax, V2 and V3.
.macro load_partial pointer, bytes, n
    .if Isa == Avx512
        mov     $-1, %rax
        shlx    \bytes, %rax, %rax
        not     %rax
        kmovq   %rax, %k1
        vmovdqu8 (\pointer), V\n{%k1}{z}
    .else
        lea     Slides(%rip), %rax
        sub     \bytes, %rax
        .irp size, 16, 8, 4, 2
            .if \size < VectorBytes
                cmp     $\size, \bytes
                jb      .Lpiece\@_\size
                load_piece \size, (\pointer), \n
                load_piece \size, -\size(\pointer,\bytes), 2
                .if \size == 16
                    slide   32, 2, 2
                    vinserti128 $1, %xmm2, V\n, V\n
                .else
                    slide   \size, 2, 2
                    vor     %xmm2, %xmm\n, %xmm\n
                .endif
                jmp     .Lloaded\@
            .Lpiece\@_\size:
            .endif
        .endr
        movzbl  (\pointer), %eax
        vsame   movd, %eax, %xmm\n
    .Lloaded\@:
    .endif
.endm

// Stores the first `bytes` bytes of V<n> at `pointer`, after `load_partial` of as many. Clobbers %rax, V2 and V3.
.macro store_partial n, pointer, bytes
    .if Isa == Avx512
        vmovdqu8 V\n, (\pointer){%k1}
    .else
        lea     Slides(%rip), %rax
        add     \bytes, %rax
        .if VectorBytes == 32
            cmp     $16, \bytes
            jb      .Lpiece\@_16
            vextracti128 $1, V\n, %xmm2
            slide   -32, 2, 2
            // This piece is zero where they overlap, so it goes first.
            vstore  %xmm2, -16(\pointer,\bytes)
            vstore  %xmm\n, (\pointer)
            jmp     .Lstored\@
        .Lpiece\@_16:
        .endif
        .irp size, 8, 4, 2
            cmp     $\size, \bytes
            jb      .Lpiece\@_\size
            slide   -\size, \n, 2
            store_piece \size, \n, (\pointer)
            store_piece \size, 2, -\size(\pointer,\bytes)
            jmp     .Lstored\@
        .Lpiece\@_\size:
        .endr
        vsame   movd, %xmm\n, %eax
        mov     %al, (\pointer)
    .Lstored\@:
    .endif
.endm

// Clears all but the first `bytes` bytes of V<n>, after `load_partial` of as many. Clobbers %rax and V2.
.macro keep_partial n, bytes
    .if Isa == Avx512
        vmovdqu8 V\n, V\n{%k1}{z}
    .else
        lea     EndOfOnes(%rip), %rax
        sub     \bytes, %rax
        vload   (%rax), V2
        vand    V2, V\n, V\n
    .endif
.endm

constants
    .fill 32, 1, 0xff
EndOfOnes:
    .zero 32
Slides:
    .fill 16, 1, 0x80
    .byte 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .fill 16, 1, 0x80
