// The vectors for which GCM's rounds and hash leave no room among 16 registers. Each has a place, which is a register
// under AVX-512 and otherwise part of the frame.

.include "ghash/products.inc"

// Places 0 to 7 have the vectors that wait to be hashed, from the last one back, with the bytes of each block reversed.
.set CountPlace,      8  // The next whole batch's first count, in the low word of every lane.
.set NoncePlace,      9  // A counter block with a count of zero, XOR the first round key.
.set GroupStatePlace, 10
.set MaskPlace,       11
.set Places,          12

// Points the alias Kept at the register of `place`, or at `spare` if that is in the frame. Emits no code.
.macro locate place, spare
    .set Kept, \spare
    .if Isa == Avx512
        .irp n, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
            .if \n == 20+\place
                .set Kept, V\n
            .endif
        .endr
    .endif
.endm

// Makes Kept, as `locate` named it, the value of `place`. Clobbers nothing.
.macro keep place
    .if Isa < Avx512
        vmove   Kept, (\place)*VectorBytes(%rsp)
    .endif
.endm

// Points Kept at a register with the value of `place`. Clobbers `spare`.
.macro recall place, spare
    locate  \place, \spare
    .if Isa < Avx512
        vmove   (\place)*VectorBytes(%rsp), Kept
    .endif
.endm

// Sets `place` to `vector`, with the bytes of each block reversed. Clobbers `vector`.
.macro keep_reversed vector, place
    locate  \place, \vector
    vop     pshufb, Reflection(%rip), \vector, Kept
    keep    \place
.endm

// Clears `place`. Clobbers T.
.macro keep_zero place
    locate  \place, T
    vxor    Kept, Kept, Kept
    keep    \place
.endm

// XORs `vector` into `place`. Clobbers T.
.macro add_to_place vector, place
    recall  \place, T
    vxor    \vector, Kept, Kept
    keep    \place
.endm
