// Between blocks and byte planes, within each 128-bit lane. Plane i holds byte i of sixteen blocks.

.include "include/vector.inc"

// Interleaves the bytes of a and b: the low halves into a, the high halves into `high`. Clobbers nothing.
.macro interleave_bytes a, b, high
    vop     punpckhbw, \b, \a, \high
    vop     punpcklbw, \b, \a, \a
.endm

// Two of the four steps of a 16x16 transposition, from V0, V1, V2, V3 to V0, V2, V4, V1. Apply it to vectors i, i+4,
// i+8 and i+12 for each i, then to each four neighbours. Clobbers V3 and V5.
.macro interleave_four
    interleave_bytes V0, V2, V4
    interleave_bytes V1, V3, V5
    interleave_bytes V0, V1, V2
    interleave_bytes V4, V5, V1
.endm

// The first two steps, from V0 to V3 into every fourth vector of the frame, starting at `to`. Clobbers V0 to V5.
.macro store_interleaved to
    interleave_four
    vmove   V0, (\to+0)*VectorBytes(%rsp)
    vmove   V2, (\to+4)*VectorBytes(%rsp)
    vmove   V4, (\to+8)*VectorBytes(%rsp)
    vmove   V1, (\to+12)*VectorBytes(%rsp)
.endm

// Loads V0 to V3 from four neighbouring vectors of the frame, starting at `first`. Clobbers nothing.
.macro load_four first
    .irp n, 0, 1, 2, 3
        vmove   (\first+\n)*VectorBytes(%rsp), V\n
    .endr
.endm

// d = the vector at `offset`(`base`), of any alignment, XOR the whitening key in V6. Clobbers nothing.
.macro load_whitened offset, base, d
    .if Isa >= Avx
        vxor    \offset(\base), V6, \d
    .else
        movdqu  \offset(\base), \d
        pxor    V6, \d
    .endif
.endm

// Turns the sixteen vectors of blocks at the register `input`, XOR the whitening key in V6, into planes in the first
// sixteen vectors of the frame. Clobbers V0 to V5.
.macro blocks_to_planes input
    .irp i, 0, 1, 2, 3
        load_whitened \i*VectorBytes, \input, V0
        load_whitened (\i+4)*VectorBytes, \input, V1
        load_whitened (\i+8)*VectorBytes, \input, V2
        load_whitened (\i+12)*VectorBytes, \input, V3
        store_interleaved \i
    .endr
    .irp i, 0, 4, 8, 12
        load_four \i
        interleave_four
        vmove   V0, (\i+0)*VectorBytes(%rsp)
        vmove   V2, (\i+1)*VectorBytes(%rsp)
        vmove   V4, (\i+2)*VectorBytes(%rsp)
        vmove   V1, (\i+3)*VectorBytes(%rsp)
    .endr
.endm

// Stores x XOR the whitening key in V6 at `offset`(`base`). If the register `data` is given, which takes AVX, the
// vector at `offset`(`data`) is XORed in too. Clobbers x.
.macro store_whitened x, offset, base, data
    .ifb \data
        vxor    V6, \x, \x
    .else
        vxor3   \offset(\data), V6, \x
    .endif
    vstore  \x, \offset(\base)
.endm

// Turns the planes in the frame into blocks at the register `output`, with their halves exchanged, as a Feistel cipher
// ends, and the whitening key in V6 added. With AVX, it can XOR the blocks at the register `data` into them.
// Clobbers V0 to V5 and the planes.
.macro swapped_planes_to_blocks output, data
    .irp i, 0, 1, 2, 3
        vmove   (\i+8)*VectorBytes(%rsp), V0
        vmove   (\i+12)*VectorBytes(%rsp), V1
        vmove   \i*VectorBytes(%rsp), V2
        vmove   (\i+4)*VectorBytes(%rsp), V3
        store_interleaved \i
    .endr
    .irp i, 0, 4, 8, 12
        load_four \i
        interleave_four
        store_whitened V0, \i*VectorBytes, \output, \data
        store_whitened V2, (\i+1)*VectorBytes, \output, \data
        store_whitened V4, (\i+2)*VectorBytes, \output, \data
        store_whitened V1, (\i+3)*VectorBytes, \output, \data
    .endr
.endm
