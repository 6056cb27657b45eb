// GHASH or POLYVAL one block at a time, which needs no power of the key.
//
// The low half of a block is multiplied by the key over x^64, and the high half by the key. Their sum has 192 bits, so
// only half a reduction waits for the hash.
//
// Every macro here works on vectors of 16 bytes, whatever length is selected. The including file names Text.

.include "ghash/runs.inc"

// Sets xmm6 to the key in xmm7 over x^64. Clobbers T.
.macro start_singly
    multiply_halves BothLow, Reducer(%rip), %xmm7, %xmm14
    vsame   pshufd, $SwapHalves, %xmm7, %xmm6
    vxor    %xmm14, %xmm6, %xmm6
.endm

// Adds the block in A, which is in the field, to Hash. Reads xmm6 and xmm7. Clobbers the vectors of GHASH.
.macro hash_block
    vxor    Hash, %xmm12, %xmm12
    multiply_halves BothLow, %xmm6, %xmm12, %xmm10
    multiply_halves HighLow, %xmm7, %xmm12, %xmm14
    vxor    %xmm14, %xmm10, %xmm10
    multiply_halves BothLow, Reducer(%rip), %xmm10, %xmm14
    multiply_halves LowHigh, %xmm6, %xmm12, Hash
    multiply_halves BothHigh, %xmm7, %xmm12, %xmm12
    vsame   pshufd, $SwapHalves, %xmm10, %xmm10
    vxor    %xmm10, Hash, Hash
    vxor3   %xmm12, %xmm14, Hash
.endm

// Adds the whole blocks of the `bytes` bytes at Text to Hash, moves Text past them, and leaves `bytes` 16 less than the
// rest. Reads and clobbers what `hash_block` does.
.macro hash_blocks_singly bytes
    sub     $16, \bytes
    jb      .Ldone\@
.Lnext\@:
    vload   (Text), %xmm12
    reflect %xmm12
    hash_block
    add     $16, Text
    sub     $16, \bytes
    jae     .Lnext\@
.Ldone\@:
.endm

// The same for all the bytes, with zeros to fill the last block. Clears `bytes`. Also clobbers %rax, k1, V2 and V3.
.macro hash_bytes_singly bytes
    hash_blocks_singly \bytes
    add     $16, \bytes
    jz      .Ldone\@
    .set WholeBytes, VectorBytes
    instruction_set Isa, 16
    load_partial Text, \bytes, 12
    instruction_set Isa, WholeBytes
    reflect %xmm12
    hash_block
    xor     \bytes, \bytes
.Ldone\@:
.endm
