// GHASH by carry-less multiplication, in pairs of vectors that a cipher can put between its rounds.
//
// With its bytes reversed, a block is an element of POLYVAL's field (RFC 8452, appendix A), where two multiplications
// reduce a product. A batch is eight vectors, each block of which is multiplied by its own power of the key, so that
// their sum needs one reduction. Karatsuba's method takes three multiplications for a vector rather than four.
//
// The including file names Powers, which is aligned to 16, and holds the powers of the key from that of the
// batch's width down to the first. Then come four vectors: `add_halves` of each pair of those.

.include "include/vector.inc"

// The halves of each lane that `pclmulqdq` takes from its two operands.
.set BothLow,  0x00
.set BothHigh, 0x11
.set HighLow,  0x01
.set LowHigh,  0x10

.set SwapHalves, 0x4e

// Cleared for POLYVAL, whose blocks are in its field as they are.
.set Reflects, 1

// Names the vectors of GHASH, and sets Lanes. Between batches, Hash is the hash so far and High is that with zeros in
// its other lanes. Emits no code.
.macro name_hash_vectors
    .set Lanes,  VectorBytes/16
    .set High,   V9
    .set Hash,   %xmm9
    .set Low,    V10
    .set Middle, V11
    .set A,      V12
    .set B,      V13
    .set T,      V14
    .set U,      V15
.endm

// Selects vectors of `bytes` bytes, and names them as above. Emits no code.
.macro hash_in_vectors_of bytes
    instruction_set Isa, \bytes
    name_hash_vectors
.endm

// Takes the blocks in `vector` to the field. Reads Reflects. Clobbers nothing.
.macro reflect vector
    .if Reflects
        vop     pshufb, Reflection(%rip), \vector, \vector
    .endif
.endm

// Fills every lane of B with the first of V<n>. Clobbers nothing.
.macro spread_first n
    .if Lanes == 4
        vshufi32x4 $0, V\n, V\n, B
    .elseif Lanes == 2
        vinserti128 $1, %xmm\n, V\n, B
    .else
        vmove   V\n, B
    .endif
.endm

// In each lane, d = the product of these `halves` of x and y. Only x may be memory, and it must not be d.
// Clobbers nothing.
.macro multiply_halves halves, x, y, d
    vshuffle pclmulqdq, \halves, \x, \y, \d
.endm

// Adds T and U to `sum`, or with `starts` makes it their sum. Clobbers nothing.
.macro add_both sum, starts
    .if \starts
        vxor    T, U, \sum
    .else
        vxor3   T, U, \sum
    .endif
.endm

// Multiplies `text` by the powers `at` bytes into Powers: the low halves into `low`, and the high ones into `high`.
// Clobbers U.
.macro multiply_vector text, at, low, high
    // With the power as a memory operand of both products, GCM takes a tenth longer on a Zen 3.
    vload   \at(Powers), U
    multiply_halves BothLow, \text, U, \low
    multiply_halves BothHigh, \text, U, \high
.endm

// In each lane, the low half of x becomes the sum of its halves, and the high half that of y's. Clobbers T.
.macro add_halves x, y
    vop     punpcklqdq, \y, \x, T
    vop     punpckhqdq, \y, \x, \x
    vxor    T, \x, \x
.endm

// Adds x and y, which are the vectors of a batch's `pair` with their bytes reversed, to the sums Low, Middle and High.
// With `starts` it sets those instead. Clobbers x, T, U, V16 and V17.
.macro add_pair pair, x, y, starts
    .set PairAt, 2*\pair*VectorBytes
    .if Isa == Avx512 && !\starts
        // One instruction adds two products.
        multiply_vector \x, PairAt, V16, V17
        multiply_vector \y, PairAt+VectorBytes, T, U
        vxor3   V16, T, Low
        vxor3   V17, U, High
    .else
        .if \starts
            multiply_vector \x, PairAt, Low, High
        .else
            multiply_vector \x, PairAt, T, U
            vxor    T, Low, Low
            vxor    U, High, High
        .endif
        multiply_vector \y, PairAt+VectorBytes, T, U
        vxor    T, Low, Low
        vxor    U, High, High
    .endif
    add_halves \x, \y
    multiply_vector \x, (8+\pair)*VectorBytes, T, U
    add_both Middle, \starts
.endm

// Half a reduction: it clears the low half of `from`, and adds what remains to `to`, which starts 64 bits higher.
// Clobbers `from` and T.
.macro reduce_into from, to
    multiply_halves BothLow, Reducer(%rip), \from, T
    vsame   pshufd, $SwapHalves, \from, \from
    vxor3   T, \from, \to
.endm

// Reduces Low, Middle and High into High, lane by lane. Clobbers Low, Middle and T.
.macro reduce
    reduce_into Low, Middle
    reduce_into Middle, High
.endm

// Adds the lanes of High into Hash. Clobbers Low, Middle and T.
.macro join_lanes
    .if Lanes == 4
        // Halving twice would take four cycles longer on a Zen 5.
        vextracti32x4 $2, High, %xmm10
        vextracti32x4 $3, High, %xmm11
        vextracti128 $1, %ymm9, %xmm14
        vxor    %xmm14, Hash, Hash
        vxor3   %xmm10, %xmm11, Hash
    .else
        add_lanes 9, 14
    .endif
.endm

// Reduces Low, Middle and High, and adds their lanes into Hash. Clobbers Low, Middle and T.
.macro end_sums
    reduce
    join_lanes
.endm

// Reduces the sums of `add_pair` into Hash, with every lane of any `addend`. Clobbers Low, Middle and T.
.macro end_batch addend
    vxor3   Low, High, Middle
    .ifnb \addend
        vxor    \addend, High, High
    .endif
    end_sums
.endm

constants
Reflection:
    .rept 4
        .byte 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .endr
// x^127 + x^126 + x^121, over x^64.
Reducer:
    .rept 4
        .quad 0xc200000000000000, 0
    .endr
