// The powers of a key, as products.inc lays them out. Each step doubles their count, in V7 down to V0.

.include "ghash/runs.inc"

// V<to> = V<from> times B, lane by lane. Clobbers the vectors of GHASH but B.
.macro multiply_powers from, to
    vmove   V\from, A
    add_product 1
    reduce
    vmove   High, V\to
.endm

// Doubles the powers in V7, from `bytes` bytes of them, with the instruction `insert`. Leaves vectors twice as long
// selected. Clobbers V6 and the vectors of GHASH.
.macro double_in_vector bytes, insert
    hash_in_vectors_of \bytes
    .if \bytes == 16
        // A square has no middle term.
        multiply_halves BothLow, V7, V7, Low
        multiply_halves BothHigh, V7, V7, V6
        vxor    Middle, Middle, Middle
        reduce_into Low, Middle
        reduce_into Middle, V6
    .else
        spread_first 7
        multiply_powers 7, 6
    .endif
    .set Known, V7
    hash_in_vectors_of 2*\bytes
    \insert $1, Known, V6, V7
.endm

// Fills V7 with the first powers of the key in its low lane. Clobbers V6 and the vectors of GHASH.
.macro first_powers
    .set WholeBytes, VectorBytes
    .if WholeBytes >= 32
        double_in_vector 16, vinserti128
    .endif
    .if WholeBytes == 64
        double_in_vector 32, vinserti64x4
    .endif
.endm

// Stores each of the vectors `numbers` in Powers. Then it jumps to `done` if the register `longest` is given, and has no
// more bytes than the powers so far. Clobbers nothing.
.macro store_powers longest, done, numbers:vararg
    .irp n, \numbers
        vstore  V\n, \n*VectorBytes(Powers)
        .set KnownBytes, (8-\n)*VectorBytes
    .endr
    .ifnb \longest
        cmp     $KnownBytes, \longest
        jbe     \done
    .endif
.endm

// Stores the `add_halves` of V<x> and V<y> in Powers. Clobbers V<x> and T.
.macro store_halves x, y
    add_halves V\x, V\y
    vstore  V\x, (8+\x/2)*VectorBytes(Powers)
.endm

// Fills twelve vectors of Powers from the first in V7. Given a register `longest`, it makes only those that a run of so
// many bytes reads. Clobbers V0 to V7 and the vectors of GHASH.
.macro make_powers longest
    store_powers \longest, .Lmade\@, 7
    spread_first 7
    multiply_powers 7, 6
    store_powers \longest, .Lmade\@, 6
    spread_first 6
    multiply_powers 6, 4
    multiply_powers 7, 5
    store_powers \longest, .Lmade\@, 5, 4
    spread_first 4
    multiply_powers 4, 0
    multiply_powers 5, 1
    multiply_powers 6, 2
    multiply_powers 7, 3
    store_powers , , 0, 1, 2, 3
    store_halves 0, 1
    store_halves 2, 3
    store_halves 4, 5
    store_halves 6, 7
.Lmade\@:
.endm
