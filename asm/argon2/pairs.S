// Argon2's compression function. A block is eight rows of eight pairs of words, and the permutation P takes a row or a
// column. Each of eight registers holds one pair of it in a 128-bit lane, so a longer vector takes more rows or columns
// at once. Those are a "group". Both passes load their lanes singly from the scratch space, which transposes the block.
//
// Kernels: ssse3-pairs-1, avx2-pairs-1 and avx512-pairs-1.

.include "include/blake_rotations.inc"
.include "include/mxcsr.inc"

.set WordBytes, 8

.set Scratch,   %rdi
.set Output,    %rsi
.set Old,       %rdx
.set Previous,  %rcx
.set Next,      %rcx
.set Reference, %r8
.set Group,     %rax // Its offset within a row. Eight times that is the offset of its rows.

// The scratch space starts with the XOR of the inputs, and then the result of the pass over rows, transposed.
.set Inputs,     0
.set Transposed, 1024

// x += y + 2 * the product of their low halves, and the same for z and w. Clobbers V12 and V13.
.macro add_with_products y, x, w, z
    vop     pmuludq, \y, \x, V12
    vop     pmuludq, \w, \z, V13
    vop     paddq, \y, \x, \x
    vop     paddq, \w, \z, \z
    vop     paddq, V12, V12, V12
    vop     paddq, V13, V13, V13
    vop     paddq, V12, \x, \x
    vop     paddq, V13, \z, \z
.endm

// One step of G on two sets of words: x += y with the product, and then z = (z ^ x) rotated. Clobbers V12 and V13.
.macro step bits, x0, y0, z0, x1, y1, z1
    add_with_products \y0, \x0, \y1, \x1
    xor_and_rotate \x0, \bits, \z0, V12
    xor_and_rotate \x1, \bits, \z1, V13
.endm

// G on two sets of words. Clobbers V12 and V13.
.macro g a0, b0, c0, d0, a1, b1, c1, d1
    step    32, \a0, \b0, \d0, \a1, \b1, \d1
    step    24, \c0, \d0, \b0, \c1, \d1, \b1
    step    16, \a0, \b0, \d0, \a1, \b1, \d1
    step    63, \c0, \d0, \b0, \c1, \d1, \b1
.endm

// In each lane, xy = the second word of x and the first of y, and yx the other two. Clobbers nothing.
.macro straddle x, y, xy, yx
    vshuffle palignr, 8, \x, \y, \xy
    vshuffle palignr, 8, \y, \x, \yx
.endm

// V0 to V7 = P of the Group's rows of the block at `offset` in Scratch. Clobbers V8 to V13.
.macro permute offset
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vsame   movdqa, \offset+16*\n(Scratch,Group,8), %xmm\n
        .if VectorBytes == 32
            vinserti128 $1, \offset+128+16*\n(Scratch,Group,8), V\n, V\n
        .elseif VectorBytes == 64
            .irp lane, 1, 2, 3
                vinserti32x4 $\lane, \offset+128*\lane+16*\n(Scratch,Group,8), V\n, V\n
            .endr
        .endif
    .endr
    g       V0, V2, V4, V6, V1, V3, V5, V7
    straddle V2, V3, V8, V9
    straddle V7, V6, V10, V11
    g       V0, V8, V5, V10, V1, V9, V4, V11
    straddle V9, V8, V2, V3
    straddle V10, V11, V6, V7
.endm

// d = the vector at `first` ^ the one at `second`, at any alignment. Clobbers V13.
.macro load_sum first, second, d
    vload   \first, \d
    .if Isa >= Avx
        vxor    \second, \d, \d
    .else
        vload   \second, V13
        vxor    V13, \d, \d
    .endif
.endm

// Writes the Group's columns of the Output. Reads Scratch and Old. Clobbers V0 to V13.
.macro columns
    permute Transposed
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        load_sum "128*\n(Old,Group)", "Inputs+128*\n(Scratch,Group)", V12
        vxor    V12, V\n, V\n
        vstore  V\n, 128*\n(Output,Group)
    .endr
.endm

// Selects `isa`, and defines these. The first does every row and the first group of columns, and the second the rest.
//   void name_begin(Scratch *scratch %rdi, Block *output %rsi, const Block *old %rdx, const Block *previous %rcx,
//                   const Block *reference %r8)
//   void name_finish(Scratch *scratch %rdi, Block *output %rsi, const Block *old %rdx, const Block *next %rcx)
.macro kernel name, isa
    instruction_set \isa
    function \name\()_begin
    set_mxcsr {sets_mxcsr}(Scratch), {saved_mxcsr}(Scratch)
    xor     %eax, %eax
.Lrows\@:
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        load_sum "\n*VectorBytes(Reference,Group,8)", "\n*VectorBytes(Previous,Group,8)", V\n
        vmove   V\n, Inputs+\n*VectorBytes(Scratch,Group,8)
    .endr
    permute Inputs
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        vmove   V\n, Transposed+128*\n(Scratch,Group)
    .endr
    add     $VectorBytes, Group
    cmp     $128, Group
    jne     .Lrows\@
    xor     %eax, %eax
    columns
    restore_mxcsr {sets_mxcsr}(Scratch), {saved_mxcsr}(Scratch)
    return
    end_function \name\()_begin

    function \name\()_finish
    .irp line, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        prefetcht0 64*\line(Next)
    .endr
    set_mxcsr {sets_mxcsr}(Scratch), {saved_mxcsr}(Scratch)
    mov     $VectorBytes, %eax
.Lcolumns\@:
    columns
    add     $VectorBytes, Group
    cmp     $128, Group
    jne     .Lcolumns\@
    restore_mxcsr {sets_mxcsr}(Scratch), {saved_mxcsr}(Scratch)
    return
    end_function \name\()_finish
.endm

kernel argon2_ssse3_pairs_1,  Ssse3
kernel argon2_avx2_pairs_1,   Avx2
kernel argon2_avx512_pairs_1, Avx512
